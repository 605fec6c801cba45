#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ki {

constexpr std::string_view kWhitespace = " \t\r\n";

// Unlike <cctype>, these ignore the locale and take any char.
constexpr bool isDigit(char c) {
  return c >= '0' && c <= '9';
}
constexpr bool isLower(char c) {
  return c >= 'a' && c <= 'z';
}
constexpr bool isUpper(char c) {
  return c >= 'A' && c <= 'Z';
}
constexpr bool isLowerHex(char c) {
  return isDigit(c) || (c >= 'a' && c <= 'f');
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Whether a URI reference has no scheme, no leading slash and no host.
inline bool isRelativePath(std::string_view uri) {
  return !uri.starts_with('/') && !contains(uri.substr(0, uri.find('/')), ":");
}

std::string_view trim(std::string_view text);
std::string lowercase(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);
/// With an LF for each CRLF, which git may write on checkout.
std::string withLineFeeds(std::string_view text);

/// Whether text is the full id of a git commit.
bool isCommitId(std::string_view text);

/// Removes the first line from `text`, and returns it without its LF or CRLF.
std::string_view takeLine(std::string_view& text);

/// Removes the leading decimal digits from `text`, and returns them.
std::string_view takeDigits(std::string_view& text);

/// Removes `prefix` from `text` if it is there.
bool takePrefix(std::string_view& text, std::string_view prefix);

}  // namespace ki
