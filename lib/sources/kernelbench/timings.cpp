#include "sources/kernelbench/timings.h"

#include <fmt/format.h>

#include <cmath>

#include "base/number.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "base/wording.h"
#include "document/json.h"
#include "document/locate.h"
#include "document/parse.h"

namespace ki::kernelbench {
namespace {

std::string fieldFault(Node entry, std::string_view key, std::string_view wanted) {
  if (!entry[key]) return fmt::format("it has no \"{}\"", key);
  return fmt::format("its \"{}\" is {}, not {}", key, describe(entry[key]), wanted);
}

/// Fills in `timing`, or says why not.
std::string readTiming(Node entry, Timing& timing) {
  if (entry.isNull())
    return "its entry is null, which is how KernelBench records a problem that failed to run";
  if (!entry.isObject()) return fmt::format("its entry is {}, not an object", describe(entry));
  for (const auto& [key, figure] : {std::pair{"mean", &timing.mean},
                                    {"std", &timing.deviation},
                                    {"min", &timing.minimum},
                                    {"max", &timing.maximum}}) {
    *figure = entry[key].figure().orElse(-1);
    if (*figure < 0 || !isSafeInteger(toNanoseconds(*figure))) {
      return fieldFault(entry, key, "a time in milliseconds");
    }
  }
  timing.trials = entry["num_trials"].figure().orElse(0);
  if (timing.trials < 1 || !isSafeInteger(timing.trials)) return fieldFault(entry, "num_trials", "a count");
  timing.device = entry["hardware"].text();
  if (timing.device.empty()) return fieldFault(entry, "hardware", "the name of a device");
  if (toNanoseconds(timing.mean) == 0) return fieldFault(entry, "mean", "a time of 1 ns or more");
  if (timing.mean < timing.minimum || timing.mean > timing.maximum) {
    return fmt::format("its mean of {} is not between its min of {} and its max of {}", timing.mean,
                       timing.minimum, timing.maximum);
  }
  return "";
}

void readLevel(Field level, TimingFile& file) {
  if (!isLevel(level.key)) {
    file.faults.push_back(fmt::format("{} is not level1, level2 or level3", quote(level.key)));
    return;
  }
  if (!level.value.isObject()) {
    file.faults.push_back(fmt::format("{} is {}, not an object", level.key, describe(level.value)));
  }
  for (const Field problem : level.value.fields()) {
    TimingEntry& entry = file.entries.emplace_back();
    entry.problem = {std::string(level.key), std::string(problem.key)};
    entry.fault = readTiming(problem.value, entry.timing);
  }
}

/// Python writes NaN and Infinity, which JSON lacks. Read as YAML, they spoil one entry and not the file.
std::optional<Problem> fatalProblem(const Parsed& parsed, std::string_view text) {
  if (parsed.failure) return parsed.failure;
  for (const Problem& problem : parsed.problems) {
    if (problem.rule != InputRule::nonStandardJson) return problem;
    Tree tree;  // The stand-ins are as long as the words, so an error keeps its place.
    const auto failure = parseJson(replaceAll(replaceAll(text, "NaN", "111"), "Infinity", "11111111"), tree);
    if (failure) return failure->problem;
  }
  return {};
}

}  // namespace

TimingFile readTimingFile(std::string_view text) {
  takePrefix(text, kUtf8Bom);
  Tree tree;
  const Parsed parsed = parseText(text, Extension::json, tree);
  TimingFile file;
  if (const auto problem = fatalProblem(parsed, text)) {
    Position position;
    locate(Input::fromText("timings.json", std::string(text)), parsed.syntax, {{&problem->place, &position}});
    file.faults.push_back(
        fmt::format("line {}, column {}: {}", position.line, position.column, problem->message));
  } else if (tree.root().fields().empty()) {
    file.faults.emplace_back("it is not an object that holds level1, level2 or level3");
  } else {
    for (const Field level : tree.root().fields()) readLevel(level, file);
  }
  return file;
}

double toNanoseconds(double milliseconds) {
  return std::round(milliseconds * 1e6);
}

}  // namespace ki::kernelbench
