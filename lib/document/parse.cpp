#include "document/parse.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "document/foreign_text.h"
#include "document/limits.h"
#include "document/reader.h"
#include "document/yaml.h"

namespace ki {
namespace {

bool holdsCollection(const Tree& tree) {
  return tree.root().isObject() || tree.root().isArray();
}

Parsed parsePage(std::string_view text, Tree& tree) {
  tree.clear();
  const size_t start = pageJsonOffset(text);
  if (start == std::string_view::npos) {
    return {Syntax::page,
            problemAt(InputRule::syntax, text.find(kPageMarker), "no manifest follows this heading",
                      "press \"Show manifest\" before saving the page")};
  }
  const std::string_view rest = text.substr(start);
  auto failure = parseJson(rest.substr(0, scanJson(rest).value_or(rest.size())), tree);
  if (!failure) return {Syntax::page};
  const size_t offset = start + failure->problem.place.span->begin;
  failure->problem.place.span = Span{offset, offset + 1};
  return {Syntax::page, std::move(failure->problem)};
}

/// Text that is not strict JSON: YAML, JSON that the registry would read as YAML, or a page.
Parsed parseOtherThanJson(std::string_view text, Extension extension, JsonDialect dialect,
                          const JsonFailure& json, Tree& tree) {
  if (auto problem = findGitLeftovers(text)) return {Syntax::none, std::move(problem)};
  tree.clear();
  const bool mayBeYaml = dialect == JsonDialect::strict || json.hugeNumber;
  YamlOutcome yaml = mayBeYaml ? parseYaml(text, tree) : YamlOutcome();
  const bool isYaml = !yaml.failure && holdsCollection(tree);
  const bool bracketed = trim(text).starts_with('{') || trim(text).starts_with('[');
  const bool meantAsJson = extension == Extension::json || (bracketed && extension != Extension::yaml);

  if (!isYaml && contains(text, kPageMarker) && (extension == Extension::text || !bracketed) &&
      extension != Extension::yaml) {
    return parsePage(text, tree);
  }
  const auto isPasted = [](Field field) { return field.key.starts_with("\u00A0"); };
  if (!isYaml || std::ranges::any_of(tree.root().fields(), isPasted)) {
    auto cause = findPasteMarks(text);
    if (!cause && meantAsJson) cause = findBareCarriageReturn(text);
    if (cause && (extension != Extension::other || contains(text, "apiVersion"))) {
      tree.clear();
      return {Syntax::none, std::move(cause)};
    }
  }
  const bool overLimit = yaml.failure && yaml.failure->rule == InputRule::limitExceeded;
  if (meantAsJson && !isYaml && !overLimit) {
    tree.clear();
    return {Syntax::none, json.problem};
  }
  if (!yaml.failure && tree.documents().empty()) {
    return {Syntax::none, problemAt(InputRule::syntax, 0, "the file holds only comments",
                                    "add a record, or remove the file")};
  }
  if (meantAsJson && !json.hugeNumber) {
    const Problem& cause = json.problem;
    yaml.objections.push_back({InputRule::nonStandardJson, cause.place,
                               fmt::format("this is not JSON, and was read as YAML: {}",
                                           bracketed ? cause.message : "it has no braces"),
                               bracketed ? cause.help : "give the file a name that ends in .yaml"});
  }
  return {Syntax::yaml, std::move(yaml.failure), std::move(yaml.objections)};
}

Parsed parseUnchecked(std::string_view text, Extension extension, Tree& tree, JsonDialect dialect) {
  if (auto problem = findWrongEncoding(text)) return {Syntax::none, std::move(problem)};
  if (trim(text).empty()) {
    return {Syntax::none,
            problemAt(InputRule::syntax, 0, "the file is empty", "add a record, or remove the file")};
  }
  const auto failure = parseJson(text, tree, dialect);
  if (!failure) {
    auto lineEnd = findBareCarriageReturn(text);
    return {Syntax::json, {}, lineEnd ? Problems{std::move(*lineEnd)} : Problems{}};
  }
  if (failure->problem.rule == InputRule::limitExceeded) return {Syntax::none, failure->problem};
  return parseOtherThanJson(text, extension, dialect, *failure, tree);
}

}  // namespace

Parsed parseText(std::string_view text, Extension extension, Tree& tree, JsonDialect dialect) {
  tree.clear();
  Parsed parsed = parseUnchecked(text, extension, tree, dialect);
  findRepeatedKeys(tree.documents(), 0, parsed.problems);
  std::stable_sort(parsed.problems.begin(), parsed.problems.end(),
                   [](const Problem& a, const Problem& b) { return a.place.part < b.place.part; });
  return parsed;
}

Parsed parseLine(std::string_view line, uint32_t number, Tree& tree) {
  tree.clear();
  Parsed parsed{Syntax::jsonLines,
                line.size() > kMaxManifestBytes ? lineTooLong(number) : findWrongEncoding(line)};
  if (!parsed.failure) {
    if (auto failure = parseJson(line, tree))
      parsed.failure = findGitLeftovers(line).value_or(failure->problem);
  }
  if (auto lineEnd = parsed.failure ? findBareCarriageReturn(line) : std::nullopt)
    parsed.failure = std::move(lineEnd);
  if (parsed.failure) parsed.failure->place.part = number;
  findRepeatedKeys(tree.documents(), number, parsed.problems);
  return parsed;
}

size_t pageJsonOffset(std::string_view text) {
  // The manifest's own text may quote the heading, and so may the notes above it.
  size_t marker = text.find(fmt::format("\n{}", kPageMarker));
  if (marker == std::string_view::npos) marker = text.find(kPageMarker);
  return text.find('{', marker);
}

}  // namespace ki
