// libFuzzer's entry point for every parser of kitools. KITOOLS_FUZZ_TARGET chooses one.

#include <cstdio>
#include <cstdlib>
#include <map>

#include "analysis/expression.h"
#include "base/error.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "document/json.h"
#include "identity/signers.h"
#include "lint/lint.h"
#include "report/common/text.h"
#include "report/kilint/formats.h"
#include "rerun/measure/session.h"
#include "schema/duration.h"
#include "schema/instant.h"
#include "schema/url.h"
#include "sources/flashinfer/dataset.h"
#include "sources/gbench/reader.h"
#include "sources/kernelbench/module.h"
#include "sources/kernelbench/timings.h"
#include "sources/liger/import.h"
#include "sources/nvbench/reader.h"
#include "sources/pytest/reader.h"
#include "sources/samples/reader.h"
#include "sources/triton/reader.h"
#include "support/fixing.h"

namespace ki {
namespace {

void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "broken: %s\n", what);
  std::abort();
}

bool parses(std::string_view text, Extension extension) {
  takePrefix(text, kUtf8Bom);
  Tree tree;
  return !parseText(text, extension, tree).failure;
}

/// Reading, the forms, every rule, positions and two reports.
void lintAs(const char* name, std::string_view text) {
  const LintResult result = lint({{{Input::fromText(name, std::string(text))}}});
  require(result.summary.manifests + result.summary.otherRows + result.summary.errors +
                  result.catalog.contents().events.size() >
              0,
          "an input gave neither a record nor an error");
  renderFindings(result.findings, Palette());
  require(parses(renderLintJson({result}), Extension::json), "the report is not JSON");
}

void fixTwice(std::string_view text) {
  const std::string once = test::fixText("a.yaml", std::string(text));
  require(once == text || parses(once, Extension::yaml), "a fixed file does not parse");
  require(test::fixText("a.yaml", once) == once, "a second fix changed the file");
}

void readScalars(std::string_view text) {
  parseDuration(text);
  parseInstant(text);
  checkUrl(text);
  Expression(text).compute(
      [](std::string_view axis) { return std::optional(static_cast<int64_t>(axis.size()) - 2); });
}

/// Every request gets the text as its answer.
void readReply(std::string_view text) {
  struct Echo : Launcher, Worker {
    explicit Echo(std::string_view text) : answer(text) {}
    Expected<std::unique_ptr<Worker>> start(const Launch& /*launch*/) override {
      return std::make_unique<Echo>(answer);
    }
    Expected<std::string> ask(std::string_view /*request*/) override { return std::string(answer); }
    Expected<std::string> finish() override { return ""; }
    std::string_view answer;
  } echo(text);
  static const Launch launch;
  Session session(echo, launch);
  session.describe(0);
  session.draw({});
  session.load({});
  session.look();
  session.state();
  session.call({});
}

void readSignature(std::string_view text) {
  if (const auto signature = SshSignature::decode(text)) signature->fits("a verification");
}

void readSigners(std::string_view text) try {
  const Signers signers("signers", text);
  signers.notes();
  require(!signers.lineAllowing(SshKey(), 0), "a key that is none is allowed");
} catch (const Error& error) {
  require(std::string_view(error.what()).starts_with("signers:"), "an error does not name its line");
}

/// A definition, a solution, and traces, with a form feed between them.
void readDataset(std::string_view text) {
  std::vector<std::string_view> parts = split(text, '\f');
  parts.resize(3);
  Collector collector;
  flashinfer::Dataset dataset(std::string(40, 'a'), collector);
  dataset.addDefinition("definition", parts[0]);
  dataset.addSolution("solution", parts[1]);
  dataset.addTraces("traces", parts[2]);
}

using Target = void (*)(std::string_view);

Target chosenTarget() {
  const std::map<std::string, Target> targets = {
      {"json", [](std::string_view text) { lintAs("a.json", text); }},
      {"yaml", [](std::string_view text) { lintAs("a.yaml", text); }},
      {"lines", [](std::string_view text) { lintAs("a.jsonl", text); }},
      {"page", [](std::string_view text) { lintAs("a.txt", text); }},
      {"scalars", readScalars},
      {"python", [](std::string_view text) { kernelbench::readModule(text); }},
      {"timings", [](std::string_view text) { kernelbench::readTimingFile(text); }},
      {"reply", readReply},
      {"fix", fixTwice},
      {"signature", readSignature},
      {"signers", readSigners},
      {"nvbench", [](std::string_view text) { nvbench::readResults(text, {.path = "a.json"}); }},
      {"gbench", [](std::string_view text) { gbench::readResults(text, {}); }},
      {"pytest", [](std::string_view text) { pytest::readResults(text, {}); }},
      {"triton",
       [](std::string_view text) {
         triton::readReport(text, {.flags = {{{"--unit", "ms"}}}});
       }},
      {"samples",
       [](std::string_view text) {
         samples::readList(text, {.flags = {{{"--unit", "ms"}}}});
       }},
      {"liger", [](std::string_view text) { liger::importCsv(text, "a.csv"); }},
      {"flashinfer", readDataset},
  };
  const auto found = targets.find(environmentVariable("KITOOLS_FUZZ_TARGET").value_or(""));
  require(found != targets.end(), "KITOOLS_FUZZ_TARGET names no target");
  return found->second;
}

}  // namespace
}  // namespace ki

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const ki::Target kTarget = ki::chosenTarget();
  kTarget({reinterpret_cast<const char*>(data), size});
  return 0;
}
