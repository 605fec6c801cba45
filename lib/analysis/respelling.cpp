#include "analysis/respelling.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/strings.h"
#include "document/json.h"
#include "identity/canonical.h"

namespace ki {
namespace {

using Respell = std::string_view (*)(std::string_view word);

/// Respells the values of one key in canonical JSON. They are tokens, which need no escapes.
std::string respelt(std::string_view json, std::string_view key, Respell respell) {
  const std::string start = fmt::format("\"{}\":\"", key);
  std::string out;
  for (size_t at = json.find(start); at != std::string_view::npos; at = json.find(start)) {
    at += start.size();
    const size_t end = std::min(json.find('"', at), json.size());
    out.append(json.substr(0, at)).append(respell(json.substr(at, end - at)));
    json.remove_prefix(end);
  }
  return out.append(json);
}

/// Appends a value with its texts in lower case and trimmed. The keys in `skipped` are left out of its top.
void appendLoosely(std::string& out, Node value, std::initializer_list<std::string_view> skipped = {}) {
  if (value.isString()) {
    const std::string text = lowercase(trim(value.text()));
    out += fmt::format("{}\"{}", text.size(), text);
  } else if (value.isObject() || value.isArray()) {
    out += '{';
    for (const Field field : value.fields()) {
      if (std::ranges::count(skipped, field.key) == 0)
        appendLoosely(out.append(field.key).append(":"), field.value);
    }
    for (const Node item : value.items()) appendLoosely(out, item);
    out += '}';
  } else {
    out.append(canonical(value)).append(",");
  }
}

}  // namespace

std::string looseSpec(const Environment& environment, const GpuTable& gpus) {
  const Gpu* card = gpus.meant(environment.product, environment.formFactor);
  const GpuName name(card != nullptr ? card->name : environment.product.view(),
                     card != nullptr ? "" : environment.formFactor.view());
  // A form factor may also hold words that name no variant, such as a runner's.
  std::string out = fmt::format("{} {} {} {} ", name.model, fmt::join(name.variant, "-"),
                                GpuName(environment.formFactor).model, chipOf(environment.architecture));
  Tree tree;
  const Node spec = parseTrustedJson(environment.spec, tree);
  appendLoosely(out, spec["hardware"], {"product", "formFactor", "architecture"});
  appendLoosely(out, spec, {"hardware"});
  return out;
}

std::string looseSpec(const Protocol& protocol) {
  Tree tree;
  std::string out;
  const std::string json = respelt(protocol.spec, "primaryStatistic", canonicalStatistic);
  appendLoosely(out, parseTrustedJson(json, tree));
  return out;
}

std::string looseSpec(const Operation& operation) {
  const Respell dtype = [](std::string_view word) { return word == "float" ? word : canonicalDtype(word); };
  return respelt(respelt(operation.spec, "dtype", dtype), "family", canonicalFamily);
}

std::string looseSpec(const Workload& workload, const Digest& operation) {
  std::string spec = respelt(workload.spec, "dtype", canonicalDtype);
  if (workload.isSuite()) spec = respelt(spec, "statistic", canonicalStatistic);
  return operation == workload.operationDigest()
             ? spec
             : replaceAll(spec, workload.operationDigest().text(), operation.text());
}

std::string looseMetric(const Run& run) {
  const Run::Primary primary = run.primary().value_or(Run::Primary{});
  return fmt::format("{}:{}:{}", primary.metric, canonicalStatistic(primary.statistic),
                     nanosecondsPer(primary.unit) ? "ns" : primary.unit);
}

}  // namespace ki
