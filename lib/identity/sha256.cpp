#include "identity/sha256.h"

#include <openssl/evp.h>

#include <memory>

#include "base/error.h"

namespace ki {

Digest sha256(std::string_view bytes) {
  // Fetching the algorithm and making a context each cost more than hashing a manifest.
  static const EVP_MD* const kAlgorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  thread_local const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> kContext(EVP_MD_CTX_new(),
                                                                                      EVP_MD_CTX_free);

  Digest digest;
  if (kAlgorithm == nullptr || !kContext || EVP_DigestInit_ex(kContext.get(), kAlgorithm, nullptr) != 1 ||
      EVP_DigestUpdate(kContext.get(), bytes.data(), bytes.size()) != 1 ||
      EVP_DigestFinal_ex(kContext.get(), digest.bytes.data(), nullptr) != 1) {
    throw Error("OpenSSL cannot compute SHA-256; check its configuration (OPENSSL_CONF)");
  }
  return digest;
}

}  // namespace ki
