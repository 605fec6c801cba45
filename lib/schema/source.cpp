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

/// Makes the references in a part of a schema local, and lists the definitions that they name.
void localise(Json& part, std::vector<std::string_view>& used) {
  if (part.IsArray()) {
    for (Json& item : part.GetArray()) localise(item, used);
  }
  if (!part.IsObject()) return;
  for (Json::Member& member : part.GetObject()) {
    if (textOf(member.name) != "$ref") {
      localise(member.value, used);
      continue;
    }
    std::string_view target = textOf(member.value);
    target.remove_prefix(target.find('#'));
    member.value.SetString(rapidjson::StringRef(target.data(), target.size()));
    const std::string_view name = target.substr(target.rfind('/') + 1);
    if (std::find(used.begin(), used.end(), name) == used.end()) used.push_back(name);
  }
}

std::string schemaText(std::string_view name) {
  Tree tree;
  return JsonWriter(JsonWriter::Style::indented).value(bundleSchema(name, tree)).finish();
}

}  // namespace

std::string schemaName(Kind kind) {
  std::string name;
  for (const char c : nameOf(kind)) name.append(isUpper(c) && !name.empty() ? "-" : "").push_back(c);
  return lowercase(name);
}

Node bundleSchema(std::string_view name, Tree& tree) {
  const Node schema = parseTrustedJson(embeddedFile(fmt::format("schemas/{}.schema.json", name)), tree);
  const Node shared = parseTrustedJson(embeddedFile("schemas/common.schema.json"), tree)["definitions"];

  std::vector<std::string_view> used;
  localise(editable(schema), used);
  Json definitions(rapidjson::kObjectType);
  while (definitions.MemberCount() < used.size()) {  // A definition may add others.
    const std::string_view key = used[definitions.MemberCount()];
    Json& definition = editable(shared[key]);
    localise(definition, used);
    definitions.AddMember(rapidjson::StringRef(key.data(), key.size()), definition, tree.memory());
  }
  editable(schema).AddMember("definitions", definitions, tree.memory());
  return schema;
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
  if (name == "config" || name == "baseline") return schemaText(name);
  if (const auto kind = parseKind(name)) return schemaText(schemaName(*kind));
  const std::string guess = didYouMean(name, kindNames());
  throw Error("there is no kind {}; {}", quote(name),
              guess.empty() ? "the kinds are " + KindSet::all().names() : guess);
}

}  // namespace ki
