#include "identity/keys.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "base/number.h"
#include "identity/canonical.h"
#include "identity/sha256.h"

namespace ki {

Digest manifestDigest(Node manifest) {
  std::string bytes;
  appendIdentity(bytes, manifest);
  return sha256(bytes);
}

Digest correctnessKey(Node correctness) {
  std::string bytes = R"({"correctness":)";
  appendCanonical(bytes, correctness);
  return sha256(bytes.append("}"));
}

std::string ComparisonKeyParts::canonical() const {
  // No part can need an escape: they are digests and tokens.
  return fmt::format(
      R"({{"correctness":"{}","environment":"{}","metric":"{}","operation":"{}","protocol":"{}","v":1,"workload":"{}"}})",
      correctness.text(), environment.text(), metric, operation.text(), protocol.text(), workload.text());
}

std::string ServingKeyParts::canonical() const {
  std::string out;
  appendCanonicalString(out.append(R"({"metricSetKey":)"), metricSet);
  appendCanonicalString(out.append(R"(,"modelDigest":)"), model.text());
  appendCanonicalString(out.append(R"(,"protocolKey":)"), protocol);
  appendCanonicalString(out.append(R"(,"qualityPolicy":)"), qualityPolicy);
  out.append(R"(,"tokenizer":)").append(tokenizer ? "" : "null");
  if (tokenizer) appendCanonicalString(out, *tokenizer);
  appendCanonicalString(out.append(R"(,"topologyKey":)"), topology);
  appendCanonicalString(out.append(R"(,"workloadDigest":)"), workload.text());
  return out.append("}");
}

std::string harnessKey(Node spec) {
  return fmt::format("{}/{}/{}", spec["harness"]["name"].text(), spec["harness"]["version"].text(),
                     spec["placement"].text("unspecified"));
}

std::string topologyKey(Node spec) {
  const Node topology = spec["topology"];
  return fmt::format(
      "{}/{}/{}x{}/{}", topology["acceleratorVendor"].text("unknown"), topology["acceleratorModel"].text(),
      formatNumber(*topology["acceleratorsPerNode"].figure()), formatNumber(*topology["nodeCount"].figure()),
      topology["interconnect"].text("unspecified"));
}

std::string metricSetKey(Node spec) {
  std::set<std::string> pairs;
  for (const Node measurement : spec["measurements"].items()) {
    pairs.insert(fmt::format("{}\u00B7{}", measurement["metric"].text(), measurement["statistic"].text()));
  }
  return fmt::format("{}", fmt::join(pairs, ","));
}

}  // namespace ki
