#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "identity/ssh_key.h"

namespace ki {

/// A signature by the largest RSA key, with a certificate, has a tenth of this.
constexpr size_t kMostSignatureBytes = size_t{64} << 10U;

/// What `ssh-keygen -Y sign` writes. OpenSSH's PROTOCOL.sshsig describes it.
struct SshSignature {
  static constexpr std::string_view kHeader = "-----BEGIN SSH SIGNATURE-----\n";

  /// Gives the signature, or else what is wrong with it, as the end of "it …".
  static std::variant<SshSignature, std::string> parse(std::string_view text);

  /// Whether its key signed these bytes. Only an Ed25519 signature can fit.
  bool fits(std::string_view message) const;

  SshKey key;
  /// Its namespace, which keeps a signature for one purpose from serving another.
  std::string purpose;
  std::string hashName;
  std::string value;
};

}  // namespace ki
