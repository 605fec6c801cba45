#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ki {

constexpr std::string_view kEd25519 = "ssh-ed25519";

/// Takes the fields of SSH's binary form, RFC 4251, from some bytes. Once one is cut short, all are empty.
class SshFields {
 public:
  explicit SshFields(std::string_view bytes) : rest_(bytes) {}

  std::string_view bytes(size_t count);
  uint32_t number();
  std::string_view string() { return bytes(number()); }

  /// Whether the fields that were taken are all there, and all that there is.
  bool areWhole() const { return !isCut_ && rest_.empty(); }

 private:
  std::string_view rest_;
  bool isCut_ = false;
};

/// A public key of any type.
struct SshKey {
  /// Nothing unless it starts with a type and, for Ed25519, is whole.
  static std::optional<SshKey> parse(std::string_view blob);

  /// As `ssh-keygen -l` shows it.
  std::string fingerprint() const;
  bool operator==(const SshKey& other) const = default;

  std::string type;
  std::string blob;
};

}  // namespace ki
