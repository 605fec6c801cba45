#pragma once

#include <optional>
#include <string_view>

#include "base/problem.h"

namespace ki {

/// Finds the first byte that shows that text is not UTF-8.
std::optional<Problem> findWrongEncoding(std::string_view text);

/// Finds a CR with no LF after it. The registry does not take one for a line end, even in JSON.
std::optional<Problem> findBareCarriageReturn(std::string_view text);

/// Finds what pasting from a page or a chat leaves in YAML: a Markdown fence, or a no-break space as
/// indentation.
std::optional<Problem> findPasteMarks(std::string_view text);

/// Finds what git leaves in place of a file's content: an LFS pointer, or merge-conflict markers.
std::optional<Problem> findGitLeftovers(std::string_view text);

/// A wrong encoding, with its line in the message, or else git's leftovers. For readers that show no places.
std::optional<Problem> findForeignText(std::string_view text);

}  // namespace ki
