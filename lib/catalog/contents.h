#pragma once

#include <memory>
#include <string>
#include <vector>

#include <unordered_map>
#include "base/problem.h"
#include "model/kernel_records.h"

namespace ki {

enum class Form : uint8_t { manifest, bundle, submission, exportRow, apiResponse, page, benchRecord };

/// One appearance of a valid manifest.
struct Occurrence {
  Record* record = nullptr;
  Origin origin;
  Symbol name;
  Form form = Form::manifest;
};

/// Text that failed the input or schema rules, and the kinds of manifest that it may have held.
struct Rejection {
  uint32_t file = 0;
  InputRule rule = InputRule::schema;
  KindSet kinds;
};

/// A run bundle whose protocol or environment is not the one that its run names.
struct BundleMismatch {
  Origin runOrigin;
  Digest run;
  size_t slot = 0;
  Origin bundledOrigin;
  Digest bundled;
};

/// A stored or displayed value that differs from the manifest beside it.
struct FalseClaim {
  Place place;
  Digest subject;
  bool isDigest = false;
  std::string message;
};

/// A claimed key. It can be checked only once references are linked.
struct KeyClaim {
  enum class Key : uint8_t { comparison, correctness, servingProtocol };

  bool agreesWith(const Digest& actual) const {
    constexpr size_t kShortest = Digest::kPrefix.size() + 8;
    return shortened ? claimed.view().size() >= kShortest && actual.text().starts_with(claimed.view())
                     : Digest::parse(claimed) == actual;
  }

  Key key = Key::comparison;
  Origin origin;
  /// Set on a saved page, in place of the origin's pointer.
  std::optional<Span> span;
  Digest run;
  Symbol claimed;
  /// Only the first digits are shown.
  bool shortened = false;
};

/// Claims about the manifests of linted files.
struct ClaimCounts {
  size_t digests = 0;
  size_t values = 0;
  /// Claims that a form should make, and does not.
  size_t missingDigests = 0;
  size_t missingKeys = 0;
  size_t missingValues = 0;
};

/// A line of a saved page that was compared with its run's manifest.
struct PageLine {
  Digest run;
  std::string_view name;
  /// The line can be judged only where the run has a key.
  bool needsKey = false;
};

/// What the registry's export or API says of a run, beside its manifest.
struct Listing {
  Digest run;
  Symbol id;
  Symbol supersedes;
  const char* withdrawn = nullptr;
  /// The document that says so.
  uint32_t file = 0;
  uint32_t part = 0;
};

/// A valid document that the registry would not take as it is.
struct Refusal {
  Place place;
  /// The last manifest of the document, which is a run if it has one.
  Digest subject;
  std::string message;
  std::string help;
};

/// A row of `record_events` whose cause is `new_run`.
struct RecordEvent {
  Origin origin;
  Symbol run;
  Symbol previous;
  Symbol key;
};

/// An implementation's `projectSlug`, and the names of its submission's projects.
struct ProjectLink {
  Origin origin;
  Digest implementation;
  Symbol slug;
  /// Null where one of those projects is invalid.
  std::shared_ptr<const std::vector<Symbol>> projects;
};

/// An artifact whose `uri` is a relative path.
struct LocalArtifact {
  /// Of a run. Those of a verification have a form of their own.
  bool isSamples() const { return pointer.view().ends_with("/rawSamples") && pointer != "/spec/rawSamples"; }

  Origin manifest;
  Digest subject;
  /// To the artifact, from its manifest.
  Symbol pointer;
  Symbol uri;
  Digest digest;
};

/// Which manifests a load keeps whole, besides their typed records.
struct Keeping {
  KindSet kinds;
  bool asWritten = false;
};

/// A normalised manifest as JSON.
struct KeptManifest {
  /// The bytes that its digest is taken of, which leave out its metadata.
  std::string hashed;
  /// All of it, with its keys in the author's order, if that was asked for.
  std::string written;
};

/// The protocols and environments that have been made: run bundles repeat a few of them many times.
using SharedRecords = std::unordered_map<Digest, Record*>;

constexpr KindSet kSharedKinds = {Kind::protocol, Kind::environment};

/// Everything that reading some inputs gave.
struct Contents {
  /// Moves in what comes next in path order.
  void append(Contents&& next);
  /// What one file gave, as if it had been read again under another index. It must not be indexed yet.
  Contents copyAs(uint32_t file, SharedRecords& shared) const;

  std::vector<std::unique_ptr<Record>> owned;
  std::vector<Occurrence> occurrences;
  Problems problems;
  std::vector<Rejection> rejections;
  std::vector<BundleMismatch> bundleMismatches;
  std::vector<FalseClaim> falseClaims;
  std::vector<KeyClaim> keyClaims;
  std::vector<PageLine> pageLines;
  std::vector<Listing> listings;
  std::vector<RecordEvent> events;
  std::vector<ProjectLink> projectLinks;
  std::vector<LocalArtifact> artifacts;
  std::vector<Refusal> refusals;
  ClaimCounts claims;
  /// In linted files: documents of a known form, and export rows that hold nothing to check.
  size_t documents = 0;
  size_t otherRows = 0;
  /// Until the catalog has indexed them.
  std::vector<std::pair<Digest, KeptManifest>> kept;
};

}  // namespace ki
