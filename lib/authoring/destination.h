#pragma once

#include <map>
#include <string>
#include <string_view>

namespace ki {

// Without `force`, a file that exists is an Error. After any Error, the destination is as it was.

void writeNewFile(const std::string& path, std::string_view content, bool force);

/// Writes files, given by their paths in it, into a directory that need not exist. Other files in it are left
/// alone.
void writeNewFiles(const std::string& directory, std::map<std::string, std::string> files, bool force);

}  // namespace ki
