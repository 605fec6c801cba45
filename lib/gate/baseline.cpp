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

std::string renderBaseline(const Baseline& baseline) {
  std::vector<std::string> lines;
  for (const BaselineEntry& entry : baseline) {
    lines.push_back(fmt::format("\n    {{\"rule\": \"{}\", \"subject\": \"{}\", \"reason\": {}}}", entry.rule,
                                entry.subject.text(), trim(JsonWriter().string(entry.reason).finish())));
  }
  return fmt::format("{{\n  \"version\": 1,\n  \"findings\": [{}\n  ]\n}}\n", fmt::join(lines, ","));
}

}  // namespace ki
