#include "catalog/forms/forms.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/wording.h"
#include "catalog/forms/bench_record.h"
#include "document/limits.h"
#include "document/pointer.h"
#include "schema/violation.h"

namespace ki {
namespace {

bool hasOurVersion(Field field) {
  return field.key == "apiVersion" &&
         (field.value.text().starts_with("kernelindex.dev/") || field.value.text().starts_with("kitools/"));
}

bool isBundle(Node node) {
  const int keys = (node["run"] ? 1 : 0) + (node["protocol"] ? 1 : 0) + (node["environment"] ? 1 : 0);
  return keys == 3 || (keys > 0 && (looksLikeManifest(node["run"]) || looksLikeManifest(node["protocol"]) ||
                                    looksLikeManifest(node["environment"])));
}

/// Finds the first manifest below a value, other than in `read`.
bool findUnread(Node node, Node read, const Trail& trail, std::string& pointer) {
  if ((!node.isObject() && !node.isArray()) || (read && &node.json() == &read.json())) return false;
  if (node["spec"] && looksLikeManifest(node)) {
    pointer = trail.pointer();
    return true;
  }
  for (size_t index = 0; index < node.items().size(); ++index) {
    if (findUnread(node.item(index), read, {&trail, {}, index}, pointer)) return true;
  }
  return std::any_of(node.fields().begin(), node.fields().end(), [&](Field field) {
    return findUnread(field.value, read, {&trail, field.key}, pointer);
  });
}

void checkSubmittedSize(Intake& intake) {
  const size_t size = intake.document().text.size();
  if (size <= kMostSubmittedBytes) return;
  intake.refuse(
      "", fmt::format("this document has {}, and the registry takes 262,144 at most", counted(size, "byte")),
      "split it into several submissions");
}

bool readKnownForm(Intake& intake) {
  const Node root = intake.root();
  if (intake.document().parsed->syntax == Syntax::page) {
    readPage(intake);
  } else if (root["table"].isString() && root["row"]) {
    readExportRow(intake);
  } else if (looksLikeManifest(root)) {
    intake.manifest(root, "");
  } else if (root.isArray()) {
    if (std::none_of(root.items().begin(), root.items().end(), looksLikeManifest)) return false;
    size_t index = 0;
    for (const Node item : root.items()) {
      if (intake.givenUp()) break;
      intake.manifest(item, childPointer("", index++));
    }
  } else if (isBundle(root["manifest"])) {
    readApiResponse(intake);
  } else if (isBenchRecord(root)) {
    readBenchRecord(intake);
    checkSubmittedSize(intake);
  } else if (!root["runs"] && isBundle(root)) {
    intake.setForm(Form::bundle);
    readBundle(intake, root, "");
  } else if (isSubmission(root)) {
    readSubmission(intake);
    checkSubmittedSize(intake);
  } else {
    return false;
  }
  return true;
}

}  // namespace

bool looksLikeManifest(Node node) {
  return std::any_of(node.fields().begin(), node.fields().end(), [](Field field) {
    return hasOurVersion(field) || (field.key == "kind" && parseKind(field.value.text()));
  });
}

bool holdsManifest(Node node, int levels) {
  if (node["spec"] && looksLikeManifest(node)) return true;
  if (levels == 0) return false;
  return std::any_of(node.items().begin(), node.items().end(),
                     [&](Node item) { return holdsManifest(item, levels - 1); }) ||
         std::any_of(node.fields().begin(), node.fields().end(),
                     [&](Field field) { return holdsManifest(field.value, levels - 1); });
}

Recognition readDocument(Intake& intake) {
  if (readKnownForm(intake)) return Recognition::read;
  if (!holdsManifest(intake.root())) return Recognition::foreign;
  Problem problem = unrecognizedDocument({});
  problem.message = "this document holds manifests, but is none of the input forms";
  intake.report(std::move(problem), KindSet::all());
  return Recognition::unknownForm;
}

void refuseUnread(Intake& intake, Node read) {
  std::string pointer;
  if (!findUnread(intake.root(), read, {}, pointer)) return;
  intake.report({InputRule::unrecognizedDocument,
                 {.pointer = pointer},
                 "this manifest is in an export row or an API response, at a place where none is read",
                 "give it a document of its own; a submission has no keys table and row"},
                KindSet::all());
}

Problem unrecognizedDocument(Place place) {
  return {
      InputRule::unrecognizedDocument, std::move(place), "this document is none of the input forms",
      "expected a manifest (with apiVersion and kind) or a list of them, a run bundle, a submission, a bench "
      "record, an export row, an API response or a saved run page"};
}

bool checkFields(Intake& intake, Node node, const std::string& pointer,
                 const std::vector<std::string_view>& fields) {
  if (!node.isObject()) {
    intake.report(
        wrongValue(pointer, "an object", node, fmt::format("its fields are {}", fmt::join(fields, ", "))),
        KindSet::all());
    return false;
  }
  for (const Field field : node.fields()) {
    if (intake.givenUp()) break;
    if (std::find(fields.begin(), fields.end(), field.key) != fields.end()) continue;
    intake.report(unknownField(pointer, field.key, fields),
                  holdsManifest(field.value) ? KindSet::all() : KindSet());
  }
  return true;
}

}  // namespace ki
