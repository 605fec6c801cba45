#pragma once

#include <functional>
#include <optional>
#include <span>

#include "authoring/submission.h"
#include "base/error.h"
#include "catalog/catalog.h"
#include "model/gpus.h"
#include "sources/flags.h"

namespace ki {

struct ImportRequest {
  /// The file or folder to import.
  std::string path;
  FlagValues flags;
  std::shared_ptr<const GpuTable> gpus = GpuTable::builtIn();
  /// The files of Source::manifestFiles, kept as written. Null if the user was shown errors in them.
  const Catalog* manifests = nullptr;
  /// No user can add a flag, so a timing that needs one is skipped, and is no Error.
  bool isUnattended = false;
};

/// Why a part of a source gives no run.
struct Skip {
  /// The file, from the top of the source, and the entry if only one is.
  std::string path;
  std::string entry;
  std::string reason;

  /// All three, as one line.
  std::string describe() const;
};

struct Import {
  /// These two are empty for a source without commits.
  std::string commit;
  std::string observedAt;
  Submission submission;
  /// Each cause once, with the number of timings that it cost.
  std::vector<std::pair<Skip, size_t>> skips;
  /// What the user should know about runs that were made.
  std::vector<std::string> notes;
  /// The runs are the user's own work, so kiimport also shows what the rules find in them.
  bool isOwnWork = false;
};

/// What a source's folder makes of one run.
struct Rebuilt {
  /// The commit that was read, or empty for the files of a plain folder.
  std::string commit;
  /// Why the folder gives no such run, if it gives none. Nothing below is set then.
  std::optional<std::string> failure;
  /// Only `run` is always set.
  RunManifests manifests;
  /// The source states no date, so that is the run's own, and the digests are equal if all else is.
  bool trustsDate = false;
  /// Where the source has the run that is most like it, for a source whose runs have no id.
  std::string nearest;
  /// Some of the run's digests were taken on trust, so it can be found wrong, but not right.
  bool partial = false;
  /// The commit at which the run was timed. Empty where history cannot tell.
  std::string timedAt;
  /// How the code that the run cites is not the code of that commit, if it is not.
  std::string staleness;
};

/// Rebuilds runs from one folder. The catalog holds the run, and is not yet linked.
using Rebuilder = std::function<Rebuilt(const Run& run, const Catalog& catalog)>;

/// What Source::open throws for a folder that is not its own.
class ForeignFolder : public Error {
 public:
  using Error::Error;
};

/// How a source timed a run, where its protocol does not say.
struct TimingProfile {
  std::string name;
  std::string torch;
  bool emptiesCache = false;
  bool flushesL2 = false;
  int discarded = 0;
  /// What had to be assumed, and why a fresh measurement may be faster, if anything.
  std::string note;
  std::string excuse;
};

/// What a source publishes about one problem. The implementation is the problem's own code, run as it is.
struct ProblemManifests {
  ManifestRef project;
  ManifestRef operation;
  ManifestRef workload;
  ManifestRef implementation;
};

/// Somewhere that records come from. Its folder defines one, and the table in sources.cpp lists it.
struct Source {
  /// As in `kiimport NAME ARGUMENT`, with the flags that it takes besides those of every import.
  std::string_view name;
  std::string_view argument;
  std::span<const SourceFlag> flags;
  /// For a source that reads manifests: checks the request, and names the files to load before `import`.
  std::vector<std::string> (*manifestFiles)(const ImportRequest& request) = nullptr;
  Import (*import)(const ImportRequest& request);

  bool takes(std::string_view flag) const;

  // The rest is for a source with a public origin, and may be left out.
  /// What messages call it, and the `sourceNative.source` of its runs.
  std::string_view title;
  std::string_view nativeName;
  /// Opens a folder of `--source`. matchImport() makes a Rebuilder of an import.
  Rebuilder (*open)(const std::string& folder, const GpuTable& gpus) = nullptr;
  std::optional<std::string_view> (*hostOf)(const Run& run) = nullptr;
  /// `interface` is the `callable.interface` of the run's implementation.
  TimingProfile (*timingProfile)(const Run& run, std::string_view interface) = nullptr;
  /// Nothing unless the file, which has these bytes, is an unchanged problem in a clone of the source.
  std::optional<ProblemManifests> (*describeProblem)(const std::string& path,
                                                     std::string_view bytes) = nullptr;
};

std::span<const Source* const> allSources();
/// The source that a run says it came from, or null.
const Source* sourceNamedBy(const Run& run);
/// Whether a run names a public source together with that source's protocol family. One whose protocol is not
/// loaded is taken at its word.
bool isImported(const Run& run);

/// The host, where the run's source has a way of its own to state it.
std::optional<std::string_view> nativeHostOf(const Run& run);

/// The source of `kiimport NAME`. An unknown name, or a flag that only others take, is an Error.
const Source& requireSource(std::string_view name, const std::vector<std::string>& givenFlags);
/// The flags of all sources, each name once, with the help of every source that takes it.
std::vector<std::pair<SourceFlag, std::string>> allSourceFlags();
/// "a FILE or b FOLDER": how to name each source to kiimport.
std::string sourceUsage();

/// How to split a submission of a source that has too many bytes for the registry.
std::string splittingAdvice(size_t size, const Source& source);

/// Finds each run among those of an import: by its digest, or else by its externalId.
Rebuilder matchImport(const Import& import);

}  // namespace ki
