#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/file.h"

namespace ki {

/// By their paths from one directory.
using NewFiles = std::map<std::string, PiecedText>;

/// `texts` must outlive the result.
NewFiles newFilesOf(const std::map<std::string, std::string>& texts);

/// Reads past File, so that a ReadLog does not take the file for an input.
bool holdsText(const std::string& path, const PiecedText& text);

// Without `force`, a file that exists is an Error, even if another process makes it meanwhile. After any
// Error, and if this process is killed, the destination is as it was or else whole.

/// Writes a file into a directory that exists, with the files that it cites from there.
void writeNewFile(const std::string& path, PiecedText content, NewFiles beside, bool force);

/// Writes files, given by their paths in it, into a directory that need not exist. Other files in it are left
/// alone.
void writeNewFiles(const std::string& directory, NewFiles files, bool force);
void writeNewFiles(const std::string& directory, const std::map<std::string, std::string>& texts, bool force);

}  // namespace ki
