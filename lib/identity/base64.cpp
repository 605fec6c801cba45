#include "identity/base64.h"

#include <openssl/evp.h>

#include <algorithm>

namespace ki {

std::string encodeBase64(std::string_view bytes) {
  std::string text(bytes.size() / 3 * 4 + 5, '\0');
  text.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                              reinterpret_cast<const unsigned char*>(bytes.data()),
                              static_cast<int>(bytes.size())));
  return text;
}

std::optional<std::string> decodeBase64(std::string_view text) {
  std::string bytes(text.size(), '\0');
  const int size =
      EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                      reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
  // OpenSSL counts the padding as bytes.
  const auto padding = std::ranges::count(text, '=');
  if (size < padding) return {};
  bytes.resize(size - padding);
  return encodeBase64(bytes) == text ? std::optional(bytes) : std::nullopt;
}

}  // namespace ki
