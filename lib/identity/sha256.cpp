#include "identity/sha256.h"

#include <fmt/format.h>
#include <openssl/sha.h>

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

bool isGitBlob(std::string_view content, std::string_view id) {
  const std::string header = fmt::format("blob {}{}", content.size(), '\0');
  Digest digest;
  if (id.size() == size_t{2} * SHA_DIGEST_LENGTH) {
    SHA_CTX context{};
    SHA1_Init(&context);
    SHA1_Update(&context, header.data(), header.size());
    SHA1_Update(&context, content.data(), content.size());
    SHA1_Final(digest.bytes.data(), &context);
  } else {
    Hasher hasher;
    hasher.add(header);
    hasher.add(content);
    digest = hasher.finish();
  }
  return digest.text().compare(Digest::kPrefix.size(), id.size(), id) == 0;
}

}  // namespace ki
