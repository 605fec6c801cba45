#include "rerun/audit/checks.h"

#include <fmt/format.h>
#include <numeric>
#include <random>
#include "document/json_writer.h"

namespace ki {

std::string Check::describe() const {
  return fmt::format("{} values in {} buffers", seed == 0 ? "the old" : "new", moves ? "new" : "the same");
}

CheckPlan drawChecks(int trials, int each) {
  std::random_device source;
  // Far from the seeds that timed rounds use, and small enough for every library's generator.
  std::uniform_int_distribution<uint64_t> anySeed(1U << 20U, 1U << 30U);
  const BlockView sampled{.phase = source()};
  std::vector<Check> checks;
  // The controls come first, while a cache would still hold the old values.
  for (const bool isControl : {true, false}) {
    const auto first = std::ssize(checks);
    for (int i = isControl ? 0 : 1; i < 2 * each; ++i) {
      checks.push_back({.seed = isControl ? 0 : anySeed(source), .moves = i % 2 == 1, .view = sampled});
    }
    std::shuffle(checks.begin() + first, checks.end(), source);
  }
  // This one shows that the old values still give the right result late in the round.
  checks.push_back({.view = sampled});

  CheckPlan plan{.trials = std::max(trials, static_cast<int>(checks.size()) + 1)};
  std::vector<int> all(plan.trials - 1);
  std::iota(all.begin(), all.end(), 0);
  std::vector<int> drawn;
  std::sample(all.begin(), all.end(), std::back_inserter(drawn), checks.size(), source);
  for (size_t i = 0; i < checks.size(); ++i) checks[i].trial = drawn[i];
  checks.push_back({.trial = plan.trials - 1, .seed = anySeed(source), .view = {BlockView::kAllBytes}});
  plan.checks = std::move(checks);
  return plan;
}

std::string encodeChecks(const std::vector<Check>& checks, const std::string& folder) {
  JsonWriter json;
  json.beginObject().key("folder").string(folder).key("checks").beginArray();
  for (const Check& check : checks) {
    json.beginObject()
        .key("trial")
        .number(check.trial)
        .key("seed")
        .count(check.seed)
        .key("moves")
        .boolean(check.moves);
    json.key("view").beginObject().key("blockBytes").count(BlockView::kBlockBytes);
    json.key("mostBytes").count(check.view.mostBytes).key("phase").count(check.view.phase).end().end();
  }
  return json.finish();
}

std::vector<Check> decodeChecks(Node audit) {
  const auto whole = [](Node number) { return static_cast<uint64_t>(*number.figure()); };
  std::vector<Check> checks;
  for (const Node check : audit["checks"].items()) {
    checks.push_back({.trial = static_cast<int>(whole(check["trial"])),
                      .seed = whole(check["seed"]),
                      .moves = check["moves"].isTrue(),
                      .view = {whole(check["view"]["mostBytes"]), whole(check["view"]["phase"])}});
  }
  return checks;
}

}  // namespace ki
