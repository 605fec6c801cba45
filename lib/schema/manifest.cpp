#include "schema/manifest.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <mutex>

#include "base/unicode.h"
#include "base/wording.h"
#include "document/tree.h"
#include "schema/duration.h"
#include "schema/source.h"
#include "schema/validator.h"
#include "schema/violation.h"

namespace ki {
namespace {

/// Compiles a kind's schema on first use, so that one small file costs only the kinds that it holds.
const Validator& validatorFor(Kind kind) {
  struct Lazy {
    std::once_flag once;
    std::unique_ptr<Validator> validator;
  };
  static std::array<Lazy, kKindCount> all;
  Lazy& lazy = all[static_cast<size_t>(kind)];
  std::call_once(lazy.once, [&] { lazy.validator = std::make_unique<Validator>(schemaName(kind)); });
  return *lazy.validator;
}

void normaliseDurations(Node node) {
  if (node.isString()) editable(node) = numberValue(parseDuration(node.text()).value_or(0));
  for (const Node item : node.items()) normaliseDurations(item);
  for (const Field field : node.fields()) normaliseDurations(field.value);
}

void normaliseSet(Json& list) {
  std::sort(list.Begin(), list.End(),
            [](const Json& a, const Json& b) { return utf16Less(textOf(a), textOf(b)); });
  const Json* end = std::unique(list.Begin(), list.End());
  while (list.End() != end) list.PopBack();
}

}  // namespace

Problems validateManifest(Node manifest, KindSet allowed) {
  if (!manifest.isObject()) {
    return {wrongValue("", "a manifest", manifest,
                       "a manifest is an object with apiVersion, kind, metadata and spec")};
  }
  const Node name = manifest["kind"];
  const auto kind = parseKind(name.text());
  if (!kind) {
    const std::string choices = fmt::format("the kind is {}", allowed.names());
    if (!name) return {missingField("", "kind", choices)};
    const std::string guess = didYouMean(name.text(), kindNames());
    return {wrongValue("/kind", "a kind of manifest", name, guess.empty() ? choices : guess)};
  }
  Problems problems = validatorFor(*kind).validate(manifest);
  if (!allowed.has(*kind)) {
    problems.push_back(wrongValue("/kind", fmt::format("{} in this place", allowed.names()), name,
                                  "move the manifest to the place for its kind"));
  }
  return problems;
}

void normalise(Kind kind, Json& manifest) {
  const Node spec = Node(manifest)["spec"];
  if (kind == Kind::run) normaliseDurations(spec["timing"]["latencyNs"]);
  if (kind == Kind::protocol) normaliseDurations(spec["measurement"]["warmupDuration"]);
  if (kind == Kind::implementation) {
    for (const Field field : spec["support"].fields()) normaliseSet(editable(field.value));
  }
}

}  // namespace ki
