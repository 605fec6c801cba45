#include "schema/source.h"

#include <algorithm>
#include <vector>

#include "base/embedded.h"
#include "base/error.h"
#include "base/strings.h"
#include "base/symbol.h"
#include "base/wording.h"
#include "document/json.h"
#include "document/json_writer.h"
#include "document/pointer.h"

namespace ki {
namespace {

/// Copies a part of a schema with its references made local, and lists the definitions that they name.
void copyLocalised(Node node, JsonWriter& out, std::vector<std::string_view>& used) {
  if (node.isArray()) {
    out.beginArray();
    for (const Node item : node.items()) copyLocalised(item, out, used);
    out.end();
  } else if (node.isObject()) {
    out.beginObject();
    for (const Field field : node.fields()) {
      out.key(field.key);
      if (field.key != "$ref") {
        copyLocalised(field.value, out, used);
        continue;
      }
      const std::string_view target = field.value.text();
      const std::string_view name = target.substr(target.rfind('/') + 1);
      out.string(target.substr(target.find('#')));
      if (std::find(used.begin(), used.end(), name) == used.end()) used.push_back(name);
    }
    out.end();
  } else {
    out.value(node);
  }
}

}  // namespace

std::string schemaName(Kind kind) {
  std::string name;
  for (const char c : nameOf(kind)) name.append(isUpper(c) && !name.empty() ? "-" : "").push_back(c);
  return lowercase(name);
}

std::string bundleSchema(std::string_view name) {
  Tree tree;
  const Node schema = parseTrustedJson(embeddedFile(fmt::format("schemas/{}.schema.json", name)), tree);
  const Node shared = parseTrustedJson(embeddedFile("schemas/common.schema.json"), tree)["definitions"];

  JsonWriter out(JsonWriter::Style::indented);
  std::vector<std::string_view> used;
  out.beginObject();
  for (const Field field : schema.fields()) copyLocalised(field.value, out.key(field.key), used);
  out.key("definitions").beginObject();
  size_t copied = 0;
  while (copied < used.size()) {  // Copying a definition may add others.
    const std::string_view definition = used[copied++];
    copyLocalised(shared[definition], out.key(definition), used);
  }
  return out.finish();
}

Node resolveReference(Node schema, Node part) {
  return part["$ref"] ? schema.at(part["$ref"].text().substr(1)) : part;
}

Node subschemaAt(Node schema, std::string_view pointer) {
  Node part = schema;
  while (!pointer.empty()) {
    const std::string step = takeStep(pointer);
    const Node child = part["items"]        ? part["items"]
                       : part["properties"] ? part["properties"][step]
                                            : part["additionalProperties"];
    part = resolveReference(schema, child);
  }
  return part;
}

std::string schemaNamed(const std::string& name) {
  if (name == "config" || name == "baseline") return bundleSchema(name);
  if (const auto kind = parseKind(name)) return bundleSchema(schemaName(*kind));
  const std::string guess = didYouMean(name, kindNames());
  throw Error("there is no kind {}; {}", quote(name),
              guess.empty() ? "the kinds are " + KindSet::all().names() : guess);
}

}  // namespace ki
