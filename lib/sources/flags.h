#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace ki {

/// An option of kiimport that a source takes. Flags of one name may differ only in their help.
struct SourceFlag {
  enum class Use : uint8_t {
    once,
    repeated,
    /// Repeated, and picks a part of the source, so it can split a large import.
    filter,
  };

  std::string_view name;
  /// What the help calls its value, such as "FILE".
  std::string_view value;
  std::string_view help;
  Use use = Use::once;
  /// A flag that cannot be given with this one, and that the source lists earlier.
  std::string_view excludes;
};

/// What the user gave for each flag. Both lookups are empty for a flag that was not given.
struct FlagValues {
  const std::string& one(const SourceFlag& flag) const;
  const std::vector<std::string>& all(const SourceFlag& flag) const;

  std::map<std::string_view, std::string> single;
  std::map<std::string_view, std::vector<std::string>> repeated;
};

/// A source that lists this flag gets the user's catalogs together with its manifests.
inline constexpr SourceFlag kCatalogFlag{"--catalog", "PATH", "Manifests that references may resolve to",
                                         SourceFlag::Use::repeated};
inline constexpr SourceFlag kCommitFlag{"--commit", "SHA", "The commit to cite (default: HEAD)"};
inline constexpr SourceFlag kObservedAtFlag{"--observed-at", "INSTANT",
                                            "When the timings were taken, in UTC"};

/// An Error if `--observed-at` was given anything but a time in UTC.
void checkObservedAt(const FlagValues& flags);

}  // namespace ki
