#include "gate/config.h"

#include "base/error.h"
#include "base/strings.h"
#include "base/wording.h"
#include "document/pointer.h"
#include "gate/settings_file.h"
#include "rules/registry.h"

namespace ki {
namespace {

/// Whether a pattern can mean what its author thinks.
OrObstacle<> checkPattern(std::string_view pattern) {
  if (pattern.starts_with('!'))
    return obstacle("a pattern cannot be negated; list the exception under \"exclude\"");
  if (contains(pattern, "{") && contains(pattern, ","))
    return obstacle("braces are not expanded; list each pattern");
  for (size_t at = pattern.find('\\'); at != std::string_view::npos; at = pattern.find('\\', at + 2)) {
    if (pattern.substr(at + 1).starts_with("**") || pattern.find_first_of("*?[]\\", at + 1) != at + 1)
      return obstacle("separate directories with /");
  }
  for (const std::string_view step : split(pattern, '/')) {
    if (step == "..") return obstacle("a pattern cannot leave the configuration's directory");
    if (step != "**" && contains(step, "**"))
      return obstacle("** must be a whole name, as in records/**/*.json");
  }
  return {};
}

PatternSet readPatterns(const SettingsFile& file, std::string_view key) {
  std::vector<std::string> patterns;
  for (const Node item : file.root()[key].items()) {
    if (const auto usable = checkPattern(item.text()); !usable) {
      file.fail({{InputRule::schema,
                  {.pointer = childPointer(childPointer("", key), patterns.size())},
                  fmt::format("{} is not a valid pattern", quote(item.text())),
                  usable.error()}});
    }
    patterns.emplace_back(item.text());
  }
  return PatternSet(std::move(patterns));
}

}  // namespace

Config parseConfig(const std::string& name, std::string text, const Path& directory) {
  const SettingsFile file(name, std::move(text), "config");
  const Node root = file.root();
  Config config{directory, readPatterns(file, "records"), readPatterns(file, "exclude")};
  for (const Node item : root["catalog"].items())
    config.catalog.push_back(normalPath(directory / item.text()));
  if (root["baseline"]) config.baseline = normalPath(directory / root["baseline"].text());
  for (const Field field : root["rules"].fields()) {
    std::optional<Severity>& severity = config.rules[file.ruleNamed(
        field.key, {.pointer = childPointer("/rules", field.key), .anchor = Anchor::key})];
    if (field.value.text() != "off")
      severity = field.value.text() == "error" ? Severity::error : Severity::warning;
  }
  for (const Node item : root["retracted"].items()) {
    const std::string_view reason = trim(item["reason"].text());
    config.retracted.emplace(Digest::parse(item["digest"].text()).value_or(Digest{}),
                             reason.empty() ? "retracted" : fmt::format("retracted ({})", printable(reason)));
  }
  config.skipsOutside = root["outside"].text() == "skip" && !config.records.empty();
  if (root["gpus"]) config.gpus = normalPath(directory / root["gpus"].text());
  if (root["signers"]) config.signers = normalPath(directory / root["signers"].text());
  for (const Node item : root["require"].items())
    config.required.push_back(findProof(item.text()).value_or(Proof::outputs));
  return config;
}

RuleSelection configuredRules(const Config& config, const std::vector<std::string>& select,
                              const std::vector<std::string>& ignore) {
  RuleSelection rules = selectRules(select, ignore);
  for (const auto& [name, severity] : config.rules) {
    if (severity && rules.contains(name)) rules[name] = *severity;
    if (!severity && select.empty()) rules.erase(name);
  }
  return rules;
}

void refuseMisnamedConfig(const Path& directory, const WorkingDirectory& here) {
  std::error_code ignored;
  if (const Path other = directory / ".kilint.yml"; exists(std::filesystem::symlink_status(other, ignored)))
    throw Error("{} is not read; rename it to {}", here.shown(other), kConfigName);
}

std::string catalogName(const Path& catalog, const WorkingDirectory& here) {
  return pathBelow(here.top, catalog) ? here.shown(catalog) : catalog.string();
}

}  // namespace ki
