#include "report/kireport/overview_outline.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/unicode.h"
#include "base/wording.h"
#include "report/common/board_table.h"
#include "report/common/text.h"

namespace ki {
namespace {

constexpr size_t kListedRows = 20;
constexpr size_t kListedCauses = 3;

/// Adds a table whose rows after the first few are only counted, if it has any besides its header.
void addTable(Outline& outline, std::string heading, Block table) {
  const size_t count = table.rows.size() - 1;
  if (count == 0) return;
  table.rows.resize(std::min(count, kListedRows) + 1);
  for (TableRow& row : table.rows) {
    // A serving run's GPU can be a list of several, which would push the figures off the screen.
    if (constexpr size_t kWidest = 48; row[0].size() > kWidest)
      row[0] = std::string(cutToFit(row[0], kWidest)) + "…";
  }
  outline.push_back({Block::Kind::heading, std::move(heading)});
  outline.push_back(std::move(table));
  if (count > kListedRows)
    outline.push_back({Block::Kind::paragraph, fmt::format("… and {} more, which --format json lists.",
                                                           grouped(count - kListedRows))});
}

Block runTable(const SurveyedRuns& runs) {
  Block table{Block::Kind::table, "", {{"digest", "rank", "value", "standing", "run", "findings"}}, "lrrlll"};
  for (const SurveyedRun* one : runs) {
    const AnyRun& run = *one->run;
    const std::string figure = leadingFigureOf(*one);
    table.rows.push_back({run.digest.brief(), one->placing.rank == 0 ? "-" : grouped(one->placing.rank),
                          figure.empty() ? "-" : figure,
                          fmt::format("{}{}{}", describeStanding(run), run.withdrawn == nullptr ? "" : ", ",
                                      run.withdrawn == nullptr ? "" : run.withdrawn),
                          std::string(run.name.view()), fmt::format("{}", fmt::join(one->rules(), ", "))});
  }
  return table;
}

void addCauses(Outline& outline, const RuleCauses& group) {
  outline.push_back({Block::Kind::heading, fmt::format("{}: {} with {}", group.rule->name,
                                                       counted(group.findings, nameOf(group.severity)),
                                                       counted(group.causes.size(), "cause"))});
  Block fields{Block::Kind::fields};
  for (const Cause& cause : std::span(group.causes).first(std::min(group.causes.size(), kListedCauses))) {
    const Finding& first = cause.first();
    const std::string example = !first.name.empty()   ? std::string(first.name)
                                : !cause.runs.empty() ? std::string(cause.runs[0]->run->name.view())
                                                      : fmt::format("{}:{}", first.path, first.position.line);
    fields.rows.push_back(
        {fmt::format("{} ×", grouped(cause.findings.size())),
         fmt::format("{}. {}{} {}.", first.message, describeReach(cause),
                     cause.findings.size() > 1 || cause.runs.size() > 1 ? "One is" : "See", example)});
  }
  if (group.causes.size() > kListedCauses)
    fields.rows.push_back(
        {"…", fmt::format("and {}", counted(group.causes.size() - kListedCauses, "more cause"))});
  if (const std::string& help = group.causes[0].first().help; !help.empty())
    fields.rows.push_back({"help", help});
  outline.push_back(std::move(fields));
}

}  // namespace

std::string titleOf(const SurveyReport& report) {
  const std::string paths = listOf(report.request.paths, "and", 3);
  if (!report.since) return fmt::format("{} in {}", counted(report.survey.runs().size(), "run"), paths);
  return fmt::format("{} in {} since {}", counted(report.runs.size(), "new run"), paths,
                     report.request.since);
}

const SurveyedRuns& countedRuns(const SurveyReport& report) {
  return report.since ? report.runs : report.survey.runs();
}

std::string summaryOf(const SurveyReport& report) {
  Tally all;
  for (const SurveyedRun* one : countedRuns(report)) all.add(*one);
  std::string text =
      all.runs == 0 ? "" : fmt::format("Standings: {}. ", describeStandings(all.standings, all.timeOnly));
  if (const auto& since = report.since) {
    return text + fmt::format(
                      "Runs: {} added, {} removed and {} withdrawn. Findings: {} gained and {} lost. {} "
                      "changed hands.",
                      grouped(since->added.size()), grouped(since->removed.size()),
                      grouped(since->withdrawn.size()), grouped(since->gained.size()),
                      grouped(since->lost.size()), counted(since->takeovers.size(), "first place"));
  }
  const Summary& summary = report.survey.lint().summary;
  if (summary.errors + summary.warnings == 0) return text + "kilint finds nothing.";
  return text + fmt::format("kilint finds {} and {}, which bear on {}.", counted(summary.errors, "error"),
                            counted(summary.warnings, "warning"), counted(all.withFindings, "run"));
}

Block tallyTable(std::string_view heading, const std::vector<Tally>& tallies) {
  Block table{Block::Kind::table, "", {{std::string(heading), "runs"}}};
  std::vector<size_t> shown;
  for (size_t index = 0; index < kStandings.size(); ++index) {
    if (std::ranges::none_of(tallies, [&](const Tally& one) { return one.standings.at(index) > 0; }))
      continue;
    shown.push_back(index);
    table.rows[0].emplace_back(nameOf(kStandings.at(index)));
  }
  table.rows[0].emplace_back("with findings");
  for (const Proof proof : kProofs) table.rows[0].emplace_back(nameOf(proof));
  for (const Tally& tally : tallies) {
    TableRow& row = table.rows.emplace_back(TableRow{tally.label, grouped(tally.runs)});
    for (const size_t index : shown) row.push_back(grouped(tally.standings.at(index)));
    row.push_back(grouped(tally.withFindings));
    for (const size_t count : tally.proofs) row.push_back(grouped(count));
  }
  table.alignment = "l" + std::string(table.rows[0].size() - 1, 'r');
  return table;
}

std::string describeReach(const Cause& cause) {
  if (cause.runs.size() < 2) return "";
  return fmt::format("It bears on {}{}{}. ", counted(cause.runs.size(), "run"),
                     cause.shared.empty() ? "" : ", which all have ", cause.shared);
}

std::vector<TableRow> findingFields(const std::vector<RuleCauses>& groups) {
  std::vector<TableRow> rows;
  for (const RuleCauses& group : groups) {
    for (const Cause& cause : group.causes) {
      const Finding& first = cause.first();
      const std::string about =
          !cause.runs.empty() ? "" : fmt::format(" (in {}:{})", first.path, first.position.line);
      rows.push_back(
          {std::string(nameOf(group.severity)), fmt::format("{}{}: {}", first.rule, about, first.message)});
    }
  }
  return rows;
}

Outline sinceOutline(const Since& since) {
  Outline outline;
  addTable(outline, "Removed", runTable(since.removed));
  addTable(outline, "Withdrawn", runTable(since.withdrawn));
  Block takeovers{Block::Kind::table, "", {{"cohort", "was", "by", "is", "by"}}, "lrlrl"};
  for (const auto& [before, after] : since.takeovers) {
    const Ranked& then = before->ranking.front();
    const Ranked& now = after->ranking.front();
    takeovers.rows.push_back({after->key.brief(), formatValue(then), std::string(then.run->name.view()),
                              formatValue(now), std::string(now.run->name.view())});
  }
  addTable(outline, "First places that changed hands", std::move(takeovers));
  Block lost{Block::Kind::table, "", {{"rule", "findings"}}, "lr"};
  for (const RuleCauses& group : groupByCause(since.lost, {}))
    lost.rows.push_back({std::string(group.rule->name), grouped(group.findings)});
  addTable(outline, "Findings that are gone", std::move(lost));
  return outline;
}

Outline boardsOutline(const std::vector<Board>& boards) {
  Outline outline;
  for (const Board& board : boards) {
    outline.push_back({Block::Kind::heading, board.title()});
    outline.push_back({Block::Kind::paragraph, describeBoard(board)});
    outline.push_back({Block::Kind::table, "", rankingRows(board), std::string(kRankingAlignment)});
    if (!board.unranked.empty())
      outline.push_back({Block::Kind::table, "", unrankedRows(board), std::string(kUnrankedAlignment)});
  }
  return outline;
}

Outline overviewOutline(const SurveyReport& report) {
  Outline outline = {{Block::Kind::title, titleOf(report)}, {Block::Kind::paragraph, summaryOf(report)}};
  if (report.runs.size() <= kListedRows)
    addTable(outline, report.since ? "Added" : "Runs", runTable(report.runs));
  addTable(outline, "By source", tallyTable("source", tallyBy(report.runs, originOf)));
  addTable(outline, "By GPU", tallyTable("GPU", tallyBy(report.runs, gpuOf)));
  if (!report.runs.empty()) outline.push_back({Block::Kind::paragraph, std::string(kEvidenceLegend)});
  if (report.since) std::ranges::move(sinceOutline(*report.since), std::back_inserter(outline));
  for (const RuleCauses& group : report.causes) addCauses(outline, group);
  if (!report.runs.empty()) {
    outline.insert(
        outline.end(),
        {{Block::Kind::heading, "More"},
         {Block::Kind::paragraph,
          "--run NAME shows one run, and --format html makes a page of them all that can be searched."}});
  }
  return outline;
}

}  // namespace ki
