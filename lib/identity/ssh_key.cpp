#include "identity/ssh_key.h"

#include "identity/base64.h"
#include "identity/sha256.h"

namespace ki {

std::string_view SshFields::bytes(size_t count) {
  isCut_ = isCut_ || count > rest_.size();
  if (isCut_) return {};
  const std::string_view taken = rest_.substr(0, count);
  rest_.remove_prefix(count);
  return taken;
}

uint32_t SshFields::number() {
  uint32_t value = 0;
  for (const char byte : bytes(4)) value = value << 8U | static_cast<uint8_t>(byte);
  return value;
}

std::optional<SshKey> SshKey::parse(std::string_view blob) {
  SshFields fields(blob);
  const std::string_view type = fields.string();
  if (type.empty() || (type == kEd25519 && (fields.string().size() != 32 || !fields.areWhole()))) return {};
  return SshKey{std::string(type), std::string(blob)};
}

std::string SshKey::fingerprint() const {
  const std::string text = encodeBase64(sha256(blob).view());
  return "SHA256:" + text.substr(0, text.find('='));
}

}  // namespace ki
