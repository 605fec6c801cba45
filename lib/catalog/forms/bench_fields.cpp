#include "catalog/forms/bench_fields.h"

#include <algorithm>

#include "base/strings.h"
#include "document/pointer.h"
#include "schema/violation.h"

namespace ki {
namespace {

constexpr auto kBenchFields = std::to_array<BenchField>({
    {Kind::project, "/spec/name", "/project/name"},
    {Kind::project, "/spec/repository", "/project/repository"},
    {Kind::project, "/spec/repository", "/implementation/repository"},
    {Kind::workloadCase, "/spec", "/workload"},
    {Kind::workloadCase, "/spec/operationSpecDigest", "/operation/specDigest"},
    {Kind::protocol, "/spec", "/protocol"},
    {Kind::environment, "/spec", "/environment"},
    {Kind::implementation, "/spec/projectRevision/repository", "/project/repository"},
    {Kind::implementation, "/spec/projectRevision/repository", "/implementation/repository"},
    {Kind::implementation, "/spec/projectRevision/commit", "/implementation/commit"},
    {Kind::implementation, "/spec/operation/specDigest", "/operation/specDigest"},
    {Kind::implementation, "/spec/callable/language", "/implementation/language"},
    {Kind::implementation, "/spec/callable/path", "/implementation/path"},
    {Kind::implementation, "/spec/callable/symbol", "/implementation/symbol"},
    {Kind::implementation, "/spec/callable/interface", "/implementation/interface"},
    {Kind::implementation, "/spec/support/hardwareArchitectures", "/implementation/architectures"},
    {Kind::implementation, "/spec/support/productsTested/0", "/environment/hardware/product"},
    {Kind::implementation, "/spec/support/dtypes", "/implementation/dtypes"},
    {Kind::implementation, "/spec/licensing/declared", "/implementation/license"},
    {Kind::run, "/spec/status", "/run/status"},
    {Kind::run, "/spec/correctness", "/run/correctness"},
    {Kind::run, "/spec/timing", "/run/timing"},
    {Kind::run, "/spec/observedAt", "/run/observedAt"},
});

struct BenchSection {
  std::string_view key;
  Kind kind;
  /// The run's field that holds its digest.
  std::string_view reference;
  /// Words, of which `optional` is "*" where a manifest's schema knows the fields.
  std::string_view required;
  std::string_view optional;
};

constexpr auto kBenchSections = std::to_array<BenchSection>({
    {"project", Kind::project, "", "name", "repository"},
    {"operation", Kind::operation, "", "specDigest", ""},
    {"workload", Kind::workloadCase, "/spec/workloadDigest", "", "*"},
    {"implementation", Kind::implementation, "/spec/implementationDigest", "name language",
     "repository commit path symbol interface architectures dtypes license"},
    {"protocol", Kind::protocol, "/spec/protocolDigest", "", "*"},
    {"environment", Kind::environment, "/spec/environmentDigest", "", "*"},
    {"run", Kind::run, "", "timing observedAt", "status correctness"},
});

std::vector<std::string_view> wordsOf(std::string_view text) {
  return text.empty() ? std::vector<std::string_view>() : split(text, ' ');
}

void checkKeys(Node object, std::string_view pointer, const std::vector<std::string_view>& required,
               const std::vector<std::string_view>& optional, Problems& problems) {
  for (const std::string_view key : required) {
    if (!object[key]) problems.push_back(missingField(pointer, key, "add it: a bench record needs it"));
  }
  std::vector<std::string_view> known = required;
  known.insert(known.end(), optional.begin(), optional.end());
  for (const Field field : object.fields()) {
    if (problems.size() > FaultBudget::kMostFaults) break;
    if (std::find(known.begin(), known.end(), field.key) == known.end()) {
      problems.push_back(unknownField(pointer, field.key, known));
    }
  }
}

void checkSection(const BenchSection& section, Node value, Problems& problems) {
  const std::string pointer = childPointer("", section.key);
  if (!value.isObject()) {
    problems.push_back(wrongValue(pointer, "an object", value, "write its fields as an object"));
    return;
  }
  if (section.optional != "*")
    checkKeys(value, pointer, wordsOf(section.required), wordsOf(section.optional), problems);
  const Node name = value["name"];
  const std::string text = lowercase(name.text());
  const bool takesName = section.optional == "*" || section.required.starts_with("name");
  if (takesName && name &&
      std::none_of(text.begin(), text.end(), [](char c) { return isLower(c) || isDigit(c); })) {
    problems.push_back(wrongValue(childPointer(pointer, "name"), "text with a letter from a to z or a digit",
                                  name, "the manifest's name is made of those"));
  }
}

}  // namespace

std::span<const BenchField> benchFields() {
  return kBenchFields;
}

Node givenValue(Node record, const BenchField& field) {
  const Node value = record.at(field.inRecord);
  const std::string_view key = field.inRecord.substr(field.inRecord.rfind('/') + 1);
  const std::vector<std::string_view> mayBeEmpty = wordsOf("repository commit path symbol interface license");
  const bool blank = value.isString() && value.text().empty();
  return blank && std::find(mayBeEmpty.begin(), mayBeEmpty.end(), key) != mayBeEmpty.end() ? Node() : value;
}

std::string pointerInBenchRecord(Kind kind, std::string_view pointer, Node record) {
  const auto covers = [&](const BenchField& field) {
    return field.kind == kind && isWithin(pointer, field.inManifest);
  };
  // Looking a value up takes time in a wide object, so it is only done to choose between fields.
  const bool ambiguous = std::count_if(kBenchFields.begin(), kBenchFields.end(), covers) > 1;
  const BenchField* origin = nullptr;
  for (const BenchField& field : kBenchFields) {
    if (!covers(field)) continue;
    std::string inRecord = std::string(field.inRecord).append(pointer.substr(field.inManifest.size()));
    if (ambiguous && givenValue(record, field) && record.at(inRecord)) return inRecord;
    if (origin == nullptr || field.inManifest.size() > origin->inManifest.size()) origin = &field;
  }
  if (origin != nullptr)
    return std::string(origin->inRecord).append(pointer.substr(origin->inManifest.size()));
  const bool isReference = kind == Kind::run && pointer.ends_with("Digest");
  for (const BenchSection& section : kBenchSections) {
    if (isReference ? section.reference == pointer : section.kind == kind)
      return childPointer("", section.key);
  }
  return "";
}

size_t countBenchSections(Node document) {
  return std::count_if(kBenchSections.begin(), kBenchSections.end(),
                       [&](const BenchSection& section) { return bool(document[section.key]); });
}

Problems checkBenchOutline(Node record) {
  Problems problems;
  std::vector<std::string_view> keys;
  keys.reserve(kBenchSections.size());
  for (const BenchSection& section : kBenchSections) keys.push_back(section.key);
  checkKeys(record, "", keys, {}, problems);
  for (const BenchSection& section : kBenchSections) {
    if (record[section.key]) checkSection(section, record[section.key], problems);
  }
  // Where the project has a repository too, this one is copied to no manifest, so no schema checks it.
  if (const Node repository = record["implementation"]["repository"]; repository && !repository.isString()) {
    problems.push_back(
        wrongValue("/implementation/repository", "a string", repository, "write an https URL"));
  }
  return problems;
}

}  // namespace ki
