#include "catalog/intake.h"

#include <algorithm>

#include "base/strings.h"
#include "document/json_writer.h"
#include "document/limits.h"
#include "document/pointer.h"
#include "identity/canonical.h"
#include "identity/sha256.h"
#include "identity/tree_digest.h"
#include "model/extract.h"
#include "schema/manifest.h"

namespace ki {
namespace {

/// A bound from below on the text that a value takes, in JSON or YAML with its aliases written out.
size_t leastTextSize(Node node) {
  size_t size = 1 + node.text().size();
  for (const Node item : node.items()) size += leastTextSize(item);
  for (const Field field : node.fields()) size += field.key.size() + leastTextSize(field.value);
  return size;
}

}  // namespace

std::span<const Problem> Document::parserProblems() const {
  const Problems& problems = parsed->problems;
  const auto first = std::partition_point(problems.begin(), problems.end(),
                                          [&](const Problem& one) { return one.place.part < part; });
  return {first, std::partition_point(first, problems.end(),
                                      [&](const Problem& one) { return one.place.part == part; })};
}

Intake::Intake(const Document& document, Workbench& bench, Contents& out, FaultBudget& budget)
    : document_(document),
      bench_(bench),
      out_(out),
      budget_(budget),
      firstOccurrence_(out.occurrences.size()) {
  for (const Problem& problem : document.parserProblems()) {
    if (problem.spoilsValue()) faults_.emplace(problem.place.pointer, problem.rule);
  }
}

void Intake::report(Problem problem, KindSet lost) {
  problem.place.file = document_.file;
  problem.place.part = document_.part;
  if (!lost.empty()) out_.rejections.push_back({document_.file, problem.rule, lost});
  budget_.charge(problem.place.pointer);
  out_.problems.push_back(std::move(problem));
}

void Intake::refuse(std::string pointer, std::string message, std::string help) {
  if (!document_.linted || out_.occurrences.size() == firstOccurrence_) return;
  // Other documents share an environment or a protocol, and a baseline's entry must not cover them too.
  const auto own = std::span(out_.occurrences).subspan(firstOccurrence_);
  const auto run = std::find_if(own.rbegin(), own.rend(),
                                [](const Occurrence& one) { return one.record->kind == Kind::run; });
  const Record& subject = *(run == own.rend() ? own.back() : *run).record;
  out_.refusals.push_back({place(std::move(pointer)), subject.digest, std::move(message), std::move(help)});
}

const Record* Intake::manifest(Node node, std::string_view pointer, KindSet allowed) {
  const std::optional<Kind> kind = parseKind(node["kind"].text());
  if (const auto failed = check(node, pointer, allowed); failed || !kind) {
    KindSet lost = kind && allowed.has(*kind) ? KindSet() : allowed;
    if (kind) lost.add({*kind});
    out_.rejections.push_back({document_.file, failed.value_or(InputRule::schema), lost});
    return nullptr;
  }
  normalise(*kind, editable(node));
  bench_.bytes.clear();
  appendIdentity(bench_.bytes, node);
  const Digest digest = sha256(bench_.bytes);
  if (bench_.keep.kinds.has(*kind)) {
    out_.kept.push_back(
        {digest, {bench_.bytes, bench_.keep.asWritten ? JsonWriter().value(node).finish() : ""}});
  }

  const bool shared = kSharedKinds.has(*kind);
  Record* own = nullptr;
  Record*& record = shared ? bench_.shared[digest] : own;
  if (record == nullptr) {
    record = out_.owned.emplace_back(extractRecord(*kind, node, pool())).get();
    record->digest = digest;
  }
  const std::string_view name = node["metadata"]["name"].text();
  out_.occurrences.push_back(
      {record, origin(pointer), shared ? pool().intern(name) : pool().store(name), form_});
  if (document_.linted) noteArtifacts(*record, node["spec"], out_.occurrences.back().origin);
  return record;
}

std::optional<InputRule> Intake::check(Node node, std::string_view pointer, KindSet allowed) {
  if (exceedsSizeLimit(pointer, node)) {
    report({InputRule::limitExceeded, place(std::string(pointer)),
            "this manifest is over 1 MiB, the registry's limit",
            "move bulky data to a file, and name it as an artifact"});
    return InputRule::limitExceeded;
  }
  std::optional<InputRule> failed;
  for (Problem& problem : validateManifest(node, allowed)) {
    problem.place.pointer.insert(0, pointer);
    report(std::move(problem));
    failed = InputRule::schema;
  }
  const auto fault = faults_.empty() ? std::nullopt : faultAround(pointer);
  return fault ? fault : failed;
}

std::optional<InputRule> Intake::faultAround(std::string_view pointer) const {
  const auto inside = faults_.lower_bound(fmt::format("{}/", pointer));
  if (inside != faults_.end() && isWithin(inside->first, pointer)) return inside->second;
  for (std::string_view outer = pointer;; outer = outer.substr(0, outer.rfind('/'))) {
    if (const auto found = faults_.find(outer); found != faults_.end()) return found->second;
    if (!contains(outer, "/")) return {};
  }
}

bool Intake::exceedsSizeLimit(std::string_view pointer, Node node) {
  const Syntax syntax = document_.parsed->syntax;
  const bool large = document_.text.size() > kMaxManifestBytes;
  if (large && pointer.empty() && tree().documents().size() == 1) return true;
  // Inside a form the registry never sees a manifest's own layout, so there its content is what counts.
  return (large || syntax == Syntax::yaml) && leastTextSize(node) > kMaxManifestBytes;
}

void Intake::noteArtifacts(const Record& record, Node spec, const Origin& origin) {
  std::vector<Digest> trees;
  const auto noteBundle = [&](const std::optional<Digest>& tree, std::string_view at, std::string_view key) {
    if (!tree || std::ranges::count(trees, *tree) > 0) return;
    trees.push_back(*tree);
    out_.artifacts.push_back({origin, record.digest, pool().intern(childPointer(at, key)),
                              pool().store(fmt::format("{}/{}", bundleFolder(*tree), kChecksumsFile)),
                              *tree});
  };
  const auto note = [&](Node artifact, std::string_view pointer) {
    if (!artifact || !isRelativePath(artifact["uri"].text())) return;
    out_.artifacts.push_back({origin, record.digest, pool().intern(pointer),
                              pool().store(artifact["uri"].text()),
                              Digest::parse(artifact["digest"].text()).value_or(Digest{})});
    noteBundle(treeOfUri(artifact["uri"].text()), pointer, "uri");
  };
  if (record.kind == Kind::implementation)
    noteBundle(Digest::parse(spec["projectRevision"]["treeDigest"].text()), "/spec/projectRevision",
               "treeDigest");
  if (record.kind == Kind::run) {
    note(spec["timing"]["rawSamples"], "/spec/timing/rawSamples");
    note(spec["evidence"]["rawSamples"], "/spec/evidence/rawSamples");
    note(spec["evidence"]["logs"], "/spec/evidence/logs");
  }
  if (record.kind == Kind::verification) note(spec["rawSamples"], "/spec/rawSamples");
  if (record.kind == Kind::operation) note(spec["reference"]["artifact"], "/spec/reference/artifact");
  for (const Field tensor : spec["tensors"].fields()) {
    if (const Node artifact = tensor.value["data"]["artifact"])
      note(artifact, childPointer("/spec/tensors", tensor.key) + "/data/artifact");
  }
}

}  // namespace ki
