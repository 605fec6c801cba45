#include "lint/signatures.h"

#include <filesystem>

#include "base/parallel.h"
#include "base/strings.h"
#include "base/wording.h"
#include "catalog/companions.h"

namespace ki {
namespace {

struct Distrust {
  std::string obstacle;
  bool isBroken = false;
};

/// The key that signed a file, before anyone asks whose it is.
using SignedFile = tl::expected<SshKey, Distrust>;

template <typename... Args>
SignedFile distrust(bool isBroken, fmt::format_string<Args...> format, Args&&... args) {
  return tl::unexpected(Distrust{fmt::format(format, std::forward<Args>(args)...), isBroken});
}

bool fitsWithOtherLineEnds(std::string_view signatureText, std::string_view bytes) {
  const auto signature = SshSignature::decode(withLineFeeds(signatureText));
  const std::string plain = withLineFeeds(bytes);
  return signature && (signature->fits(bytes) || signature->fits(plain) ||
                       signature->fits(replaceAll(plain, "\n", "\r\n")));
}

SignedFile inspectSignature(const Input& file, const std::optional<Input>& signatureFile) {
  const std::string name = std::filesystem::path(signatureName(file.name)).filename();
  if (!signatureFile) return distrust(false, "it has no signature {} beside it", name);
  const std::string text = rawBytes(*signatureFile, kMostSignatureBytes + 1);
  const auto signature = SshSignature::decode(text);
  if (signature && signature->key.type != kEd25519)
    return distrust(false, "its key is of the type {}, and only {} is supported", quote(signature->key.type),
                    kEd25519);
  const std::string bytes = rawBytes(file);
  if (!signature || !signature->fits(bytes)) {
    constexpr const char* kConverted =
        "does not fit, because line ends were changed; mark the files as -text in .gitattributes, and check "
        "them out again";
    if (fitsWithOtherLineEnds(text, bytes)) return distrust(true, "the signature {} {}", name, kConverted);
    return distrust(true, "the signature {} {}", name,
                    signature ? "does not fit the bytes of this file" : signature.error());
  }
  if (signature->purpose != kSigningNamespace)
    return distrust(false, "it is signed for the namespace {}, not {}", quote(signature->purpose),
                    kSigningNamespace);
  return signature->key;
}

SignedCopy judgeCopy(const Occurrence& at, const SignedFile& key, const Signers* signers) {
  const auto* verification = at.record->as<VerificationRecord>();
  if (!key) return {verification, at.origin, nullptr, key.error().obstacle, key.error().isBroken};
  const OrObstacle<const Signer*> signer = signers == nullptr
                                               ? obstacle("the configuration names no signers")
                                               : signers->lineAllowing(*key, verification->observedAt);
  return {verification, at.origin, signer.value_or(nullptr), signer ? "" : signer.error()};
}

}  // namespace

std::vector<std::optional<Input>> findOnDisk(const std::vector<std::string>& names) {
  std::vector<std::optional<Input>> found;
  found.reserve(names.size());
  for (const std::string& name : names) {
    std::error_code ignored;
    found.push_back(is_regular_file(std::filesystem::symlink_status(name, ignored))
                        ? std::optional(Input{name})
                        : std::nullopt);
  }
  return found;
}

Reruns checkSignatures(const Catalog& catalog, std::shared_ptr<const Signers> signers,
                       const SignatureFinder& find, size_t jobs) {
  std::vector<std::pair<const Occurrence*, size_t>> occurrences;
  std::vector<const Input*> files;
  std::vector<std::string> names;
  for (const Occurrence& at : catalog.contents().occurrences) {
    if (at.record->kind != Kind::verification) continue;
    const Input* file = &catalog.files()[at.origin.file].input;
    if (files.empty() || files.back() != file) {
      files.push_back(file);
      names.push_back(signatureName(file->name));
    }
    occurrences.emplace_back(&at, files.size() - 1);
  }
  if (files.empty()) return {{}, std::move(signers)};
  const std::vector<std::optional<Input>> signatures = find(names);
  std::vector<SignedFile> inspected(files.size());
  parallelFor(files.size(), catalog.usefulJobs(jobs), [&](size_t index, size_t /*worker*/) {
    inspected[index] = inspectSignature(*files[index], signatures[index]);
  });
  std::vector<SignedCopy> copies;
  copies.reserve(occurrences.size());
  for (const auto& [at, file] : occurrences) copies.push_back(judgeCopy(*at, inspected[file], signers.get()));
  return {std::move(copies), std::move(signers)};
}

}  // namespace ki
