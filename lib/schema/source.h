#pragma once

#include <string>
#include <string_view>

#include "document/tree.h"
#include "schema/kind.h"

namespace ki {

/// The file name in schemas/ without ".schema.json": "benchmark-run".
std::string schemaName(Kind kind);

/// An embedded schema as one self-contained document: the shared definitions that it uses are copied in.
Node bundleSchema(std::string_view name, Tree& tree);
/// The same as text, by the name of a kind, "config" or "baseline". Any other name is an Error.
std::string schemaNamed(const std::string& name);

/// The part of a bundled schema that describes what `pointer` points to, with `$ref` followed.
Node subschemaAt(Node schema, std::string_view pointer);

/// Follows the `$ref` of a part of a bundled schema, if it has one.
Node resolveReference(Node schema, Node part);

}  // namespace ki
