#include <gmock/gmock.h>

#include "base/strings.h"
#include "catalog/run_lookup.h"
#include "document/json.h"
#include "document/json_writer.h"
#include "support/export.h"
#include "support/files.h"
#include "support/linting.h"
#include "support/sample.h"

namespace ki::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// The published RegNet run in the forms that the registry serves it in.
class Forms : public testing::Test {
 protected:
  static std::string record() { return readFile(sourcePath("fixtures/records/regnet.json")); }

  static std::string bundle() {
    Tree tree;
    return JsonWriter(JsonWriter::Style::indented)
        .value(parseTrustedJson(record(), tree).at("/runs/0"))
        .finish();
  }

  static std::string page() {
    return "RegNet\nPrimary measurement\n\n1.60ms±0.00 · mean of 100\ncomparison "
           "keysha256:6bda1acf8de08c16…\n"
           "sha256:ec60d317b60d866d845552c…\nCanonical manifest\nShow manifest\n" +
           bundle() + "Cite {this}\n";
  }

  static std::string response() {
    const LintResult result = lintText(record());
    const ki::Run& run = *result.catalog.all<ki::Run>().at(0);
    return fmt::format(
        R"({{"run":{{"id":"abc","digest":"{}"}},"workload":{{"digest":"{}"}},"cohort":{{"comparisonKey":"{}"}},)"
        R"("implementation":{{}},"protocol":[],"environment":[],"primary":{{"value":1600000}},"manifest":{}}})",
        run.digest.text(), run.workload()->digest.text(), run.key.value_or(Digest{}).text(), bundle());
  }

  static LintResult withCatalog(std::string text, std::string name) {
    return lintInputs({Input::fromText(std::move(name), std::move(text))},
                      {Input::fromText("catalog.json", record())});
  }
};

TEST_F(Forms, APageVerifiesWithACatalogAndSaysWhatItCannotWithout) {
  const LintResult whole = withCatalog(page(), "page.txt");
  EXPECT_THAT(rulesOf(whole), IsEmpty());
  EXPECT_EQ(whole.summary.verifiedDigests, 4U);

  const LintResult alone = lintText(page(), "<stdin>");
  EXPECT_THAT(rulesOf(alone), ElementsAre("unverified-reference", "unverified-reference"));
  EXPECT_EQ(alone.summary.verifiedDigests, 2U);
  EXPECT_EQ(countsOf(alone, "comparison-key-mismatch").skipped, 1U);
}

TEST_F(Forms, EachThingThatAPageShowsIsChecked) {
  const auto after = [](std::string_view from, std::string_view to) {
    return positionsOf(withCatalog(edited(page(), from, to), "page.txt"));
  };
  EXPECT_THAT(after("1.60ms", "1.59ms"), ElementsAre("claim-mismatch 4:1"));
  EXPECT_THAT(after("1.60ms", "1.60µs"), testing::Contains("claim-mismatch 4:1"));
  EXPECT_THAT(after("±0.00", "±0.01"), ElementsAre("claim-mismatch 4:8"));
  EXPECT_THAT(after("±0.00", "+/-9.00"), ElementsAre("claim-mismatch 4:10"));
  EXPECT_THAT(after("1.60ms", "0,90ms"), ElementsAre("claim-mismatch 4:1"));
  EXPECT_THAT(after("Canonical", "the same comparison key as sha256:01234567\nCanonical"), IsEmpty());
  EXPECT_THAT(after("6bda1acf", "6bda1ace"), ElementsAre("comparison-key-mismatch 5:15"));
  EXPECT_THAT(after("845552c…", "845552d…"), ElementsAre("digest-mismatch 6:1"));
  EXPECT_THAT(after("\"passed\"", "\"passed\" x"), ElementsAre(testing::StartsWith("syntax 18:")));
  EXPECT_EQ(countsOf(withCatalog(edited(page(), "1.60ms", ""), "page.txt"), "claim-mismatch").skipped, 1U);
}

TEST_F(Forms, EachClaimOfAnApiResponseIsChecked) {
  const auto after = [](std::string_view from, std::string_view to) {
    return pointersOf(withCatalog(edited(response(), from, to), "a.json"));
  };
  EXPECT_THAT(after("abc", "abd"), IsEmpty());
  EXPECT_THAT(after("ec60d317", "ec60d318"), ElementsAre("digest-mismatch /run/digest"));
  EXPECT_THAT(after(R"("workload":{"digest":"sha256:)", R"("workload":{"digest":"sha256:0)"),
              ElementsAre("digest-mismatch /workload/digest"));
  EXPECT_THAT(after("6bda1acf", "6bda1ace"), ElementsAre("comparison-key-mismatch /cohort/comparisonKey"));
  EXPECT_THAT(after("1600000", "1500000"), ElementsAre("claim-mismatch /primary/value"));
}

TEST_F(Forms, ABundleMustBeWhole) {
  EXPECT_THAT(rulesOf(withCatalog(bundle(), "a.json")), IsEmpty());
  EXPECT_THAT(pointersOf(withCatalog(edited(bundle(), "\"environment\":", "\"enviroment\":"), "a.json")),
              ElementsAre("schema /environment", "schema /enviroment"));
}

TEST_F(Forms, ATamperedBundleIsFoundThoughTheCatalogHasTheOriginal) {
  EXPECT_THAT(pointersOf(withCatalog(edited(bundle(), "\"PCIe\"", "\"SXM\""), "a.json")),
              ElementsAre("digest-mismatch /run/spec/environmentDigest"));
}

TEST(Catalog, AManifestInSeveralFilesIsReportedAtTheFirst) {
  const std::string text = sample({{"1602822", "1602827"}});
  const LintResult result = lintInputs({Input::fromText("a.yaml", text), Input::fromText("b.yaml", text)});
  ASSERT_THAT(rulesOf(result), ElementsAre("ci-mismatch"));
  EXPECT_EQ(result.findings[0].path, "a.yaml");
  EXPECT_EQ(result.summary.runs, 1U);
}

TEST(Catalog, ItsOwnFindingsAreNotReportedAndDoNotExcuseAReference) {
  const std::string configuration =
      manifestOf("ServingConfiguration", fmt::format(R"({{"stackDigest":"{}"}})", Digest{}.text()));
  const Input broken = Input::fromText("b.json", manifestOf("ServingStackRevision", "{}"));
  const LintResult apart = lintInputs({Input::fromText("a.json", configuration)}, {broken});
  EXPECT_THAT(rulesOf(apart), ElementsAre("unresolved-reference"));
  EXPECT_EQ(apart.findings.at(0).subject, Digest{});
  EXPECT_EQ(apart.summary.faultyCatalogFiles, 1U);
  EXPECT_THAT(rulesOf(lintInputs({Input::fromText("a.json", configuration), broken})),
              ElementsAre("schema", "schema"));
}

TEST(Catalog, UnknownTablesAreCountedAndKnownOnesNeedTheirManifest) {
  const LintResult result = lintText(exportOf(sample()) + R"({"table":"later","row":{"x":1}})"
                                                          "\n"
                                                          R"({"table":"workloads","row":{}})",
                                     "a.jsonl");
  EXPECT_THAT(pointersOf(result), ElementsAre("schema /row/manifest"));
  EXPECT_EQ(result.summary.otherRows, 1U);
}

TEST(Catalog, ARunIsFoundByAnyOfItsNames) {
  const std::string rows = exportOf(
      sample({{"status: passed", "status: passed\n        sourceNative: {source: s, externalId: x/1}"}}));
  const LintResult result =
      lint({.files = {{Input::fromText("a.jsonl", rows)}}, .load = {.keep = {{Kind::run}}}});
  const AnyRun* run = result.catalog.all<AnyRun>().at(0);
  const RunLookup lookup(result.catalog);
  const std::string digest = run->digest.text();
  for (const std::string& reference :
       Strings{digest, digest.substr(0, 15), digest.substr(7, 8), "tiled-run", "x/1", "r0"}) {
    EXPECT_THAT(lookup.find(reference), ElementsAre(run)) << reference;
  }
  EXPECT_THAT(lookup.find(digest.substr(7, 7)), IsEmpty());
  Tree tree;
  EXPECT_EQ(parseTrustedJson(result.catalog.kept(*run).hashed, tree).at("/spec/sourceNative/source").text(),
            "s");
}

}  // namespace
}  // namespace ki::test
