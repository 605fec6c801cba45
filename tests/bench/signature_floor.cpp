// The least that checking COUNT signatures can cost: OpenSSL hashes a file's worth of bytes, and verifies an
// Ed25519 signature of the hash. Nothing is read or parsed.

#include <openssl/evp.h>

#include <array>
#include <cstdlib>
#include <memory>

int main(int argc, char** argv) {
  using Context = std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)>;
  if (argc != 2) return 2;
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(
      EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519"), EVP_PKEY_free);
  const std::array<unsigned char, 512> file{};
  std::array<unsigned char, 64> hash{};
  std::array<unsigned char, 64> signature{};
  size_t size = signature.size();
  const auto hashFile = [&] {
    EVP_Digest(file.data(), file.size(), hash.data(), nullptr, EVP_sha512(), nullptr);
  };

  hashFile();
  const Context signing(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  EVP_DigestSignInit(signing.get(), nullptr, nullptr, nullptr, key.get());
  EVP_DigestSign(signing.get(), signature.data(), &size, hash.data(), hash.size());
  for (long left = std::strtol(argv[1], nullptr, 10); left > 0; --left) {
    hashFile();
    const Context checking(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    EVP_DigestVerifyInit(checking.get(), nullptr, nullptr, nullptr, key.get());
    if (EVP_DigestVerify(checking.get(), signature.data(), size, hash.data(), hash.size()) != 1) return 2;
  }
  return 0;
}
