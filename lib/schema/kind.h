#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace ki {

constexpr std::string_view kApiVersion = "kernelindex.dev/v1alpha1";
/// Of the kinds that the registry does not have.
constexpr std::string_view kOwnApiVersion = "kitools/v1";

/// The registry's 13 kinds of manifest, and kitools' own two.
enum class Kind : uint8_t {
  operation,
  workloadCase,
  workloadSuite,
  project,
  implementation,
  protocol,
  environment,
  run,
  model,
  servingStack,
  servingConfiguration,
  servingWorkload,
  servingRun,
  comparison,
  verification,
};

constexpr size_t kKindCount = static_cast<size_t>(Kind::verification) + 1;

/// The value of `kind` for each Kind, in order.
std::span<const std::string_view> kindNames();
std::string_view nameOf(Kind kind);
std::optional<Kind> parseKind(std::string_view name);

class KindSet {
 public:
  constexpr KindSet() = default;
  constexpr KindSet(std::initializer_list<Kind> kinds) {
    for (const Kind kind : kinds) bits_ |= 1U << static_cast<unsigned>(kind);
  }
  static constexpr KindSet all() {
    KindSet set;
    set.bits_ = ~0U;
    return set;
  }

  void add(KindSet other) { bits_ |= other.bits_; }
  bool empty() const { return bits_ == 0; }
  bool overlaps(KindSet other) const { return (bits_ & other.bits_) != 0; }
  bool has(Kind kind) const { return overlaps({kind}); }
  /// "WorkloadCase or WorkloadSuite".
  std::string names() const;

 private:
  unsigned bits_ = 0;
};

constexpr KindSet kOwnKinds = {Kind::comparison, Kind::verification};
constexpr KindSet kWorkloadKinds = {Kind::workloadCase, Kind::workloadSuite};

}  // namespace ki
