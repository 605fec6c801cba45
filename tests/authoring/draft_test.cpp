#include "authoring/draft.h"

#include <gmock/gmock.h>

#include "authoring/parts.h"
#include "authoring/run_fields.h"
#include "base/strings.h"
#include "identity/sha256.h"

namespace ki::draft {
namespace {

const Digest kCited = sha256("cited");

/// The spec of a valid manifest, with an @ for kCited.
std::string specOf(const ManifestRef& manifest) {
  EXPECT_EQ(manifest->fault, std::nullopt);
  Tree tree;
  return replaceAll(trim(JsonWriter().value(manifest->read(tree)["spec"]).finish()), kCited.text(), "@");
}

Workload smallWorkload() {
  return {.metadata = {"case"},
          .operation = kCited,
          .axes = {{"n", 8}},
          .tensors = {{"x", {8, 2}, "fp32"}},
          .comparator = "allclose"};
}

TEST(Drafts, GetANameAndATitleFromAnyText) {
  const ManifestRef made = seal(Project{
      .metadata = unique(titled({"My Code", "", "v2"}, "A \"title\"", {{"host", "h"}, {"unset", ""}})),
      .name = "p"});
  EXPECT_EQ(made->name, "my-code-v2-" + made->digest.text().substr(7, 8));
  EXPECT_THAT(made->json, testing::HasSubstr(R"("metadata":{"name":")" + made->name +
                                             R"(","title":"A \"title\"","labels":{"host":"h"}})"));
  EXPECT_EQ(sealManifest(made->json)->digest, made->digest);
  EXPECT_EQ(titled({"?"}, "").name, "unnamed");
}

TEST(Drafts, ThatTheRegistryWouldRefuseHaveAFault) {
  EXPECT_THAT(seal(Project{.metadata = {"p"}, .name = "p", .kind = "cult"})->fault.value_or(""),
              testing::StartsWith("the registry would refuse its SoftwareProject"));
}

TEST(Drafts, OfAnOperationTellTensorsFromScalars) {
  EXPECT_EQ(specOf(seal(Operation{.metadata = {"op"},
                                  .family = "other",
                                  .axes = {{"n"}},
                                  .inputs = {{"x", {"n", 2}, "fp32"}},
                                  .outputs = {{"y", {}, "fp32"}},
                                  .referenceLanguage = "python",
                                  .reference = Artifact{"a.py", kCited}})),
            R"({"family":"other","axes":{"n":{"role":"variable","type":"integer"}},)"
            R"("inputs":[{"name":"x","tensor":{"shape":["n",2],"dtype":"fp32"}}],)"
            R"("outputs":[{"name":"y","scalar":{"dtype":"fp32"}}],)"
            R"("semantics":{"mutation":"none","determinism":"unspecified"},)"
            R"("reference":{"language":"python","artifact":{"uri":"a.py","digest":"@"}}})");
}

TEST(Drafts, OfAWorkloadStateEmptyScalarsOnlyIfAsked) {
  Workload workload = smallWorkload();
  const std::string start =
      R"({"operationSpecDigest":"@","axes":{"n":8},"tensors":{"x":{"shape":[8,2],"dtype":"fp32"}},)";
  EXPECT_EQ(specOf(seal(workload)), start + R"("correctness":{"comparator":"allclose"}})");
  workload.alwaysHasScalars = true;
  EXPECT_EQ(specOf(seal(workload)), start + R"("scalars":{},"correctness":{"comparator":"allclose"}})");
}

TEST(Drafts, OfAnImplementationStateItsTreeAndLicence) {
  EXPECT_EQ(
      specOf(seal(Implementation{.metadata = {"code"},
                                 .treeDigest = kCited,
                                 .operation = kCited,
                                 .callable = {"cuda"},
                                 .source = codeOf("a.cu", "cited"),
                                 .declaredLicence = "MIT"})),
      R"({"projectRevision":{"treeDigest":"@"},"operation":{"specDigest":"@"},)"
      R"("callable":{"language":"cuda"},"support":{"hardwareArchitectures":[],"dtypes":[]},)"
      R"("source":{"contentDigest":"@","fileName":"a.cu","sizeBytes":5},"licensing":{"declared":"MIT"}})");
}

TEST(Drafts, OfAnEnvironmentStateItsLibrariesAndSettings) {
  EXPECT_EQ(specOf(seal(Environment{.metadata = {"machine"},
                                    .hardware = {"nvidia", "NVIDIA L40S", "sm_89", "", 1024, 1},
                                    .torch = "2.9",
                                    .libraries = {{"triton", "3.5"}},
                                    .powerLimitWatts = 350})),
            R"({"hardware":{"vendor":"nvidia","product":"NVIDIA L40S","architecture":"sm_89",)"
            R"("memoryBytes":1024,"count":1},"software":{"framework":{"name":"pytorch","version":"2.9"},)"
            R"("libraries":{"triton":"3.5"}},"settings":{"powerLimitWatts":350}})");
}

TEST(Drafts, OfARunHaveWholeNanoseconds) {
  const auto part = std::make_shared<const MadeManifest>(MadeManifest{.digest = kCited});
  const std::vector<double> samples = {90.4, 100, 100, 109.6};
  EXPECT_EQ(
      specOf(
          seal(draft::Run{.metadata = {"run"},
                          .parts = {part, part, part, part, part},
                          .correctness = Correctness{"allclose", 0.5},
                          .timing = timingOf("mean", {summarizeSamples(samples), 5}, Artifact{"s", kCited}),
                          .measurements = {{"std", 5}},
                          .observedAt = "2026-03-05T08:38:15Z"})),
      R"({"implementationDigest":"@","workloadDigest":"@","protocolDigest":"@","environmentDigest":"@",)"
      R"("status":"passed","correctness":{"comparator":"allclose","maximumAbsoluteError":0.5},)"
      R"("timing":{"primaryStatistic":"mean","samples":4,"rawSamples":{"uri":"s","digest":"@"},)"
      R"("latencyNs":{"mean":100,"median":100,"minimum":90,"maximum":110,"confidence95":[95,105]}},)"
      R"("measurements":[{"metric":"latency","unit":"ns","statistic":"std","value":5}],)"
      R"("observedAt":"2026-03-05T08:38:15Z"})");
}

TEST(Drafts, OfKitoolsOwnKindsAreValid) {
  EXPECT_EQ(specOf(seal(Comparison{{"pair"}, {kCited, sha256("")}, 1.5})),
            R"({"runs":["@",")" + sha256("").text() + R"("],"speedup":1.5})");
  EXPECT_EQ(
      specOf(seal(Verification{.metadata = {"rerun"},
                               .run = kCited,
                               .verdict = "reproduced",
                               .observedAt = "2026-03-05T08:38:15Z",
                               .reportedNs = 10,
                               .intervalNs = Interval{9, 11},
                               .audit = "passed",
                               .deviceName = "card",
                               .cudaVersion = "12.8",
                               .frameworkVersion = "2.9",
                               .kiverifyVersion = "1"})),
      R"({"runDigest":"@","verdict":"reproduced","observedAt":"2026-03-05T08:38:15Z","reportedNs":10,)"
      R"("intervalNs":[9,11],"rounds":0,"tolerancePercent":0,"audit":"passed","device":{"name":"card"},)"
      R"("cudaVersion":"12.8","frameworkVersion":"2.9","kiverifyVersion":"1"})");
}

TEST(Rebound, ChangesTheReferenceAndNoOtherMentionOfIt) {
  Workload workload = smallWorkload();
  workload.metadata.description = kCited.text();
  const ManifestRef moved = rebound(*seal(workload), Kind::operation, sha256("other"));
  workload.operation = sha256("other");
  EXPECT_EQ(moved->json, seal(workload)->json);
  EXPECT_EQ(moved->digest, seal(workload)->digest);
}

}  // namespace
}  // namespace ki::draft
