#include <algorithm>

#include "base/wording.h"
#include "model/latency.h"
#include "rules/context.h"

namespace ki {
namespace {

void checkSingleSample(Context& context, const Run& run) {
  constexpr const char* kHelp = "time many calls: one says nothing of the noise, and may include warm-up";
  if (!context.canCheck(run, run.passed() && run.primary())) return;
  const Figure count = run.sampleCount();
  if (*count == 1) context.report(run, "/metadata/name", "the run's value is of a single sample", kHelp);
  if (count) return;
  const Latency latency(run);
  if (latency.all().size() < 3) return;
  const auto quantiles = latency.percentiles();
  const double first = quantiles.empty() ? 0 : quantiles.front().second->nanoseconds;
  if (quantiles.size() < 3 || first < 1e6 ||
      !std::ranges::all_of(quantiles, [&](const auto& one) { return one.second->nanoseconds == first; }))
    return;
  context.report(
      run, quantiles.front().second->field(),
      fmt::format("the run states no sample count, and its {} quantiles are all {} ns, as those of a "
                  "single call are",
                  quantiles.size(), grouped(first)),
      kHelp);
}

}  // namespace

extern const Rule kSingleSample = {
    "single-sample",
    Severity::warning,
    "A passed run was timed once",
    R"(Its sample count is 1; or neither it nor its protocol states a count, and three or more quantiles of at
least 1 ms are all equal. A harness with a time budget makes just one call of a slow kernel.)",
    "p20, the median and p80 are all 212,410,368 ns.",
    forEachLinted<Run, checkSingleSample>};

}  // namespace ki
