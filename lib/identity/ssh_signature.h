#pragma once

#include <string>
#include <string_view>

#include "document/obstacle.h"
#include "identity/ssh_key.h"

namespace ki {

/// A signature by the largest RSA key, with a certificate, has a tenth of this.
constexpr size_t kMostSignatureBytes = size_t{64} << 10U;

/// What `ssh-keygen -Y sign` writes. OpenSSH's PROTOCOL.sshsig describes it.
struct SshSignature {
  static constexpr std::string_view kHeader = "-----BEGIN SSH SIGNATURE-----\n";

  /// An obstacle is the end of the sentence "the signature …".
  static OrObstacle<SshSignature> decode(std::string_view text);

  /// Whether its key signed these bytes. Only an Ed25519 signature can fit.
  bool fits(std::string_view message) const;

  SshKey key;
  /// The namespace, which keeps a signature for one purpose from serving another.
  std::string purpose;
  std::string hashName;
  std::string value;
};

}  // namespace ki
