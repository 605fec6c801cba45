#include "identity/sha256.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>

#include <array>
#include <string>

namespace ki {
namespace {

class Hasher {
 public:
  Hasher() { SHA256_Init(&context_); }

  void add(std::string_view bytes) { SHA256_Update(&context_, bytes.data(), bytes.size()); }

  Digest finish() {
    Digest digest;
    SHA256_Final(digest.bytes.data(), &context_);
    return digest;
  }

 private:
  SHA256_CTX context_{};
};

}  // namespace

Digest sha256(std::string_view bytes) {
  Hasher hasher;
  hasher.add(bytes);
  return hasher.finish();
}

Digest sha256(const File& file) {
  Hasher hasher;
  std::string block(size_t{1} << 16U, '\0');
  uint64_t offset = 0;
  while (const size_t count = file.readAt(offset, block.data(), block.size())) {
    hasher.add({block.data(), count});
    offset += count;
  }
  return hasher.finish();
}

std::string sha1Hex(std::string_view bytes) {
  SHA_CTX context{};
  std::array<unsigned char, SHA_DIGEST_LENGTH> hash{};
  SHA1_Init(&context);
  SHA1_Update(&context, bytes.data(), bytes.size());
  SHA1_Final(hash.data(), &context);
  return fmt::format("{:02x}", fmt::join(hash, ""));
}

}  // namespace ki
