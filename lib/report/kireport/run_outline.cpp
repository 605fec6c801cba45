#include "report/kireport/run_outline.h"

#include <algorithm>

#include "base/shell.h"
#include "base/strings.h"
#include "base/wording.h"
#include "report/kireport/overview_outline.h"
#include "rules/source/evidence.h"

namespace ki {
namespace {

/// The tool with the user's own paths and the run. `source` stands in where no --source was given.
std::string commandFor(std::string_view tool, const ReportRequest& request, const AnyRun& run,
                       std::string_view source) {
  std::string command(tool);
  for (const std::string& path : request.paths) command += " " + shellWord(path);
  for (const std::string& path : request.catalog) command += " --catalog " + shellWord(path);
  for (const std::string& path : request.sources) command += " --source " + shellWord(path);
  if (request.sources.empty() && !source.empty()) command += fmt::format(" --source {}", source);
  return fmt::format("{} --run {}", command, run.digest.brief());
}

std::string describeValue(const Placing& placing) {
  const Run::Primary primary = *placing.run->primary();
  const Figure samples = placing.run->sampleCount();
  return fmt::format("{}{}, the {} {}{}{}", formatValue(placing),
                     placing.low ? " ± " + formatValue((*placing.high - *placing.low) / 2, placing.unit) : "",
                     primary.statistic, primary.metric,
                     samples ? fmt::format(" of {} samples", grouped(*samples)) : "",
                     placing.isDerived ? "; kireport worked the interval out" : "");
}

std::string describeRank(const SurveyedRun& one) {
  if (one.run->kind == Kind::servingRun && one.run->withdrawn == nullptr)
    return "none: serving runs have no single rank";
  if (const auto eligible = eligibility(*one.run); !eligible) return "none: it " + eligible.error();
  if (one.cohort == nullptr) return "none: its workload is not loaded, so its cohort is unknown";
  if (one.cohort->ranking.size() == 1) return "1, but no other run of its cohort is loaded";
  return fmt::format("{} among the {} loaded runs of its cohort", one.placing.rank,
                     one.cohort->ranking.size());
}

void addSection(Outline& outline, std::string_view heading, Block body) {
  if (body.rows.empty()) return;
  outline.push_back({Block::Kind::heading, std::string(heading)});
  outline.push_back(std::move(body));
}

}  // namespace

std::vector<TableRow> describeRun(const SurveyReport& report, const SurveyedRun& one) {
  const AnyRun& run = *one.run;
  const auto nameAt = [&](size_t slot) {
    const Reference& reference = run.references[slot];
    return reference.target != nullptr ? std::string(reference.target->name.view())
                                       : reference.digest.brief() + ", which is not loaded";
  };
  const Run* timed = run.as<Run>();
  std::vector<TableRow> rows;
  if (one.placing.run != nullptr) rows.push_back({"value", describeValue(one.placing)});
  for (const Measurement& figure : timed == nullptr ? run.measurements : std::span<const Measurement>()) {
    rows.push_back({"figure", fmt::format("{}, the {} {}", formatValue(figure.value, figure.unit),
                                          figure.statistic, figure.metric)});
  }
  rows.push_back({timed != nullptr ? "code" : "model", nameAt(0)});
  rows.push_back(
      {"workload", nameAt(timed != nullptr ? size_t{Run::kWorkload} : size_t{ServingRun::kWorkload})});
  rows.push_back(
      {"measured",
       fmt::format("on {}{}, {:.10}", gpuOf(run),
                   timed != nullptr && !timed->host.empty() ? fmt::format(" (host {})", timed->host) : "",
                   run.observedAtText.view())});

  if (const LintResult& lint = report.survey.lint(); lint.summary.files > 1) {
    const std::string& file = lint.catalog.files()[run.origin.file].input.name;
    rows.push_back({"file", report.request.names ? report.request.names->of(file) : file});
  }
  rows.push_back({"rank", describeRank(one)});
  rows.push_back({"standing", describeStanding(run)});
  return rows;
}

std::vector<TableRow> rerunRows(const SurveyReport& report, const AnyRun& run) {
  const Reruns& reruns = report.survey.lint().evidence.reruns;
  const std::vector<const SignedCopy*> counting = reruns.counting(run.digest);
  std::vector<TableRow> rows;
  for (const SignedCopy* copy : reruns.of(run.digest)) {
    if (rows.empty()) rows.push_back({"date", "signer", "verdict", "measured", "audit", "counts"});
    const VerificationRecord& one = *copy->verification;
    const OrObstacle<> firm = copy->signer == nullptr ? obstacle("is not trusted") : checkFirm(one);
    rows.push_back(
        {std::string(one.observedAtText.view().substr(0, 10)),
         copy->signer == nullptr ? "-" : copy->signer->principals,
         fmt::format("{}{}", one.verdict, one.reason.empty() ? "" : fmt::format(" ({})", one.reason)),
         one.measuredNs ? formatTime(*one.measuredNs) : "-", std::string(one.audit.view()),
         std::ranges::count(counting, copy) > 0 ? "yes"
         : firm                                 ? "no: its signer has a newer one"
                                                : "no: it " + firm.error()});
  }
  return rows;
}

std::vector<TableRow> elsewhereRows(const SurveyReport& report, const AnyRun& run) {
  std::vector<TableRow> rows;
  for (const Ranked& other : report.elsewhere.of(run)) {
    const bool isSame =
        other.run->references[Run::kImplementation].digest == run.references[Run::kImplementation].digest;
    rows.push_back({formatValue(other),
                    fmt::format("on {}, {}", gpuOf(*other.run),
                                isSame ? "by the same code" : fmt::format("in {}", other.run->name))});
  }
  return rows;
}

NextStep nextStepFor(const SurveyReport& report, const AnyRun& run) {
  const Run* timed = run.as<Run>();
  const ReportRequest& request = report.request;
  if (timed != nullptr && isRebuildable(*timed) && request.sources.empty()) {
    const std::string_view title = sourceNamedBy(*timed)->title;
    return {fmt::format("Compare it with a clone of {}:", title),
            commandFor("kireport", request, run, title)};
  }
  if (std::ranges::count(run.references, nullptr, &Reference::target) > 0) {
    return {"Load the manifests that it names, such as from the registry's export:",
            commandFor("kireport", request, run, "") + " --catalog FILE"};
  }
  if (timed == nullptr) return {"kitools cannot measure a serving run again."};
  if (!timed->implementation()->hasSource)
    return {"It does not say which code was timed, so it cannot be rerun."};
  if (stalenessOf(report.survey.lint().evidence, *timed) == Staleness::stale)
    return {"The code that it cites was never timed, so only a new record can establish more."};
  return {fmt::format("Measure it again on the same card, {}. kiverify runs its code, or says why it cannot:",
                      gpuOf(run)),
          commandFor("kiverify", request, run, "DIR") + " --rerun --out reruns"};
}

std::string_view headingOf(Fact::State state) {
  return state == Fact::State::wrong         ? "Found wrong"
         : state == Fact::State::established ? "Established"
                                             : "Not established";
}

Outline runOutline(const SurveyReport& report, const SurveyedRun& one) {
  const AnyRun& run = *one.run;
  Outline outline = {{Block::Kind::title, fmt::format("{} ({})", run.name, run.digest.brief())},
                     {Block::Kind::fields, "", describeRun(report, one)}};
  if (report.causes.empty()) outline.back().rows.push_back({"findings", "none"});
  addSection(outline, "Findings", {Block::Kind::fields, "", findingFields(report.causes)});
  addSection(outline, "Reruns", {Block::Kind::table, "", rerunRows(report, run), "lllrll"});
  const std::vector<Fact> facts = report.facts.factsOf(one);
  for (const Fact::State state : kFactStates) {
    Block fields{Block::Kind::fields};
    for (const Fact& fact : facts) {
      if (fact.state == state) fields.rows.push_back({std::string(fact.topic), fact.sentence});
    }
    addSection(outline, headingOf(state), std::move(fields));
  }
  addSection(outline, kElsewhereHeading, {Block::Kind::fields, "", elsewhereRows(report, run)});
  const NextStep next = nextStepFor(report, run);
  outline.insert(outline.end(),
                 {{Block::Kind::heading, "To establish more"}, {Block::Kind::paragraph, next.advice}});
  if (!next.command.empty()) outline.push_back({Block::Kind::command, next.command});
  return outline;
}

}  // namespace ki
