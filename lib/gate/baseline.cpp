#include "gate/baseline.h"

#include <fmt/ranges.h>

#include "base/strings.h"
#include "document/json_writer.h"
#include "gate/settings_file.h"

namespace ki {

Baseline parseBaseline(const std::string& name, std::string text) {
  const SettingsFile file(name, std::move(text), "baseline");
  if (!file.root())
    file.fail(
        {{InputRule::syntax, {.span = Span{}}, "the baseline is empty", "make it with --write-baseline"}});
  const std::span<const Json> items = file.root()["findings"].items();
  Baseline baseline;
  baseline.reserve(items.size());
  // To find a position takes several times the memory of its entry, and each search reads the whole text.
  const size_t mostAtOnce = std::max<size_t>(4096, items.size() / 16);
  std::vector<Place> places;
  for (const Node item : items) {
    places.push_back({.pointer = fmt::format("/findings/{}/rule", baseline.size())});
    baseline.push_back({file.ruleNamed(item["rule"].text(), places.back()),
                        Digest::parse(item["subject"].text()).value_or(Digest{}),
                        std::string(item["reason"].text())});
    if (places.size() < mostAtOnce && baseline.size() < items.size()) continue;
    for (size_t index = baseline.size() - places.size(); Position & position : file.positionsOf(places))
      baseline[index++].position = std::move(position);
    places.clear();
  }
  return baseline;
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
