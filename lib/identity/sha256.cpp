#include "identity/sha256.h"

#include <openssl/evp.h>

#include <memory>

#include "base/error.h"

namespace ki {
namespace {

void requireHashing(bool worked) {
  if (!worked) throw Error("OpenSSL cannot compute SHA-256; check its configuration (OPENSSL_CONF)");
}

/// Fetching the algorithm and making a context each cost more than hashing a manifest, so both are kept.
EVP_MD_CTX* beginHash() {
  static const EVP_MD* const kAlgorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  thread_local const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> kContext(EVP_MD_CTX_new(),
                                                                                      EVP_MD_CTX_free);
  requireHashing(kAlgorithm != nullptr && kContext &&
                 EVP_DigestInit_ex(kContext.get(), kAlgorithm, nullptr) == 1);
  return kContext.get();
}

Digest finishHash(EVP_MD_CTX* context) {
  Digest digest;
  requireHashing(EVP_DigestFinal_ex(context, digest.bytes.data(), nullptr) == 1);
  return digest;
}

}  // namespace

Digest sha256(std::string_view bytes) {
  EVP_MD_CTX* context = beginHash();
  requireHashing(EVP_DigestUpdate(context, bytes.data(), bytes.size()) == 1);
  return finishHash(context);
}

Digest sha256(const File& file) {
  EVP_MD_CTX* context = beginHash();
  std::string block(size_t{1} << 16U, '\0');
  uint64_t offset = 0;
  while (const size_t count = file.readAt(offset, block.data(), block.size())) {
    requireHashing(EVP_DigestUpdate(context, block.data(), count) == 1);
    offset += count;
  }
  return finishHash(context);
}

}  // namespace ki
