#include <algorithm>

#include "catalog/forms/forms.h"
#include "document/pointer.h"
#include "schema/violation.h"

namespace ki {
namespace {

const std::vector<std::string_view>& submissionLists() {
  static const std::vector<std::string_view> kLists = {"projects", "operations", "workloads",
                                                       "implementations", "runs"};
  return kLists;
}

/// Calls `read(item, pointer)` for each item of one of the submission's lists.
template <typename Read>
void forEachListed(Intake& intake, std::string_view key, const Read& read) {
  const Node list = intake.root()[key];
  const std::string pointer = childPointer("", key);
  if (list && !list.isArray()) {
    intake.report(wrongValue(pointer, "a list", list, "put the items in [ ], or leave the key out"),
                  list.isNull() ? KindSet() : KindSet::all());
  }
  size_t index = 0;
  for (const Node item : list.items()) {
    if (intake.givenUp()) break;
    read(item, childPointer(pointer, index++));
  }
}

void readImplementation(Intake& intake, Node entry, const std::string& pointer,
                        const std::shared_ptr<std::vector<Symbol>>& projects) {
  if (looksLikeManifest(entry)) {
    return intake.report(wrongValue(pointer, "{projectSlug, manifest}", entry,
                                    "put the manifest under \"manifest\", beside its project's slug"),
                         {Kind::implementation});
  }
  if (!checkFields(intake, entry, pointer, {"projectSlug", "manifest"})) return;
  const Node slug = entry["projectSlug"];
  if (!slug)
    intake.report(missingField(pointer, "projectSlug", "add the slug of one of the submission's projects"));
  if (slug && !slug.isString())
    intake.report(wrongValue(pointer + "/projectSlug", "a string", slug, "quote it"));
  if (!entry["manifest"])
    return intake.report(missingField(pointer, "manifest", "add the ImplementationRevision"),
                         {Kind::implementation});

  const Record* record = intake.manifest(entry["manifest"], pointer + "/manifest", {Kind::implementation});
  if (record == nullptr || !slug.isString()) return;
  intake.out().projectLinks.push_back(
      {intake.origin(pointer + "/projectSlug"), record->digest, intake.pool().intern(slug.text()), projects});
}

}  // namespace

bool isSubmission(Node root) {
  size_t lists = 0;
  bool manifests = false;
  for (const std::string_view key : submissionLists()) {
    lists += root[key].isArray() ? 1 : 0;
    manifests = manifests || (root[key] && holdsManifest(root));
  }
  // Other tools' files have a key such as "runs" too, but with keys of their own beside it.
  return manifests || (lists > 0 && lists == root.fields().size());
}

void readSubmission(Intake& intake) {
  intake.setForm(Form::submission);
  checkFields(intake, intake.root(), "", submissionLists());
  if (std::all_of(intake.root().fields().begin(), intake.root().fields().end(),
                  [](Field field) { return field.value.isArray() && field.value.items().empty(); })) {
    intake.report(
        {InputRule::schema, {}, "this submission holds no manifest", "add one, or remove the file"});
  }

  auto projects = std::make_shared<std::vector<Symbol>>();
  bool projectsValid = true;
  forEachListed(intake, "projects", [&](Node item, const std::string& pointer) {
    const bool valid = intake.manifest(item, pointer, {Kind::project}) != nullptr;
    if (valid) projects->push_back(intake.out().occurrences.back().name);
    projectsValid = projectsValid && valid;
  });
  if (!projectsValid) projects = nullptr;

  forEachListed(intake, "operations", [&](Node item, const std::string& pointer) {
    intake.manifest(item, pointer, {Kind::operation});
  });
  forEachListed(intake, "workloads", [&](Node item, const std::string& pointer) {
    intake.manifest(item, pointer, kWorkloadKinds);
  });
  forEachListed(intake, "implementations", [&](Node item, const std::string& pointer) {
    readImplementation(intake, item, pointer, projects);
  });
  forEachListed(intake, "runs", [&](Node item, const std::string& pointer) {
    if (!looksLikeManifest(item)) {
      readBundle(intake, item, pointer);
      return;
    }
    intake.report(wrongValue(pointer, "{run, protocol, environment}", item,
                             "put the manifest under \"run\", beside its protocol and environment"),
                  {Kind::run});
  });
}

}  // namespace ki
