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
    import.submission.runs.emplace_back(
        RunManifests{.run = sealManifest(catalog.kept(*catalog.all<ki::Run>().at(0)).written)});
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
  const Rebuilder rebuilder = matchImport(import);
  const auto rebuild = [&](const std::string& text) {
    const LintResult result = lintText(text, "a.yaml");
    return rebuilder(*result.catalog.all<ki::Run>().at(0), result.catalog);
  };
  EXPECT_EQ(rebuild(runOfSource("a", "02:00:00")).manifests.run, import.submission.runs[1].run);
  EXPECT_EQ(rebuild(sample()).manifests.run, import.submission.runs[2].run);
  EXPECT_EQ(rebuild(runOfSource("a", "03:00:00")).manifests.run, import.submission.runs[0].run);
  EXPECT_EQ(rebuild(runOfSource("b", "01:00:00")).failure, "it gives no such run");
  EXPECT_EQ(rebuild(sample({{"08:38:15", "04:00:00"}})).failure, "it gives no such run");
}

TEST(Sources, ThatShareAFlagDeclareItAlikeAndEachGiveTheirHelp) {
  std::map<std::string_view, std::pair<SourceFlag, std::string>> byName;
  for (const auto& one : allSourceFlags()) EXPECT_TRUE(byName.emplace(one.first.name, one).second);
  for (const Source* source : allSources()) {
    for (const SourceFlag& flag : source->flags) {
      const SourceFlag& shown = byName.at(flag.name).first;
      EXPECT_EQ(std::tie(flag.value, flag.use, flag.excludes),
                std::tie(shown.value, shown.use, shown.excludes));
    }
  }
  EXPECT_EQ(byName.at("--host").second,
            "The machine's label; for kernelbench, only this folder of results/timing");
  EXPECT_EQ(byName.at("--commit").second, "The commit to cite (default: HEAD)");
}

TEST(Sources, AdviseTheirOwnFiltersForALargeSubmission) {
  const auto advice = [](const char* name) { return splittingAdvice(300000, requireSource(name, {})); };
  EXPECT_THAT(advice("kernelbench"), testing::HasSubstr("in 2 or more parts with --problem, or give --out"));
  EXPECT_THAT(advice("nvbench"), testing::HasSubstr("in 2 or more parts with --only, or give --out"));
  EXPECT_THAT(advice("liger"), testing::HasSubstr("at once; give --out"));
}

}  // namespace
}  // namespace ki::test
