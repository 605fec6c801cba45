#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sources/kernelbench/snapshot.h"

namespace ki::kernelbench {

struct ImportOptions {
  /// A revision to read and cite in place of HEAD. For a plain folder, the full id of the commit to cite.
  std::optional<std::string> commit;
  /// By default, the commit's time.
  std::optional<std::string> observedAt;
  /// Only these folders of results/timing. Empty for all.
  std::vector<std::string> hosts;
};

struct Import {
  std::string commit;
  std::string observedAt;
  Submission submission;
  /// Each cause once, with the number of timing entries that it cost.
  std::vector<std::pair<Skip, size_t>> skips;
  /// What the user should know about runs that were made.
  std::vector<std::string> notes;
};

/// Makes a run of every timing that it can. Throws an Error for options that do not suit the checkout.
Import importCheckout(Checkout& checkout, const ImportOptions& options);

}  // namespace ki::kernelbench
