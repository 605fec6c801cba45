#include "catalog/forms/bench_expansion.h"

#include <fmt/format.h>
#include <rapidjson/pointer.h>

#include <algorithm>
#include <set>

#include "base/strings.h"
#include "catalog/forms/bench_fields.h"
#include "document/pointer.h"
#include "identity/keys.h"
#include "model/slug.h"
#include "schema/manifest.h"

namespace ki {
namespace {

/// "owner/repo" of https://github.com/owner/repo[.git], else nothing.
std::string_view gitHubId(std::string_view url) {
  if (!takePrefix(url, "https://github.com/")) return "";
  if (url.ends_with(".git") && !url.ends_with("/.git")) url.remove_suffix(4);
  const auto parts = split(url, '/');
  return parts.size() == 2 && !parts[0].empty() && !parts[1].empty() ? url : "";
}

class BenchExpander {
 public:
  BenchExpander(Node record, JsonMemory& memory) : record_(record), memory_(memory) {}

  BenchExpansion run() {
    result_.problems = checkBenchOutline(record_);
    // Each further fault would be looked up among all of these unknown keys.
    constexpr size_t kMostOutlineFaults = 1000;
    if (result_.problems.size() > kMostOutlineFaults) return std::move(result_);
    for (const Problem& problem : result_.problems) outlineFaults_.insert(problem.place.pointer);
    const std::string_view implementation = record_["implementation"]["name"].text();
    const std::string_view workload = record_["workload"]["name"].text("case");
    start(Kind::project, record_["project"]["name"].text());
    start(Kind::workloadCase, record_["workload"]["name"].text(fmt::format("{} case", implementation)));
    start(Kind::implementation, implementation);
    start(Kind::protocol, record_["protocol"]["name"].text(fmt::format("{} protocol", implementation)));
    start(Kind::environment,
          record_["environment"]["name"].text(record_.at("/environment/hardware/product").text()));
    start(Kind::run, fmt::format("{} {}", implementation, workload));
    addDefaults();
    finish(Kind::project);
    set(Kind::run, "/spec/workloadDigest", finish(Kind::workloadCase).text());
    set(Kind::run, "/spec/protocolDigest", finish(Kind::protocol).text());
    set(Kind::run, "/spec/environmentDigest", finish(Kind::environment).text());
    set(Kind::run, "/spec/implementationDigest", finish(Kind::implementation).text());
    finish(Kind::run);
    if (!result_.problems.empty()) result_.manifests.clear();
    return std::move(result_);
  }

 private:
  Node get(Kind kind, std::string_view pointer) { return Node(result_.manifests[kind]).at(pointer); }

  Json& make(Kind kind, std::string_view pointer) {
    return rapidjson::GenericPointer<Json, CheckedHeap>(pointer.data(), pointer.size())
        .Create(result_.manifests[kind], memory_);
  }

  void set(Kind kind, std::string_view pointer, std::string_view text) {
    make(kind, pointer).SetString(text.data(), text.size(), memory_);
  }

  /// The envelope, and all that is copied from the record.
  void start(Kind kind, std::string_view name) {
    set(kind, "/apiVersion", kApiVersion);
    set(kind, "/kind", nameOf(kind));
    const std::string slug = slugOf(lowercase(name));
    set(kind, "/metadata/name", slug.empty() ? "unnamed" : slug);
    for (const BenchField& field : benchFields()) {
      const Node value = givenValue(record_, field);
      if (field.kind != kind || !value || get(kind, field.inManifest)) continue;
      Json& copy = make(kind, field.inManifest).CopyFrom(value.json(), memory_);
      if (field.inManifest == "/spec" && copy.IsObject()) copy.EraseMember("name");
    }
  }

  void addDefaults() {
    constexpr Kind kCode = Kind::implementation;
    if (!get(Kind::run, "/spec/status")) set(Kind::run, "/spec/status", "passed");
    for (const std::string_view pointer : {"/spec/projectRevision", "/spec/licensing"}) {
      if (!get(kCode, pointer)) make(kCode, pointer).SetObject();
    }
    if (!get(kCode, "/spec/support/hardwareArchitectures")) {
      set(kCode, "/spec/support/hardwareArchitectures/0",
          record_.at("/environment/hardware/architecture").text());
    }
    if (!get(kCode, "/spec/support/dtypes")) {
      make(kCode, "/spec/support/dtypes").SetArray();
      for (const Field tensor : record_["workload"]["tensors"].fields()) {
        set(kCode, "/spec/support/dtypes/-", tensor.value["dtype"].text());
      }
    }
    const std::string repository(get(kCode, "/spec/projectRevision/repository").text());
    const std::string commit(get(kCode, "/spec/projectRevision/commit").text());
    if (!gitHubId(repository).empty()) {
      set(Kind::project, "/spec/host/kind", "github");
      set(Kind::project, "/spec/host/id", gitHubId(repository));
    }
    if (repository.empty() || commit.empty()) return;
    set(kCode, "/spec/buildVariants/0/name", "source");
    set(kCode, "/spec/buildVariants/0/install/kind", "git");
    set(kCode, "/spec/buildVariants/0/install/repository", repository);
    set(kCode, "/spec/buildVariants/0/install/commit", commit);
  }

  /// Validates and normalises a manifest. One that is not valid gives a digest of zeros.
  Digest finish(Kind kind) {
    Json& manifest = result_.manifests[kind];
    Problems problems = validateManifest(manifest);
    for (Problem& problem : problems) report(kind, std::move(problem));
    if (!problems.empty()) return {};
    normalise(kind, manifest);
    return manifestDigest(manifest);
  }

  /// Whether a problem only repeats, in a copy or a default, one that is reported where the value was
  /// written.
  bool isEcho(Kind kind, std::string_view inManifest, const std::string& inRecord) const {
    for (std::string_view outer = inRecord;; outer = outer.substr(0, outer.rfind('/'))) {
      if (outlineFaults_.contains(outer)) return true;
      if (outer.empty()) break;
    }
    if (result_.problems.empty() || kind != Kind::implementation) return false;
    return inManifest.starts_with("/spec/buildVariants") || inRecord == "/implementation" ||
           !record_.at(inRecord);
  }

  void report(Kind kind, Problem problem) {
    const std::string inManifest = problem.place.pointer;
    problem.place.pointer = pointerInBenchRecord(kind, inManifest, record_);
    if (isEcho(kind, inManifest, problem.place.pointer)) return;
    // A message begins with the path of the value, or of the object that lacks it or should not have it.
    for (const std::string& named : {inManifest, inManifest.substr(0, inManifest.rfind('/'))}) {
      if (std::string_view rest = problem.message; takePrefix(rest, dottedPath(named) + ": ")) {
        problem.message = fmt::format("{}: {}", dottedPath(pointerInBenchRecord(kind, named, record_)), rest);
        break;
      }
    }
    if (reported_.emplace(problem.place.pointer, problem.place.anchor).second) {
      result_.problems.push_back(std::move(problem));
    }
  }

  Node record_;
  JsonMemory& memory_;
  BenchExpansion result_;
  std::set<std::string, std::less<>> outlineFaults_;
  std::set<std::pair<std::string, Anchor>> reported_;
};

}  // namespace

BenchExpansion expandBenchRecord(Node record, JsonMemory& memory) {
  return BenchExpander(record, memory).run();
}

}  // namespace ki
