#pragma once

#include <map>
#include <string>
#include <string_view>

namespace ki {

// Without `force`, a file that exists is an Error, even if another process makes it meanwhile. After any
// Error, and if this process is killed, the destination is as it was or else whole.

/// Writes a file into a directory that exists, with the files that it cites from there.
void writeNewFile(const std::string& path, std::string content, std::map<std::string, std::string> beside,
                  bool force);

/// Writes files, given by their paths in it, into a directory that need not exist. Other files in it are left
/// alone.
void writeNewFiles(const std::string& directory, std::map<std::string, std::string> files, bool force);

}  // namespace ki
