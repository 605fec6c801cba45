#include "identity/ssh_patterns.h"

#include <fnmatch.h>

#include "base/strings.h"

namespace ki {
namespace {

/// In SSH's patterns only * and ? are special.
bool matchesSshPattern(std::string_view pattern, std::string_view text) {
  return ::fnmatch(replaceAll(pattern, "[", "[[]").c_str(), std::string(text).c_str(), FNM_NOESCAPE) == 0;
}

}  // namespace

bool matchesSshList(std::string_view patterns, std::string_view text) {
  bool matches = false;
  for (std::string_view pattern : split(patterns, ',')) {
    const bool isNegated = takePrefix(pattern, "!");
    if (!matchesSshPattern(pattern, text)) continue;
    if (isNegated) return false;
    matches = true;
  }
  return matches;
}

}  // namespace ki
