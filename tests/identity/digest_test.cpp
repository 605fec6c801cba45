#include <gmock/gmock.h>

#include <fmt/ranges.h>

#include <random>
#include <set>

#include "base/number.h"
#include "base/strings.h"
#include "document/json.h"
#include "identity/canonical.h"
#include "identity/sha256.h"
#include "support/files.h"
#include "support/linting.h"
#include "support/sample.h"

namespace ki::test {
namespace {

std::string canonicalOf(std::string_view json) {
  Tree tree;
  return canonical(parseTrustedJson(json, tree));
}

TEST(Canonical, NumbersAreLaidOutAsInEcmaScript) {
  EXPECT_EQ(canonicalOf("[1e20,1e21,1e-6,1e-7,-1.5e300,5e-324,100.0,123456.789e3]"),
            "[100000000000000000000,1e+21,0.000001,1e-7,-1.5e+300,5e-324,100,123456789]");
}

TEST(Canonical, KeysSortByUtf16Units) {
  EXPECT_EQ(canonicalOf(R"({"\ufb33":1,"\ud83d\ude00":2,"9":3,"10":4,"":5})"),
            "{\"\":5,\"10\":4,\"9\":3,\"😀\":2,\"\uFB33\":1}");
}

TEST(Canonical, OnlyWhatMustBeIsEscaped) {
  EXPECT_EQ(canonicalOf(R"("\u0000\u001f\b\n\"\\\/\u007f\u00e9")"), "\"\\u0000\\u001f\\b\\n\\\"\\\\/\x7Fé\"");
}

TEST(Canonical, AnEscapeIsFoundAtAnyPlace) {
  for (const auto& [raw, written] :
       {std::pair{"\"", "\\\""}, {"\\", "\\\\"}, {"\x1F", "\\u001f"}, {" ", " "}, {"é", "é"}}) {
    for (size_t size = 0; size < 20; ++size) {
      for (size_t at = 0; at <= size; ++at) {
        std::string out = "[";
        appendCanonicalString(out, std::string(size, 'a').insert(at, raw));
        ASSERT_EQ(out, "[\"" + std::string(size, 'a').insert(at, written) + "\"");
      }
    }
  }
}

TEST(Digest, HasOnlyLowercaseHexDigits) {
  for (int byte = 0; byte < 256; ++byte) {
    std::string text = sha256("").text();
    text.at(7 + byte % 64) = static_cast<char>(byte);
    const bool isHex = (byte >= '0' && byte <= '9') || (byte >= 'a' && byte <= 'f');
    ASSERT_EQ(Digest::parse(text).value_or(Digest{}).text(), isHex ? text : Digest{}.text());
  }
}

TEST(Digest, IsSha256) {
  EXPECT_EQ(sha256("abc").text(), "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(Digest, DurationsAndSetsAreNormalisedAndListsAreNot) {
  EXPECT_EQ(sample({{"dtypes: [bf16]", "dtypes: [fp8, bf16, fp8]"}}),
            edited(sample({{"dtypes: [bf16]", "dtypes: [bf16, fp8]"}}), "[bf16, fp8]", "[fp8, bf16, fp8]"));
  const auto runDigest = [](const Edits& edits) {
    return lintText(sample(edits), "a.yaml").catalog.all<ki::Run>().at(0)->digest;
  };
  EXPECT_EQ(runDigest({{"mean: 1600000", "mean: 1.6 ms"}, {"1597178", "1597178ns"}}), runDigest({}));
  EXPECT_NE(runDigest({{"38:15Z", "38:15.000Z"}}), runDigest({}));
  const auto stack = [](std::string_view list) {
    return digestOf(
        manifestOf("ServingStackRevision",
                   fmt::format(R"({{"project":{{"name":"s"}},"revision":{{}},"backends":{}}})", list)));
  };
  EXPECT_NE(stack(R"(["a","b"])"), stack(R"(["b","a"])"));
}

TEST(Keys, TheServingKeyIsTheHashOfItsParts) {
  const std::string model = manifestOf("ModelRevision", R"({"model":"M","tokenizer":{"name":"T"}})");
  const std::string workload =
      manifestOf("ServingWorkload", R"({"streaming":false,"loadGeneration":"offline"})");
  const std::string run = manifestOf(
      "ServingRun",
      fmt::format(
          R"({{"modelDigest":"{0}","configurationDigest":"{0}","workloadDigest":"{1}","status":"valid","qualityPolicy":"exact",)"
          R"("topology":{{"acceleratorModel":"X1","acceleratorsPerNode":8,"nodeCount":2}},"harness":{{"name":"h","version":"1"}},)"
          R"("observedAt":"2026-01-01T00:00Z","measurements":[{{"metric":"z","statistic":"p99","unit":"s","value":1}},)"
          R"({{"metric":"a","statistic":"mean","unit":"s","value":1}}]}})",
          digestOf(model), digestOf(workload)));
  const std::string parts = fmt::format(
      R"({{"modelDigest":"{}","tokenizer":"T","workloadDigest":"{}","protocolKey":"h/1/unspecified/non_streaming/offline",)"
      R"("topologyKey":"unknown/X1/8x2/unspecified","qualityPolicy":"exact","metricSetKey":"a·mean,z·p99"}})",
      digestOf(model), digestOf(workload));
  EXPECT_EQ(lintText(fmt::format("[{},{},{}]", model, workload, run)).catalog.all<AnyRun>().at(0)->key,
            sha256(canonicalOf(parts)));
}

/// Writes a value again with its keys shuffled, in JSON with random spacing or in block YAML.
/// The scalar `change` gets another value.
class Respelling {
 public:
  Respelling(std::mt19937& random, bool yaml, const Json* change = nullptr)
      : random_(random), yaml_(yaml), change_(change) {}

  std::string spell(Node node, size_t depth = 0) {
    const std::string indent = "\n" + std::string(2 * depth, ' ');
    Strings parts;
    for (const Node item : node.items())
      parts.push_back((yaml_ ? indent + "- " : space()) + spell(item, depth + 1));
    for (const Field field : node.fields())
      parts.push_back(
          fmt::format("{}\"{}\": {}", yaml_ ? indent : space(), field.key, spell(field.value, depth + 1)));
    if (node.isObject()) std::shuffle(parts.begin(), parts.end(), random_);
    if (!node.isObject() && !node.isArray()) return scalar(node);
    if (yaml_ && !parts.empty()) return fmt::format("{}", fmt::join(parts, ""));
    return fmt::format("{}{}{}", node.isObject() ? '{' : '[', fmt::join(parts, ","),
                       node.isObject() ? '}' : ']');
  }

 private:
  std::string space() { return std::string(random_() % 3, " \t\n"[random_() % 3]); }

  std::string scalar(Node node) {
    const bool changed = &node.json() == change_;
    if (node.isNumber()) {
      const double value = *node.figure() + (changed ? 1 : 0);
      return random_() % 2 == 0 ? formatNumber(value) : fmt::format("{:.17e}", value);
    }
    std::string text = canonical(node);
    char& last = text[text.size() - 2];
    if (changed) last = last == 'a' ? 'b' : 'a';
    return text;
  }

  std::mt19937& random_;
  bool yaml_;
  const Json* change_;
};

template <typename Check>
void forEachPublishedManifest(const Check& check) {
  const LintResult result = lintPaths({sourcePath("fixtures/records")});
  ASSERT_EQ(result.summary.manifests, 24U);
  for (const Record* record : result.catalog.records()) {
    Tree tree;
    const Node root =
        parseTrustedJson(readFile(result.catalog.files()[record->origin.file].input.name), tree);
    check(root.at(record->origin.pointer), *record);
  }
}

TEST(DigestProperty, KeyOrderLayoutSyntaxAndMetadataNeverChangeIt) {
  std::mt19937 random(3);
  forEachPublishedManifest([&](Node manifest, const Record& record) {
    for (int trial = 0; trial < 40; ++trial) {
      const Json* name = trial % 4 < 2 ? &manifest["metadata"]["name"].json() : nullptr;
      const bool yaml = trial % 2 == 0;
      const std::string text = Respelling(random, yaml, name).spell(manifest);
      ASSERT_EQ(digestOf(text, yaml ? "a.yaml" : "a.json"), record.digest.text()) << text;
    }
  });
}

void collectScalars(Node node, std::vector<const Json*>& scalars) {
  if (node.isString() || node.isNumber()) scalars.push_back(&node.json());
  for (const Node item : node.items()) collectScalars(item, scalars);
  for (const Field field : node.fields()) collectScalars(field.value, scalars);
}

TEST(DigestProperty, AnyChangeToASpecChangesIt) {
  std::mt19937 random(4);
  size_t valid = 0;
  forEachPublishedManifest([&](Node manifest, const Record& record) {
    std::vector<const Json*> scalars;
    collectScalars(manifest["spec"], scalars);
    std::set<std::string> seen = {record.digest.text()};
    for (const Json* scalar : scalars) {
      const std::string digest = digestOf(Respelling(random, false, scalar).spell(manifest));
      if (digest.empty()) continue;  // An enum or a date became invalid.
      EXPECT_TRUE(seen.insert(digest).second) << record.name.view() << " " << canonical(*scalar);
      ++valid;
    }
  });
  EXPECT_GT(valid, 250U);
}

}  // namespace
}  // namespace ki::test
