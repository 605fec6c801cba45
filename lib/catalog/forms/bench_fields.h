#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/problem.h"
#include "document/node.h"
#include "schema/kind.h"

namespace ki {

/// A value of a flat bench record, and its place in one of the six manifests.
struct BenchField {
  Kind kind;
  std::string_view inManifest;
  std::string_view inRecord;
};

/// Where several share a place in a manifest, the first that the record gives counts.
std::span<const BenchField> benchFields();

/// The value that a record gives for a field. As in the registry, an optional text that is empty is none.
Node givenValue(Node record, const BenchField& field);

/// The pointer into a record for a pointer into one of its manifests. What has no value of its own there,
/// such as a digest, points to what it was made from. Without `record`, the first of two origins is named.
std::string pointerInBenchRecord(Kind kind, std::string_view pointer, Node record = {});

/// How many of a record's seven top-level keys a document has.
size_t countBenchSections(Node document);

/// The faults that the manifests' schemas cannot see: missing sections, unknown fields and unusable names.
Problems checkBenchOutline(Node record);

}  // namespace ki
