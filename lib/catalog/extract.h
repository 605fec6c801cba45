#pragma once

#include <memory>

#include "catalog/record.h"
#include "document/node.h"

namespace ki {

/// The typed record of a valid, normalised manifest. Its digest, name and origin are left to the caller.
std::unique_ptr<Record> extractRecord(Kind kind, Node manifest, SymbolPool& pool);

}  // namespace ki
