#include "survey/facts.h"

#include <algorithm>

#include "base/wording.h"
#include "rules/identity/artifacts.h"
#include "rules/source/evidence.h"

namespace ki {

namespace {

Fact established(std::string_view topic, std::string sentence) {
  return {topic, Fact::State::established, std::move(sentence)};
}

Fact leftOpen(std::string_view topic, std::string sentence) {
  return {topic, Fact::State::open, std::move(sentence)};
}

}  // namespace

std::string_view nameOf(Fact::State state) {
  return state == Fact::State::wrong ? "wrong" : state == Fact::State::established ? "established" : "open";
}

FactFinder::FactFinder(const LintResult& result)
    : lint_(result), floors_(result.catalog, nullptr, *result.evidence.gpus) {
  for (const Rule* rule : allRules()) {
    const auto ran =
        std::ranges::find(result.summary.rules, rule->name, [](const auto& one) { return one.first; });
    if (ran == result.summary.rules.end()) {
      switchedOff_.emplace(rule->traits.verifies, rule->name);
    } else {
      outcomes_.emplace(rule->traits.verifies, &ran->second.outcomes);
    }
  }
  for (const PageLine& line : result.catalog.contents().pageLines) pageLines_[line.run].push_back(&line);
}

std::vector<Fact> FactFinder::factsOf(const SurveyedRun& one) const {
  std::vector<Fact> facts = {ofDigests(one)};
  if (const Run* run = one.run->as<Run>()) {
    facts.push_back(ofSource(one, *run));
    if (auto code = ofCode(one, *run)) facts.push_back(std::move(*code));
    for (const auto find :
         {&FactFinder::ofInterval, &FactFinder::ofLimit, &FactFinder::ofOutputs, &FactFinder::ofSamples})
      facts.push_back((this->*find)(one, *run));
  }
  facts.push_back(ofReruns(*one.run));
  addPageFacts(one, facts);
  return facts;
}

std::optional<Fact> FactFinder::objection(std::string_view topic, const SurveyedRun& one,
                                          std::initializer_list<Verifies> what) const {
  for (const Finding* finding : one.findings) {
    const Verifies verified = traitsOf(*finding).verifies;
    // A wrong digest in a manifest that the run names puts the run in doubt too.
    if (std::ranges::count(what, verified) > 0 &&
        (finding->subject == one.run->digest || verified == Verifies::digests))
      return Fact{topic, Fact::State::wrong, fmt::format("It has {}: {}.", finding->rule, finding->message)};
  }
  for (const Verifies verified : what) {
    if (const auto off = switchedOff_.find(verified); off != switchedOff_.end())
      return leftOpen(topic, fmt::format("This was not checked, because {} is switched off.", off->second));
  }
  return {};
}

Fact FactFinder::ofDigests(const SurveyedRun& one) const {
  if (auto fault = objection("digests", one, {Verifies::digests})) return *fault;
  std::vector<std::string> found;
  std::vector<std::string> missing;
  for (size_t slot = 0; slot < one.run->references.size(); ++slot)
    (one.run->references[slot].target != nullptr ? found : missing)
        .emplace_back(slotsOf(one.run->kind)[slot].noun);
  if (passed(Verifies::digests, *one.run))
    return established("digests", fmt::format("Its {} have the digests that it states.", listOf(found)));
  return leftOpen("digests", fmt::format("Only {} of its {} digests could be checked, for lack of its {}.",
                                         found.size(), one.run->references.size(), listOf(missing)));
}

Fact FactFinder::ofSource(const SurveyedRun& one, const Run& run) const {
  if (run.source.empty())
    return leftOpen("source", "It names no public source, so its figures are its author's word.");
  if (!isRebuildable(run))
    return leftOpen(
        "source", fmt::format("It names the source {}, from which kitools cannot rebuild runs.", run.source));
  const std::string_view title = sourceNamedBy(run)->title;
  const RunSource* source = sourceOf(lint_.evidence, run);
  if (source == nullptr)
    return leftOpen("source", fmt::format("It was not compared with {}'s own timings.", title));
  if (auto fault = objection("source", one, {Verifies::source})) return *fault;
  if (!passed(Verifies::source, run))
    return leftOpen(
        "source", fmt::format("It agrees with {}, but some of its digests had to be taken on trust.", title));
  const std::string& commit = source->rebuilt.commit;
  return established("source", fmt::format("{}{} gives the same run, in every field{}.", title,
                                           commit.empty() ? "" : " at " + commit.substr(0, 8),
                                           source->rebuilt.trustsDate ? " but its date" : ""));
}

std::optional<Fact> FactFinder::ofCode(const SurveyedRun& one, const Run& run) const {
  if (sourceOf(lint_.evidence, run) == nullptr) return {};
  if (auto fault = objection("code", one, {Verifies::code})) return fault;
  if (!passed(Verifies::code, run))
    return leftOpen("code", "No history shows whether the code changed after it was timed.");
  return established("code",
                     "The source's history shows that the code which it cites is the code that was timed.");
}

Fact FactFinder::ofInterval(const SurveyedRun& one, const Run& run) const {
  if (one.placing.isDerived) {
    return leftOpen(
        "interval",
        "It states no 95% interval, so kireport worked one out from its std and its sample count.");
  }
  if (!run.timing || !run.timing->low) return leftOpen("interval", "It states no 95% interval.");
  if (auto fault = objection("interval", one, {Verifies::intervals})) return *fault;
  if (const auto lack = obstacleTo(Verifies::intervals, run))
    return leftOpen("interval", fmt::format("Its interval cannot be checked, as the run gives {}.", *lack));
  return established("interval", "Its 95% interval follows from its other figures.");
}

Fact FactFinder::ofLimit(const SurveyedRun& one, const Run& run) const {
  if (auto fault = objection("limit", one, {Verifies::bounds})) return *fault;
  if (const auto why = obstacleTo(Verifies::bounds, run); why || !passed(Verifies::bounds, run)) {
    return leftOpen("limit", fmt::format("Its time was not held to the hardware's limit{}{}.",
                                         why ? ": " : "", why.value_or("")));
  }
  const double percent = 100 * *floors_.of(run).nanoseconds / *run.primaryNs();
  return established(
      "limit", fmt::format("Its time is possible: it needs {} of the GPU's peak bandwidth or arithmetic.",
                           percent < 1 ? "under 1%" : fmt::format("{:.0f}%", percent)));
}

Fact FactFinder::ofOutputs(const SurveyedRun& one, const Run& run) const {
  const std::vector<const SignedCopy*> counting = lint_.evidence.reruns.counting(run.digest);
  const auto audited = [&](std::string_view status) {
    return std::ranges::any_of(counting,
                               [&](const SignedCopy* copy) { return copy->verification->audit == status; });
  };
  if (audited("failed"))
    return {"outputs", Fact::State::wrong, "Its code failed the audit of a trusted rerun."};
  if (auto fault = objection("outputs", one, {Verifies::outputs})) return *fault;
  if (audited("passed"))
    return established("outputs", "A trusted rerun found that its code gives the reference's outputs.");
  if (waivesOutputs(run))
    return leftOpen("outputs", "Nobody checked its outputs: its workload asks for no check.");
  if (const auto has = checkProof(run, Proof::outputs); !has)
    return leftOpen("outputs", fmt::format("It lacks {}.", has.error()));
  return leftOpen("outputs", "It says that its outputs were right, but no trusted rerun has audited them.");
}

Fact FactFinder::ofSamples(const SurveyedRun& one, const Run& run) const {
  if (!run.hasRawSamples)
    return leftOpen("samples", "It has no raw samples, so its statistics cannot be worked out again.");
  if (auto fault = objection("samples", one, {Verifies::samples})) return *fault;
  const auto& artifacts = lint_.evidence.artifacts;
  if (!artifacts || !artifacts->samplesOfRuns.contains(run.digest))
    return leftOpen("samples", "It cites raw samples that are not at hand as a JSON array.");
  return established("samples", "Its raw samples are at hand, and give its statistics.");
}

Fact FactFinder::ofReruns(const AnyRun& run) const {
  if (run.standing == Standing::unverified)
    return leftOpen("rerun", "No trusted runner has confirmed its figures by measuring again.");
  std::vector<std::string> verdicts;
  for (const SignedCopy* copy : lint_.evidence.reruns.counting(run.digest))
    verdicts.push_back(describeRerun(*copy));
  const bool holds = run.standing == Standing::reproduced || run.standing == Standing::replicated;
  return {"rerun", holds ? Fact::State::established : Fact::State::wrong,
          fmt::format("It is {}: {}.", nameOf(run.standing), listOf(verdicts))};
}

void FactFinder::addPageFacts(const SurveyedRun& one, std::vector<Fact>& facts) const {
  const auto lines = pageLines_.find(one.run->digest);
  if (lines == pageLines_.end()) return;
  if (auto fault = objection("page", one, {Verifies::claims, Verifies::keys, Verifies::digests})) {
    facts.push_back(*fault);
  } else {
    std::vector<std::string> checked;
    for (const PageLine* line : lines->second) {
      if ((!line->needsKey || passed(Verifies::keys, *one.run)) &&
          std::ranges::count(checked, line->name) == 0)
        checked.emplace_back(line->name);
    }
    if (!checked.empty())
      facts.push_back(
          established("page", fmt::format("These agree with the manifest: {}.", listOf(checked))));
  }
  facts.push_back(leftOpen(
      "page", fmt::format("No other line was checked, such as {}the rank or the tables above the manifest.",
                          one.run->key ? "" : "the comparison key, ")));
}

}  // namespace ki
