#include "gate/baseline.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "base/strings.h"
#include "document/json_writer.h"
#include "gate/settings_file.h"
#include "rules/registry.h"

namespace ki {
namespace {

std::pair<std::string_view, Digest> keyOf(const BaselineEntry& entry) {
  return {entry.rule, entry.subject};
}

}  // namespace

Baseline parseBaseline(const std::string& name, std::string text) {
  const SettingsFile file(name, std::move(text), "baseline");
  if (!file.root())
    file.fail(
        {{InputRule::syntax, {.span = Span{}}, "the baseline is empty", "make it with --write-baseline"}});
  Baseline baseline;
  std::vector<Place> places;
  for (const Node item : file.root()["findings"].items()) {
    places.push_back({.pointer = fmt::format("/findings/{}/rule", baseline.size())});
    baseline.push_back({file.ruleNamed(item["rule"].text(), places.back()),
                        Digest::parse(item["subject"].text()).value_or(Digest{}),
                        std::string(item["reason"].text())});
  }
  std::vector<Position> positions = file.positionsOf(places);
  for (size_t index = 0; index < baseline.size(); ++index)
    baseline[index].position = std::move(positions[index]);
  return baseline;
}

bool canBeBaselined(const Finding& finding) {
  return finding.subject && traitsOf(finding).baselinable;
}

Baseline baselineOf(const std::vector<Finding>& findings, const Baseline& previous) {
  std::map<std::pair<std::string_view, Digest>, std::string> reasons;
  for (const Finding& finding : findings) {
    if (canBeBaselined(finding)) reasons[{finding.rule, *finding.subject}];
  }
  for (const BaselineEntry& entry : previous) {
    const auto found = reasons.find(keyOf(entry));
    if (found != reasons.end() && found->second.empty()) found->second = entry.reason;
  }
  Baseline baseline;
  for (const auto& [key, reason] : reasons) baseline.push_back({key.first, key.second, reason});
  return baseline;
}

void sortBaseline(Baseline& baseline) {
  std::stable_sort(baseline.begin(), baseline.end(),
                   [](const BaselineEntry& a, const BaselineEntry& b) { return keyOf(a) < keyOf(b); });
  const auto same = [](const BaselineEntry& a, const BaselineEntry& b) { return keyOf(a) == keyOf(b); };
  baseline.erase(std::unique(baseline.begin(), baseline.end(), same), baseline.end());
}

std::string renderBaseline(const Baseline& baseline) {
  std::vector<std::string> lines;
  for (const BaselineEntry& entry : baseline) {
    lines.push_back(fmt::format("\n    {{\"rule\": \"{}\", \"subject\": \"{}\", \"reason\": {}}}", entry.rule,
                                entry.subject.text(), trim(JsonWriter().string(entry.reason).finish())));
  }
  return fmt::format("{{\n  \"version\": 1,\n  \"findings\": [{}\n  ]\n}}\n", fmt::join(lines, ","));
}

}  // namespace ki
