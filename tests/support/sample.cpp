#include "support/sample.h"

#include <fmt/ranges.h>

#include "base/error.h"
#include "base/strings.h"
#include "support/files.h"
#include "support/linting.h"

namespace ki::test {

std::string sample(const Edits& edits) {
  std::string text = readFile(sourcePath("fixtures/rules/sample.yaml"));
  for (const auto& [from, to] : edits) text = edited(std::move(text), from, to);
  return sealed(std::move(text));
}

std::string sealed(std::string submission) {
  // A manifest is valid, and so has a digest, once those that it names are sealed.
  while (contains(submission, "\"@")) {
    const std::string before = submission;
    const LintResult result = lintText(submission, "a.yaml", inputRules());
    for (const Occurrence& occurrence : result.catalog.contents().occurrences) {
      submission =
          replaceAll(submission, fmt::format("\"@{}\"", occurrence.name), occurrence.record->digest.text());
    }
    if (submission == before)
      throw Error("cannot seal the submission: {}", fmt::join(pointersOf(result), ", "));
  }
  return submission;
}

std::string manifestOf(std::string_view kind, std::string_view spec, std::string_view name) {
  return fmt::format(R"({{"apiVersion":"{}","kind":"{}","metadata":{{"name":"{}"}},"spec":{}}})",
                     kind == "Comparison" || kind == "Verification" ? "kitools/v1" : kApiVersion, kind, name,
                     spec);
}

std::string yamlEnvironment(std::string_view lines) {
  return fmt::format(
      "apiVersion: {}\nkind: ExecutionEnvironment\nmetadata: {{name: e}}\nspec:\n"
      "  hardware: {{vendor: acme, product: X1, architecture: x1}}\n  software:\n    {}\n",
      kApiVersion, lines);
}

}  // namespace ki::test
