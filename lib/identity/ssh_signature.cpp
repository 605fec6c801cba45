#include "identity/ssh_signature.h"

#include <openssl/err.h>
#include <openssl/evp.h>

#include <array>
#include <memory>

#include "base/error.h"
#include "base/strings.h"
#include "base/wording.h"
#include "identity/base64.h"

namespace ki {
namespace {

constexpr std::string_view kMagic = "SSHSIG";

void appendSshString(std::string& out, std::string_view text) {
  for (const unsigned shift : {24U, 16U, 8U, 0U}) out += static_cast<char>(text.size() >> shift);
  out += text;
}

const unsigned char* bytesOf(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

bool verifyEd25519(std::string_view key, std::string_view signature, std::string_view data) {
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> publicKey(
      EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, nullptr, bytesOf(key), key.size()), EVP_PKEY_free);
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  if (!publicKey || !context ||
      EVP_DigestVerifyInit(context.get(), nullptr, nullptr, nullptr, publicKey.get()) != 1) {
    throw Error("cannot check signatures: OpenSSL offers no Ed25519 here");
  }
  const int result =
      EVP_DigestVerify(context.get(), bytesOf(signature), signature.size(), bytesOf(data), data.size());
  ERR_clear_error();
  return result == 1;
}

}  // namespace

OrObstacle<SshSignature> SshSignature::decode(std::string_view text) {
  if (text.size() > kMostSignatureBytes) return obstacle("is over 64 KiB, which no signature is");
  if (text.empty()) return obstacle("is empty");
  if (!takePrefix(text, kHeader)) return obstacle("does not start with the line {}", trim(kHeader));
  const size_t end = text.find("\n-----END SSH SIGNATURE-----");
  if (end == std::string_view::npos) return obstacle("is cut short");
  std::string encoded(text.substr(0, end));
  std::erase_if(encoded, [](char c) { return kWhitespace.find(c) != std::string_view::npos; });
  const std::optional<std::string> blob = decodeBase64(encoded);
  if (!blob) return obstacle("is not valid base64");

  SshFields fields(*blob);
  const bool isKnown = fields.bytes(kMagic.size()) == kMagic && fields.number() <= 1;
  const std::optional<SshKey> key = SshKey::parse(fields.string());
  SshSignature signature{key.value_or(SshKey()), std::string(fields.string())};
  fields.string();  // Reserved, and to be ignored.
  signature.hashName = fields.string();
  signature.value = fields.string();
  if (!isKnown || !key || !fields.areWhole())
    return obstacle("is damaged, or of a later version of the format");
  if (signature.hashName != "sha256" && signature.hashName != "sha512")
    return obstacle("uses the unknown hash {}", quote(signature.hashName));
  return signature;
}

bool SshSignature::fits(std::string_view message) const {
  SshFields fields(value);
  const bool isEd25519 = fields.string() == kEd25519 && key.type == kEd25519;
  const std::string_view signature = fields.string();
  if (!isEd25519 || !fields.areWhole()) return false;

  // A gate must give the same answer on every machine, whatever its openssl.cnf says.
  OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, nullptr);
  std::array<unsigned char, EVP_MAX_MD_SIZE> hash{};
  size_t size = 0;
  if (EVP_Q_digest(nullptr, hashName.c_str(), nullptr, message.data(), message.size(), hash.data(), &size) !=
      1)
    throw Error("cannot check signatures: OpenSSL offers no {} here", hashName);
  std::string data(kMagic);
  appendSshString(data, purpose);
  appendSshString(data, "");
  appendSshString(data, hashName);
  appendSshString(data, {reinterpret_cast<const char*>(hash.data()), size});
  return verifyEd25519(std::string_view(key.blob).substr(key.blob.size() - 32), signature, data);
}

}  // namespace ki
