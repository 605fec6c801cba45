#include "authoring/submission.h"

#include <gtest/gtest.h>

#include "base/strings.h"

namespace ki {
namespace {

TEST(SealedManifests, AreNormalisedBeforeTheyAreHashed) {
  const std::string sorted = R"({"apiVersion": "kernelindex.dev/v1alpha1", "kind": "ImplementationRevision",
    "metadata": {"name": "a"}, "spec": {"projectRevision": {}, "callable": {"language": "cuda"}, "licensing": {},
    "operation": {"specDigest": "sha256:0000000000000000000000000000000000000000000000000000000000000000"},
    "support": {"hardwareArchitectures": ["sm_90"], "dtypes": ["bf16", "fp32"]}}})";
  const ManifestRef first = sealManifest(sorted);
  ASSERT_EQ(first->fault, std::nullopt);
  EXPECT_EQ(sealManifest(replaceAll(sorted, R"("bf16", "fp32")", R"("fp32", "bf16")"))->digest,
            first->digest);
}

}  // namespace
}  // namespace ki
