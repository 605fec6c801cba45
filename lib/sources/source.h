#pragma once

#include <functional>
#include <optional>
#include <span>

#include "authoring/submission.h"
#include "base/error.h"
#include "catalog/catalog.h"
#include "model/gpus.h"

namespace ki {

/// What an author says of the timings in a file. A flag that was not given is empty.
struct AuthorFlags {
  std::string code;
  /// Each is a file, or a name or digest in the catalog.
  std::string workload;
  std::string operation;
  std::string protocol;
  std::string environment;
  std::vector<std::string> only;
  /// "AXIS=PARAMETER"
  std::vector<std::string> axes;
  std::string unit;
  std::string statistic;
  std::string gpu;
  std::string timer;
  std::string name;
};

struct ImportRequest {
  /// The file or folder to import.
  std::string path;
  /// A revision to read and cite in place of HEAD. For a plain folder, the full id of the commit to cite.
  std::optional<std::string> commit;
  std::optional<std::string> observedAt;
  /// Only the timings of these machines, or else the one machine that they are of.
  std::vector<std::string> hosts;
  /// Only the problems with one of these in their names. Empty for all.
  std::vector<std::string> problems;
  std::string precision;
  AuthorFlags author;
  std::shared_ptr<const GpuTable> gpus = GpuTable::builtIn();
  /// Loads files of manifests, with the user's catalogs if asked, and keeps them as written. Nothing means
  /// that the user was shown their errors.
  std::function<std::optional<Catalog>(const std::vector<std::string>& paths, bool withCatalogs)>
      readManifests;
};

/// Why a part of a source gives no run.
struct Skip {
  /// The file at fault, from the top of the source, and the entry if only one is.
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
};

/// What a source's folder makes of one run.
struct Rebuilt {
  /// The commit that was read, or empty for the files of a plain folder.
  std::string commit;
  /// Why the folder gives no such run, if it gives none. Nothing below is set then.
  std::string failure;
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
using Auditor = std::function<Rebuilt(const Run& run, const Catalog& catalog)>;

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
  std::span<const std::string_view> flags;
  Import (*import)(const ImportRequest& request);

  // The rest is for a source with a public origin, and may be left out.
  /// What messages call it, and the `sourceNative.source` of its runs.
  std::string_view title;
  std::string_view nativeName;
  /// Opens a folder of `--source`. matchImport() makes an Auditor of an import.
  Auditor (*open)(const std::string& folder, const GpuTable& gpus) = nullptr;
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
/// "a FILE or b FOLDER": how to name each source to kiimport.
std::string sourceUsage();

/// How to split a submission of a source that has too many bytes for the registry.
std::string splittingAdvice(size_t size, std::string_view sourceName);

/// Finds each run among those of an import: by its digest, or else by its externalId.
Auditor matchImport(const Import& import);

}  // namespace ki
