#include <gmock/gmock.h>

#include "sources/source.h"
#include "support/linting.h"
#include "support/sample.h"

namespace ki::test {
namespace {

Import importOfRuns(const std::vector<std::string>& submissions) {
  Import import{.commit = "abc"};
  for (const std::string& text : submissions) {
    Catalog catalog;
    catalog.load({Input::fromText("a.yaml", text)}, true, {.keep = {{Kind::run}, true}});
    import.submission.runs.push_back({sealManifest(catalog.kept(*catalog.all<ki::Run>().at(0)).written)});
  }
  return import;
}

std::string runOfSource(const std::string& id, const std::string& time) {
  return sample(
      {{"status: passed", "status: passed\n        sourceNative: {source: s, externalId: " + id + "}"},
       {"08:38:15", time}});
}

TEST(Sources, AnImportServesAsAnAudit) {
  const Import import = importOfRuns({runOfSource("a", "01:00:00"), runOfSource("a", "02:00:00"), sample()});
  const Auditor audit = matchImport(import);
  const auto rebuild = [&](const std::string& text) {
    const LintResult result = lintText(text, "a.yaml");
    return audit(*result.catalog.all<ki::Run>().at(0), result.catalog);
  };
  EXPECT_EQ(rebuild(runOfSource("a", "02:00:00")).manifests.run, import.submission.runs[1].run);
  EXPECT_EQ(rebuild(sample()).manifests.run, import.submission.runs[2].run);
  EXPECT_EQ(rebuild(runOfSource("a", "03:00:00")).manifests.run, import.submission.runs[0].run);
  EXPECT_EQ(rebuild(runOfSource("b", "01:00:00")).failure, "it gives no such run");
  EXPECT_EQ(rebuild(sample({{"08:38:15", "04:00:00"}})).failure, "it gives no such run");
}

}  // namespace
}  // namespace ki::test
