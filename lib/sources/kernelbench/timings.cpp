#include "sources/kernelbench/timings.h"

#include "base/number.h"
#include "base/wording.h"
#include "document/tool_json.h"
#include "model/latency.h"
#include "model/vocabulary.h"

namespace ki::kernelbench {
namespace {

tl::unexpected<std::string> badField(Node entry, std::string_view key, std::string_view wanted) {
  if (!entry[key]) return obstacle("it has no \"{}\"", key);
  return obstacle("its \"{}\" is {}, not {}", key, describe(entry[key]), wanted);
}

OrObstacle<> readTiming(Node entry, Node meta, Timing& timing) {
  if (entry.isNull())
    return obstacle("its entry is null, which is how KernelBench records a problem that failed to run");
  if (!entry.isObject()) return obstacle("its entry is {}, not an object", describe(entry));
  for (const auto& [key, figure] : {std::pair{"mean", &timing.mean},
                                    {"std", &timing.deviation},
                                    {"min", &timing.minimum},
                                    {"max", &timing.maximum}}) {
    *figure = entry[key].figure().orElse(-1);
    if (*figure < 0 || !isSafeInteger(toNanoseconds(*figure))) {
      return badField(entry, key, "a time in milliseconds");
    }
  }
  timing.trials = entry["num_trials"].figure().orElse(0);
  if (timing.trials < 1 || !isSafeInteger(timing.trials)) return badField(entry, "num_trials", "a count");
  timing.device = entry["hardware"].text();
  if (timing.device.empty()) return badField(entry, "hardware", "the name of a device");
  if (const Node stating = entry["precision"] ? entry : meta; stating["precision"]) {
    timing.precision = precisionNamed(stating["precision"].text());
    if (timing.precision.empty()) return badField(stating, "precision", "fp32, fp16 or bf16");
  }
  if (toNanoseconds(timing.mean) == 0) return badField(entry, "mean", "a time of 1 ns or more");
  if (timing.mean < timing.minimum || timing.mean > timing.maximum) {
    return obstacle("its mean of {} is not between its min of {} and its max of {}", timing.mean,
                    timing.minimum, timing.maximum);
  }
  return {};
}

void readLevel(Field level, Node meta, TimingFile& file) {
  if (level.key == "meta") return;
  if (!isLevel(level.key)) {
    file.obstacles.push_back(fmt::format("{} is not level1, level2 or level3", quote(level.key)));
    return;
  }
  if (!level.value.isObject()) {
    file.obstacles.push_back(fmt::format("{} is {}, not an object", level.key, describe(level.value)));
  }
  for (const Field problem : level.value.fields()) {
    TimingEntry& entry = file.entries.emplace_back();
    entry.problem = {std::string(level.key), std::string(problem.key)};
    entry.usable = readTiming(problem.value, meta, entry.timing);
    file.indexByModule[entry.problem.path()] = file.entries.size() - 1;
  }
}

}  // namespace

const TimingEntry* TimingFile::find(const ProblemId& problem) const {
  const auto found = indexByModule.find(problem.path());
  return found == indexByModule.end() ? nullptr : &entries[found->second];
}

TimingFile readTimingFile(std::string_view text) {
  Tree tree;
  TimingFile file;
  if (const auto root = parseToolJson(text, tree); !root) {
    file.obstacles.push_back(root.error());
  } else if (tree.root().fields().empty()) {
    file.obstacles.emplace_back("it is not an object that holds level1, level2 or level3");
  } else {
    for (const Field level : tree.root().fields()) readLevel(level, tree.root()["meta"], file);
  }
  return file;
}

}  // namespace ki::kernelbench
