#include "rerun/verify/evidence.h"

#include <unistd.h>

#include <filesystem>

#include "base/error.h"
#include "base/process.h"
#include "base/strings.h"

namespace ki {
namespace {

std::string askSshKeygen(std::vector<std::string> arguments, const std::string& key) {
  arguments.insert(arguments.begin(), {"ssh-keygen", "-f", key});
  const ProcessResult result = runProcess({std::move(arguments)});
  if (result.succeeded()) return result.out;
  throw Error("cannot sign with {}: ssh-keygen {}. {}", key, result.describe(), trim(result.err));
}

}  // namespace

bool countsAsTry(const RunResult& result, const Method& method, bool isDue) {
  if (!getsVerdict(result.plan, method)) return false;
  const Outcome& outcome = result.judgement.outcome;
  return outcome.verdict == Verdict::refused ? isDue && isFaultOfCode(outcome.reason)
                                             : result.measured.firstRound() != nullptr;
}

EvidenceStore::EvidenceStore(std::string directory, std::string key)
    : directory_(std::move(directory)), key_(std::move(key)) {
  if (!key_.empty() && !trim(askSshKeygen({"-l"}, key_)).ends_with("(ED25519)"))
    throw Error("{} is no ssh-ed25519 key, and kitools trusts no other kind", key_);
  std::error_code failure;
  std::filesystem::create_directories(directory_, failure);
  if (failure) throw systemError("create", directory_, failure.value());
  if (::access(directory_.c_str(), W_OK | X_OK) != 0) throw systemError("write in", directory_);
}

std::string EvidenceStore::keep(const Digest& subject,
                                const std::function<EvidenceFiles(const std::string&)>& render) {
  const std::string stem =
      std::filesystem::path(directory_) / subject.text().substr(Digest::kPrefix.size(), 12);
  for (size_t attempt = 1;; ++attempt) {
    std::string folder = attempt == 1 ? stem : fmt::format("{}-{}", stem, attempt);
    if (std::filesystem::exists(std::filesystem::symlink_status(folder))) continue;
    const EvidenceFiles files = render(folder);
    const ScratchDirectory staging(directory_);
    for (const auto& [name, text] : files) staging.write("new/" + name, text);
    if (::rename((staging.path() + "/new").c_str(), folder.c_str()) == 0) {
      if (const auto found = files.find(kVerificationFile); found != files.end())
        verifications_[folder] = found->second;
      return folder;
    }
    // Another shard may have come first.
    if (errno != ENOTEMPTY && errno != EEXIST) throw systemError("write", folder);
  }
}

void EvidenceStore::sign() const {
  if (key_.empty() || verifications_.empty()) return;
  // One call, so that a passphrase is asked for once.
  const ScratchDirectory copies;
  std::vector<std::string> arguments{"-Y", "sign", "-n", "kitools"};
  for (const auto& [folder, text] : verifications_)
    arguments.push_back(copies.write(std::to_string(arguments.size()), text));
  askSshKeygen(arguments, key_);
  size_t next = arguments.size() - verifications_.size();
  for (const auto& [folder, text] : verifications_)
    writeFileAtomically(fmt::format("{}/{}.sig", folder, kVerificationFile),
                        readFile(arguments[next++] + ".sig"));
}

}  // namespace ki
