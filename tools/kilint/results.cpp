#include "kilint/results.h"

#include <fcntl.h>

#include "base/error.h"
#include "common/console.h"
#include "report/change.h"
#include "report/github.h"
#include "report/junit.h"
#include "report/lint_json.h"
#include "report/sarif.h"
#include "report/text.h"

namespace ki {
namespace {

const Change* changeOf(const GateResult& result) {
  return result.change ? &*result.change : nullptr;
}

std::string closingText(const Flags& flags, const GateResult& result, const Palette& palette) {
  return (flags.statistics ? renderStatistics(result.lint.summary) : "") +
         (result.change ? renderChange(*result.change, flags.showAll) : "") +
         renderSummary(result.lint.summary, palette);
}

std::string renderResults(const CommandLine& command, const Flags& flags, const GateResult& result) {
  const std::vector<Finding>& findings = result.lint.findings;
  const Summary& summary = result.lint.summary;
  const std::string& format = command.format();
  if (format == "text") {
    const Palette palette = command.palette(flags.output.empty() ? 1 : -1);
    return renderFindings(findings, palette, flags.showAll) + closingText(flags, result, palette);
  }
  if (format == "json") return renderLintJson(findings, summary, changeOf(result));
  if (format == "junit") return renderJunit(findings, summary, flags.strict);
  const std::string root = findRepositoryRoot().value_or("");
  if (format == "sarif") return renderSarif(findings, root);
  return renderAnnotations(findings, root) + closingText(flags, result, Palette());
}

void appendStepSummary(const GateResult& result) {
  const auto path = environmentVariable("GITHUB_STEP_SUMMARY");
  if (!path) return;
  const File file(::open(path->c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666), *path);
  if (file.descriptor() < 0) throw systemError("write the step summary", *path);
  writeAll(file.descriptor(), renderStepSummary(result.lint.findings, result.lint.summary, changeOf(result)),
           *path);
}

}  // namespace

void writeResults(const Flags& flags, std::string_view text) {
  flags.output.empty() ? writeOutput(text) : writeFileAtomically(flags.output, text);
}

void reportResults(const CommandLine& command, const Flags& flags, const GateResult& result,
                   const std::string& preface) {
  const bool isText = command.format() == "text";
  if (!isText) writeDiagnostics(preface);
  writeResults(flags, (isText ? preface : "") + renderResults(command, flags, result));
  if (command.format() == "github") appendStepSummary(result);
}

}  // namespace ki
