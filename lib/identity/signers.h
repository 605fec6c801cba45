#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "identity/ssh_signature.h"

namespace ki {

/// The namespace in which verifications are signed.
constexpr std::string_view kSigningNamespace = "kitools";

/// One line of an allowed-signers file.
struct Signer {
  size_t line = 0;
  std::string principals;
  SshKey key;
  std::optional<std::string> namespaces;
  /// Seconds since 1970. Both ends are valid.
  int64_t validAfter = INT64_MIN;
  int64_t validBefore = INT64_MAX;
  /// What it has that kitools cannot honour, if anything: `the option "cert-authority"`.
  std::string unsupported;
  /// Lines that share a key or a principal are one party, and have one number.
  size_t party = 0;
};

/// An allowed-signers file, as ssh-keygen(1) describes it.
class Signers {
 public:
  /// `name` is what messages call the text. A malformed line is an Error.
  Signers(std::string name, std::string_view text);

  /// The line that lets a key sign for kitools at an instant, in milliseconds.
  OrObstacle<const Signer*> lineAllowing(const SshKey& key, int64_t instant) const;

  const std::deque<Signer>& lines() const { return lines_; }

  /// One for each line that is never trusted.
  std::vector<std::string> notes() const;

 private:
  std::string_view keyOf(size_t index) const { return lines_[index].key.blob; }

  std::string name_;
  std::deque<Signer> lines_;
  /// Indexes of the lines, in the order of their keys.
  std::vector<size_t> byKey_;
};

}  // namespace ki
