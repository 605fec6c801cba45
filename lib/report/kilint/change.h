#pragma once

#include <string>

#include "document/json_writer.h"
#include "gate/gate.h"
#include "report/common/table.h"

namespace ki {

/// "2 new runs since 1a2b3c4d5e6f".
std::string changeHeading(const Change& change);

/// A header, and a row for each new run with its figures, its digest and remarks. The cells are
/// not yet escaped.
std::vector<TableRow> newRunRows(const Change& change);

/// The new runs, the review and the hidden files, for a terminal. Unless `showAll`, those past the first
/// few dozen are only counted.
std::string renderChange(const Change& change, bool showAll);

/// Adds "base", "newRuns", "excludedFiles" and the review to an open object.
void writeChange(JsonWriter& out, const Change& change);

}  // namespace ki
