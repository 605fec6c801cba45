#include "survey/report.h"

#include "base/error.h"
#include "catalog/run_lookup.h"

namespace ki {
namespace {

const SurveyedRun* singleRunOf(const ReportRequest& request, const Survey& survey) {
  if (request.run.empty()) {
    const SurveyedRuns& all = survey.runs();
    return all.size() == 1 && request.since.empty() ? all[0] : nullptr;
  }
  const AnyRun& run = RunLookup(survey.lint().catalog).require(request.run);
  if (const SurveyedRun* found = survey.find(run.digest)) return found;
  throw Error("the run {} is in {}, which was not checked; name that file among the paths", run.name,
              survey.lint().catalog.files()[run.origin.file].input.name);
}

}  // namespace

SurveyReport::SurveyReport(ReportRequest asked, const Survey& records, const Survey* before)
    : request(std::move(asked)),
      survey(records),
      single(singleRunOf(request, survey)),
      runs(single != nullptr ? SurveyedRuns{single} : survey.runs()),
      facts(survey.lint()),
      elsewhere(survey.lint(), single == nullptr ? nullptr : single->run) {
  std::vector<const Finding*> findings;
  if (before != nullptr) {
    findings = since.emplace(*before, survey).gained;
  } else if (!request.run.empty() && single != nullptr) {
    findings = single->findings;
  } else {
    for (const Finding& finding : survey.lint().findings) findings.push_back(&finding);
  }
  causes = groupByCause(findings, runs);
  if (since) runs = since->added;
  const LintResult& lint = survey.lint();
  if (lint.evidence.reruns.copies().empty()) return;
  boards = boardsOf(lint.catalog.all<Run>(), lint.catalog, lint.evidence.reruns, *lint.evidence.gpus);
  std::erase_if(boards, [](const Board& board) { return board.ranking.empty(); });
}

}  // namespace ki
