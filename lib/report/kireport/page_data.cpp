#include "report/kireport/page_data.h"

#include "base/version.h"
#include "base/wording.h"
#include "document/json_writer.h"
#include "report/kireport/overview_outline.h"
#include "report/kireport/run_outline.h"

namespace ki {
namespace {

/// Most texts recur in thousands of runs, so each is written once, and stands elsewhere as its index.
class PageData {
 public:
  explicit PageData(const SurveyReport& report) : report_(report), runs_(report.survey.runs()) {
    for (const SurveyedRun* one : runs_) runIndexes_.emplace(one->run, runIndexes_.size());
  }

  std::string render() {
    out_.beginObject().field("version", version()).field("title", printable(titleOf(report_)));
    out_.field("summary", report_.single != nullptr ? "" : summaryOf(report_));
    out_.field("start", report_.single != nullptr ? "run/" + report_.single->run->digest.text() : "overview");
    out_.field("legend", kEvidenceLegend).field("elsewhereHeading", kElsewhereHeading);
    out_.beginArray("factHeadings");
    for (const Fact::State state : kFactStates) out_.string(headingOf(state));
    writeRows(out_.end().key("bySource"), tallyTable("source", tallyBy(report_.runs, originOf)).rows);
    writeRows(out_.key("byGpu"), tallyTable("GPU", tallyBy(report_.runs, gpuOf)).rows);
    writeSince();
    writeCauses();
    writeCohorts();
    out_.beginArray("runs");
    for (const SurveyedRun* one : runs_) writeRun(*one);
    out_.end().beginArray("texts");
    for (const std::string* text : texts_) out_.string(printable(*text));
    return out_.finish();
  }

 private:
  JsonWriter& text(std::string_view words) {
    const auto [entry, isNew] = textIndexes_.try_emplace(std::string(words), texts_.size());
    if (isNew) texts_.push_back(&entry->first);
    return index(entry->second);
  }

  JsonWriter& index(size_t value) { return out_.raw(fmt::format_int(value).c_str()); }

  void writeRows(JsonWriter& out, const std::vector<TableRow>& rows) {
    out.beginArray();
    for (const TableRow& row : rows) {
      out.beginArray();
      for (const std::string& cell : row) text(cell);
      out.end();
    }
    out.end();
  }

  void writeIndexes(const SurveyedRuns& runs) {
    out_.beginArray();
    for (const SurveyedRun* one : runs) index(runIndexes_.at(one->run));
    out_.end();
  }

  void writeSince() {
    if (!report_.since) return;
    out_.key("added");
    writeIndexes(report_.runs);
    out_.beginArray("since");
    for (const Block& block : sinceOutline(*report_.since)) {
      out_.beginObject().key("isHeading").boolean(block.kind == Block::Kind::heading);
      writeRows(out_.field("text", block.text).key("rows"), block.rows);
      out_.end();
    }
    out_.end();
  }

  /// Every run's view needs its findings, so these are all of them, whatever the report is about.
  void writeCauses() {
    std::vector<const Finding*> findings;
    for (const Finding& finding : report_.survey.lint().findings) findings.push_back(&finding);
    std::unordered_set<const Finding*> gained;
    if (report_.since) gained.insert(report_.since->gained.begin(), report_.since->gained.end());
    out_.beginArray("causes");
    for (const RuleCauses& group : groupByCause(findings, runs_)) {
      for (const Cause& cause : group.causes) {
        const Finding& first = cause.first();
        out_.beginArray();
        for (const std::string_view field : {group.rule->name, nameOf(group.severity), group.rule->summary})
          text(field);
        text(first.message);
        text(first.help);
        text(describeReach(cause));
        text(fmt::format("{}:{}", first.path, first.position.line));
        index(cause.findings.size());
        index(
            std::ranges::count_if(cause.findings, [&](const Finding* one) { return gained.contains(one); }));
        writeIndexes(cause.runs);
        out_.end();
      }
    }
    out_.end();
  }

  void writeFigures(const Placing& placing) {
    text(placing.run == nullptr ? "" : formatValue(placing));
    index(placing.rank).number(placing.run == nullptr ? Figure() : placing.value);
    out_.number(placing.low).number(placing.high);
  }

  void writeCohorts() {
    out_.beginArray("cohorts");
    for (const Cohort& cohort : report_.survey.cohorts()) {
      const Run& best = *cohort.ranking.front().run;
      out_.beginArray().string(cohort.key.text());
      text(best.workload()->name);
      text(gpuOf(best)).beginArray();
      for (const Ranked& ranked : cohort.ranking) {
        // A run of a catalog has no view of its own.
        if (ranked.run->linted) {
          index(runIndexes_.at(ranked.run));
          continue;
        }
        out_.beginArray();
        text(ranked.run->name);
        text(nameOf(ranked.run->standing));
        writeFigures(placingOf(ranked));
        out_.end();
      }
      out_.end().end();
    }
    out_.end();
  }

  void writeRun(const SurveyedRun& one) {
    const AnyRun& run = *one.run;
    out_.beginArray();
    text(run.name);
    text(nameOf(run.standing));
    writeFigures(one.placing);
    out_.string(run.digest.text());
    text(originOf(run));
    text(gpuOf(run));
    one.cohort == nullptr ? out_.null() : index(one.cohort - report_.survey.cohorts().data());
    writeRows(out_, describeRun(report_, one));
    out_.beginArray();
    for (const Fact& fact : report_.facts.factsOf(one)) {
      out_.beginArray();
      index(static_cast<size_t>(fact.state));
      text(fact.topic);
      text(fact.sentence).end();
    }
    writeRows(out_.end(), rerunRows(report_, run));
    out_.beginArray();
    for (const SignedCopy* copy : report_.survey.lint().evidence.reruns.counting(run.digest)) {
      const VerificationRecord& rerun = *copy->verification;
      if (!rerun.measuredNs || one.placing.unit != "ns") continue;
      out_.beginArray();
      text("rerun by " + copy->signer->principals);
      text(rerun.verdict);
      text(formatTime(*rerun.measuredNs));
      index(0).number(rerun.measuredNs).number(rerun.lowNs).number(rerun.highNs).end();
    }
    writeRows(out_.end(), elsewhereRows(report_, run));
    const NextStep next = nextStepFor(report_, run);
    text(next.advice);
    text(next.command).end();
  }

  const SurveyReport& report_;
  SurveyedRuns runs_;
  std::unordered_map<const AnyRun*, size_t> runIndexes_;
  std::unordered_map<std::string, size_t> textIndexes_;
  std::vector<const std::string*> texts_;
  JsonWriter out_;
};

}  // namespace

std::string renderPageData(const SurveyReport& report) {
  return PageData(report).render();
}

}  // namespace ki
