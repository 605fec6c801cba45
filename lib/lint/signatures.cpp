#include "lint/signatures.h"

#include <filesystem>

#include "base/parallel.h"
#include "base/strings.h"
#include "base/wording.h"
#include "catalog/companions.h"

namespace ki {
namespace {

/// What a file's signature shows, before anyone asks whose key it is.
struct SignedFile {
  std::optional<SshKey> key;
  std::string fault;
  bool isBroken = false;
};

bool fitsWithOtherLineEnds(std::string_view signatureText, std::string_view bytes) {
  const auto parsed = SshSignature::parse(withLineFeeds(signatureText));
  const auto* signature = std::get_if<SshSignature>(&parsed);
  const std::string plain = withLineFeeds(bytes);
  return signature != nullptr && (signature->fits(bytes) || signature->fits(plain) ||
                                  signature->fits(replaceAll(plain, "\n", "\r\n")));
}

SignedFile inspectSignature(const Input& file, const std::optional<Input>& signatureFile) {
  const std::string name = std::filesystem::path(signatureName(file.name)).filename();
  if (!signatureFile) return {.fault = fmt::format("it has no signature {} beside it", name)};
  const std::string text = rawBytes(*signatureFile, kMostSignatureBytes + 1);
  const auto parsed = SshSignature::parse(text);
  const auto* signature = std::get_if<SshSignature>(&parsed);
  if (signature != nullptr && signature->key.type != kEd25519)
    return {.fault = fmt::format("its key is of the type {}, and only {} is supported",
                                 quote(signature->key.type), kEd25519)};
  const std::string bytes = rawBytes(file);
  if (signature == nullptr || !signature->fits(bytes)) {
    const std::string fault =
        fitsWithOtherLineEnds(text, bytes)
            ? "does not fit, because line ends were changed; mark the files as -text in "
              ".gitattributes, and check them out again"
        : signature == nullptr ? std::get<std::string>(parsed)
                               : "does not fit the bytes of this file";
    return {.fault = fmt::format("the signature {} {}", name, fault), .isBroken = true};
  }
  if (signature->purpose != kSigningNamespace)
    return {.fault = fmt::format("it is signed for the namespace {}, not {}", quote(signature->purpose),
                                 kSigningNamespace)};
  return {signature->key};
}

SignedCopy judgeCopy(const Occurrence& at, const SignedFile& file, const Signers* signers) {
  SignedCopy copy{at.record->as<VerificationRecord>(), at.origin, nullptr, file.fault, file.isBroken};
  if (!file.key) return copy;
  const auto allowed = signers == nullptr ? std::string("the configuration names no signers")
                                          : signers->allow(*file.key, copy.verification->observedAt);
  if (const auto* objection = std::get_if<std::string>(&allowed)) {
    copy.fault = *objection;
  } else {
    copy.signer = std::get<const Signer*>(allowed);
  }
  return copy;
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
