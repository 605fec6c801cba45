#pragma once

#include "rerun/verify/pipeline.h"

namespace ki {

constexpr std::string_view kVerificationFile = "verification.json";

/// The text of each file, by its name.
using EvidenceFiles = std::map<std::string, std::string, std::less<>>;

/// Whether what became of a run is to be kept as a verification. With `isDue`, so is a failure of its code,
/// which would otherwise be first in line every night.
bool countsAsTry(const RunResult& result, const Method& method, bool isDue);

/// The folder of --out.
class EvidenceStore {
 public:
  /// It is an Error now if nothing could be written later, or if `key` is given and is no trusted kind of
  /// key.
  EvidenceStore(std::string directory, std::string key);

  /// Gives what has this digest a new folder, which is whole or absent, and returns it. `render` is told the
  /// folder.
  std::string keep(const Digest& subject, const std::function<EvidenceFiles(const std::string&)>& render);
  /// Has ssh-keygen sign the bytes that keep() wrote as verifications, whatever the files hold by now.
  void sign() const;

 private:
  std::string directory_;
  std::string key_;
  /// By the folder that each is in.
  std::map<std::string, std::string> verifications_;
};

}  // namespace ki
