#include "report/kireport/page_data.h"

#include <set>
#include <unordered_set>

#include "analysis/cards.h"
#include "analysis/code.h"
#include "base/version.h"
#include "base/wording.h"
#include "document/json_writer.h"
#include "identity/sha256.h"
#include "report/common/board_table.h"
#include "report/kireport/overview_outline.h"
#include "report/kireport/run_outline.h"
#include "survey/trust.h"

namespace ki {
namespace {

/// A part of an address, which stays the same from one report to the next.
std::string addressOf(const Digest& digest) {
  return digest.brief().substr(Digest::kPrefix.size());
}

std::string startOf(const SurveyReport& report) {
  if (report.request.run.empty() && !report.since && !report.boards.empty()) return "boards";
  return report.single != nullptr ? "run/" + report.single->run->digest.text() : "overview";
}

/// What people may call a run by, besides the names that the page shows.
std::string keywordsOf(const AnyRun& any, const Projects& projects) {
  const Run* run = any.as<Run>();
  if (run == nullptr) return "serving";
  std::set<std::string_view> words;
  if (run->implementation() != nullptr) words.insert(run->implementation()->interface);
  if (const Workload* workload = run->workload()) {
    for (const Workload::Tensor& tensor : workload->tensors) words.insert(canonicalDtype(tensor.dtype));
    if (const Operation* operation = workload->operation()) {
      words.insert({operation->name, operation->family});
      for (const Operation::Argument& input : operation->inputs) {
        if (!input.shape.empty()) words.insert(canonicalDtype(input.dtype));
      }
    }
  }
  std::string text = projects.of(*run);
  for (const std::string_view word : words) text.append(" ").append(word);
  return text;
}

/// Most texts recur in thousands of runs, so each is written once, and stands elsewhere as its index.
class PageData {
 public:
  explicit PageData(const SurveyReport& report)
      : report_(report),
        runs_(report.survey.runs()),
        cards_(*report.survey.lint().evidence.gpus),
        projects_(report.survey.lint().catalog) {
    for (const SurveyedRun* one : runs_) runIndexes_.emplace(one->run, runIndexes_.size());
  }

  std::string render() {
    out_.beginObject().field("version", version()).field("title", printable(titleOf(report_)));
    out_.field("summary", summaryOf(report_)).field("start", startOf(report_));
    out_.field("legend", kEvidenceLegend).field("elsewhereHeading", kElsewhereHeading);
    out_.beginArray("factHeadings");
    for (const Fact::State state : kFactStates) out_.string(headingOf(state));
    writeRows(out_.end().key("bySource"), tallyTable("source", tallyBy(countedRuns(report_), originOf)).rows);
    const auto card = [&](const AnyRun& run) { return cardOf(run); };
    writeRows(out_.key("byGpu"), tallyTable("GPU", tallyBy(countedRuns(report_), card)).rows);
    writeSince();
    writeBoards();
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

  /// One name for each model of card, however its runs spell it.
  std::string cardOf(const AnyRun& run) {
    if (const auto* serving = run.as<ServingRun>()) return cards_.named(serving->accelerator).name;
    const Environment* environment = run.as<Run>()->environment();
    return environment == nullptr ? gpuOf(run) : cards_.of(*environment).name;
  }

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
        out_.string(addressOf(sha256(fmt::format("{} {}", first.rule, first.message))));
        index(cause.findings.size());
        index(
            std::ranges::count_if(cause.findings, [&](const Finding* one) { return gained.contains(one); }));
        writeIndexes(cause.runs);
        out_.end();
      }
    }
    out_.end();
  }

  /// The start of a run's array, which is all that a row or a plot needs.
  void writeEntry(const SurveyedRun& one) {
    const AnyRun& run = *one.run;
    const Placing& placing = one.placing;
    const Measurement* served =
        run.kind == Kind::run || run.measurements.empty() ? nullptr : run.measurements.data();
    const std::string_view unit = served != nullptr ? served->unit.view() : placing.unit;
    const Figure value = served != nullptr        ? served->value
                         : placing.run != nullptr ? placing.value
                                                  : Figure();
    const bool isOfRate = served != nullptr ? isRate(served->metric, unit) : placing.isRate;
    const std::optional<double> nanoseconds = nanosecondsPer(unit);
    text(run.name);
    text(nameOf(run.standing));
    text(faultOf(run));
    text(leadingFigureOf(one));
    text(nanoseconds ? "ns" : unit);
    index(placing.rank);
    for (const Figure figure : {value, placing.low, placing.high})
      out_.number(*figure * nanoseconds.value_or(1));
    index((placing.isDerived ? 1 : 0) + (isOfRate ? 2 : 0) + (run.isTimeOnly ? 4 : 0) +
          (run.kind == Kind::run ? 0 : 8));
  }

  /// A run of a catalog has no view of its own, and so no index.
  void writeMember(const Run& run, size_t rank) {
    if (run.linted) {
      index(runIndexes_.at(&run));
      return;
    }
    SurveyedRun one{&run};
    if (const auto primary = run.primary())
      one.placing = placingOf({&run, primary->value, rank, run.measuresRate()});
    out_.beginArray();
    writeEntry(one);
    out_.end();
  }

  void writeCohorts() {
    out_.beginArray("cohorts");
    for (const Cohort& cohort : report_.survey.cohorts()) {
      const Run& best = *cohort.ranking.front().run;
      out_.beginArray().string(cohort.key.text());
      text(best.workload()->name);
      text(cardOf(best)).beginArray();
      for (const Ranked& ranked : cohort.ranking) writeMember(*ranked.run, ranked.rank);
      out_.end().end();
    }
    out_.end();
  }

  void writeBoardRows(std::string_view key, const std::vector<BoardRow>& rows) {
    out_.beginArray(key);
    for (const BoardRow& row : rows) {
      out_.beginObject().key("isReference").boolean(row.isReference).key("run");
      writeMember(*row.run, 0);
      out_.beginArray("copies");
      for (const Run* run : row.runs) writeMember(*run, 0);
      out_.end().key("project");
      text(row.project).beginArray("notes");
      for (const std::string& note : row.rank > 0 ? row.caveats : std::vector{row.reason}) text(note);
      out_.end();
      if (row.rank > 0) {
        out_.field("rank", row.rank)
            .field("value", row.measuredNs())
            .field("shown", formatTime(row.measuredNs()));
        out_.field("speedup", row.speedup).field("factor", row.speedup ? formatFactor(*row.speedup) : "");
      }
      out_.end();
    }
    out_.end();
  }

  void writeBoards() {
    out_.beginArray("boards");
    for (const Board& board : report_.boards) {
      out_.beginObject().field("key", addressOf(board.key)).field("title", printable(board.title()));
      out_.field("gpu", printable(board.gpu)).field("about", printable(describeBoard(board)));
      writeBoardRows("ranking", board.ranking);
      writeBoardRows("unranked", board.unranked);
      int64_t newest = INT64_MIN;
      for (const BoardRow& row : board.ranking) newest = std::max(newest, row.newest().observedAt);
      out_.field("newestAt", static_cast<double>(newest)).beginArray("steps");
      for (const RecordStep& step : recordOverTime(board)) {
        out_.beginObject()
            .field("at", static_cast<double>(step.cause->observedAt))
            .field("value", step.nanoseconds);
        out_.field("shown", formatTime(step.nanoseconds)).key("holder");
        index(step.holder - board.ranking.data()).end();
      }
      out_.end().end();
    }
    out_.end();
  }

  /// The reruns that count, in the form of entries.
  void writeMeasured(const SurveyedRun& one) {
    out_.beginArray();
    for (const SignedCopy* copy : report_.survey.lint().evidence.reruns.counting(one.run->digest)) {
      const VerificationRecord& rerun = *copy->verification;
      if (!rerun.measuredNs || !nanosecondsPer(one.placing.unit)) continue;
      out_.beginArray();
      text("rerun by " + copy->signer->principals);
      text(rerun.verdict);
      text("");
      text(formatTime(*rerun.measuredNs));
      text("ns");
      index(0).number(rerun.measuredNs).number(rerun.lowNs).number(rerun.highNs).count(0).end();
    }
    out_.end();
  }

  void writeRun(const SurveyedRun& one) {
    constexpr std::array<std::string_view, 4> kTones = {"error", "warning", "", "sound"};
    const AnyRun& run = *one.run;
    const Reference& workload =
        run.references[run.kind == Kind::run ? size_t{Run::kWorkload} : size_t{ServingRun::kWorkload}];
    const Record* model = run.kind == Kind::run ? nullptr : run.references[ServingRun::kModel].target;
    out_.beginArray();
    writeEntry(one);
    out_.string(run.digest.text());
    text(originOf(run));
    text(cardOf(run));
    text(fmt::format("{}{}", workload.target == nullptr ? "not loaded" : workload.target->name.view(),
                     model == nullptr ? "" : fmt::format(" of {}", model->name)));
    text(run.observedAtText.view().substr(0, 10));
    text(keywordsOf(run, projects_));
    one.cohort == nullptr ? out_.null() : index(one.cohort - report_.survey.cohorts().data());
    const Trust trust = trustIn(one);
    text(kTones.at(static_cast<size_t>(trust.level)));
    text(trust.sentence);
    writeRows(out_, describeRun(report_, one));
    out_.beginArray();
    for (const Fact& fact : report_.facts.factsOf(one)) {
      out_.beginArray();
      index(static_cast<size_t>(fact.state));
      text(fact.topic);
      text(fact.sentence).end();
    }
    writeRows(out_.end(), rerunRows(report_, run));
    writeMeasured(one);
    writeRows(out_, elsewhereRows(report_, run));
    const NextStep next = nextStepFor(report_, run);
    text(next.advice);
    text(next.command).end();
  }

  const SurveyReport& report_;
  SurveyedRuns runs_;
  Cards cards_;
  Projects projects_;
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
