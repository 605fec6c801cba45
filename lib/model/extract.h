#pragma once

#include <memory>

#include "document/node.h"
#include "model/record.h"

namespace ki {

/// The typed record of a valid, normalised manifest. Its digest, name and origin are left to the caller.
std::unique_ptr<Record> extractRecord(Kind kind, Node manifest, SymbolPool& pool);

/// The copy shares the symbols of the original.
std::unique_ptr<Record> copyOf(const Record& record);

}  // namespace ki
