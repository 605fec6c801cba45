#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sources/kernelbench/python/tokens.h"

namespace ki::python {

/// Splits at each `separator` outside brackets. There is always at least one part.
std::vector<Tokens> splitAt(Tokens tokens, std::string_view separator);

/// Whether a statement begins with `if`, `for`, `def` or another keyword that opens a block.
bool opensBlock(Tokens statement);

/// The names that a line may give another value: by assignment, `for`, `as`, `del`, `:=` or a method call.
std::vector<std::string_view> namesChangedBy(const Line& line);

/// The lines that run when a module is imported: not the bodies of its functions and classes, nor the
/// block under `if __name__ == "__main__"`.
std::vector<const Line*> linesRunOnImport(const std::vector<Line>& lines);

/// The body of the last unindented `def name`, a line for each statement.
std::optional<std::vector<Line>> functionBody(const std::vector<Line>& lines, std::string_view name);

}  // namespace ki::python
