#include "fix/fix.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <tuple>
#include <unordered_set>

#include "base/error.h"
#include "fix/edit.h"
#include "fix/proposals.h"
#include "lint/artifacts.h"
#include "lint/positions.h"

namespace ki {
namespace {

using FixSite = std::tuple<uint32_t, uint32_t, std::string>;

/// Mends texts in memory, step by step, and reads them again after each step that changed one.
class Fixer {
 public:
  explicit Fixer(FixRequest request) : request_(std::move(request)) {
    std::unordered_set<std::string_view> linted;
    for (const Input& input : request_.files) linted.insert(input.name);
    std::erase_if(request_.catalog, [&](const Input& input) { return linted.contains(input.name); });
    reload();
  }

  /// False once there is nothing left that can be mended.
  bool runRound() {
    const size_t before = steps_;
    left_.clear();
    apply(proposeDurations(*catalog_));
    for (const Tier tier : {Tier::belowRuns, Tier::runs}) {
      apply(proposeNamedDigests(*catalog_, tier));
      if (tier == Tier::runs) apply(proposeCascade(*catalog_, successors_));
      for (const Rule* rule : allRules()) {
        if (rule->traits.fixes && context_->isSelected(*rule)) apply(proposeFixes(*context_, *rule, tier));
      }
    }
    return steps_ != before;
  }

  FixResult finish() {
    FixResult result;
    std::multimap<size_t, uint32_t, std::greater<>> order;
    for (const auto& [file, original] : originals_) order.emplace(original.firstStep, file);
    for (const auto& [step, file] : order) {
      const Input& input = request_.files[file];
      result.files.push_back({input.name, std::move(originals_[file].text), *input.bytes});
    }
    for (auto& [site, fix] : made_) result.made.push_back(std::move(fix));
    result.left = placeObstacles();
    std::ranges::stable_sort(result.made, {}, [](const Fix& fix) { return std::tie(fix.path, fix.line); });
    return result;
  }

 private:
  struct Original {
    std::string text;
    size_t firstStep = 0;
  };

  void reload() {
    context_.reset();
    catalog_ = std::make_unique<Catalog>();
    catalog_->load(request_.files, true, {request_.jobs});
    catalog_->load(request_.catalog, false, {request_.jobs});
    catalog_->link();
    evidence_.artifacts =
        gatherArtifacts(*catalog_, request_.directories, request_.workingDirectory, request_.jobs);
    context_ = std::make_unique<Context>(*catalog_, evidence_, request_.rules);
  }

  OrObstacle<std::string> valueFor(const Proposal& proposal) const {
    if (catalog_->files()[proposal.place.file].compressed) return obstacle("the file is compressed");
    if (proposal.record != nullptr && request_.published.contains(proposal.record->digest))
      return obstacle("the manifest is published");
    return proposal.value;
  }

  void apply(const Proposals& proposals) {
    std::map<uint32_t, std::vector<ValueEdit>> byFile;
    for (const Proposal& proposal : proposals) {
      if (const auto value = valueFor(proposal)) {
        byFile[proposal.place.file].push_back({proposal.place, *value, proposal.asNumber});
      } else {
        left_.try_emplace(siteOf(proposal.place), value.error());
      }
    }
    bool changed = false;
    for (auto& [file, edits] : byFile) changed = editFile(file, edits) || changed;
    if (!changed) return;
    ++steps_;
    std::map<FixSite, Digest> before;
    for (const Occurrence& at : catalog_->contents().occurrences) {
      if (byFile.contains(at.origin.file))
        before.emplace(siteOf(catalog_->placeOf(at.origin)), at.record->digest);
    }
    reload();
    for (const Occurrence& at : catalog_->contents().occurrences) {
      const auto found = before.find(siteOf(catalog_->placeOf(at.origin)));
      if (found != before.end() && found->second != at.record->digest)
        successors_.try_emplace(found->second, at.record->digest);
    }
  }

  bool editFile(uint32_t file, std::vector<ValueEdit>& edits) {
    Input& input = request_.files[file];
    std::string text = rawBytes(input);
    std::string edited = applyEdits(text, catalog_->files()[file].syntax, edits);
    for (const ValueEdit& edit : edits) {
      if (edit.made) {
        const Fix first{input.name, edit.line, edit.place.pointer, edit.old};
        made_.try_emplace(siteOf(edit.place), first).first->second.value = edit.value;
        learnSuccessor(edit);
      } else {
        left_.try_emplace(siteOf(edit.place),
                          fmt::format("a YAML alias or a line break is in the way; write {}", edit.value));
      }
    }
    if (edited == text) return false;
    originals_.try_emplace(file, Original{std::move(text), steps_});
    input.isEdit = input.isEdit || (!input.bytes && !input.spool);
    input.bytes = std::make_shared<const std::string>(std::move(edited));
    input.spool.reset();
    return true;
  }

  /// A digest that was mended in one place is stale in every other, unless it only held a place.
  void learnSuccessor(const ValueEdit& edit) {
    const auto old = Digest::parse(edit.old);
    const auto now = Digest::parse(edit.value);
    const std::string_view digits = std::string_view(edit.old).substr(old ? Digest::kPrefix.size() : 0);
    if (!old || !now || std::set(digits.begin(), digits.end()).size() < 8) return;
    const auto [known, isNew] = successors_.try_emplace(*old, *now);
    // A digest that stood for two manifests leads to neither.
    if (known->second != *now && catalog_->find(known->second) != nullptr) known->second = Digest{};
  }

  std::vector<Fix> placeObstacles() const {
    std::vector<Finding> findings;
    for (const auto& [site, why] : left_) {
      const auto& [file, part, pointer] = site;
      findings.push_back({.place = {file, part, pointer}, .message = why});
    }
    placeFindings(*catalog_, findings, request_.jobs);
    std::vector<Fix> fixes(findings.size());
    std::ranges::transform(findings, fixes.begin(), [](const Finding& one) {
      return Fix{one.path, one.position.line, one.place.pointer, "", "", one.message};
    });
    return fixes;
  }

  static FixSite siteOf(const Place& place) { return {place.file, place.part, place.pointer}; }

  FixRequest request_;
  Evidence evidence_{.alone = false};
  std::unique_ptr<Catalog> catalog_;
  std::unique_ptr<Context> context_;
  std::unordered_map<Digest, Digest> successors_;
  std::map<uint32_t, Original> originals_;
  std::map<FixSite, Fix> made_;
  std::map<FixSite, std::string> left_;
  size_t steps_ = 0;
};

}  // namespace

FixResult planFixes(FixRequest request) {
  // One round mends nearly everything. Each further one mends a copy, in another file, of what it mended.
  const size_t mostRounds = request.files.size() + 16;
  Fixer fixer(std::move(request));
  for (size_t round = 1; fixer.runRound(); ++round) {
    if (round == mostRounds)
      throw Error("the fixes do not settle, so none was made; mend the findings by hand");
  }
  return fixer.finish();
}

std::vector<std::string> writeFixes(const FixResult& fixes) {
  for (const FixedFile& file : fixes.files) {
    if (isReadOnly(file.path)) throw Error("{} is read-only, so nothing was fixed; see --diff", file.path);
  }
  std::vector<std::string> notes;
  for (const FixedFile& file : fixes.files) {
    const std::string now = readFile(file.path);
    if (now == file.after) continue;  // A link to it came first.
    if (now != file.before) throw Error("{} changed while it was being fixed; run --fix again", file.path);
    if (std::filesystem::hard_link_count(file.path) > 1)
      notes.push_back(fmt::format("{} had another hard link, which keeps the old text", file.path));
    writeFileAtomically(file.path, file.after);
  }
  return notes;
}

}  // namespace ki
