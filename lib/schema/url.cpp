#include "schema/url.h"

#include <arpa/inet.h>

#include <algorithm>
#include <string>

#include "base/number.h"
#include "base/strings.h"
#include "base/unicode.h"

namespace ki {
namespace {

bool isAddress(int family, std::string_view text) {
  in6_addr address{};
  return ::inet_pton(family, std::string(text).c_str(), &address) == 1;
}

const char* findHostFault(std::string_view spelling) {
  if (spelling.starts_with('[')) {
    const bool valid =
        spelling.ends_with(']') && isAddress(AF_INET6, spelling.substr(1, spelling.size() - 2));
    return valid ? nullptr : "its host is not a valid IPv6 address";
  }
  std::string host = lowercase(spelling);
  if (host.ends_with('.')) host.pop_back();
  if (host.empty()) return "it has no host";
  const auto allowed = [](char c) { return isLower(c) || isDigit(c) || c == '-' || c == '_' || c == '.'; };
  if (!std::all_of(host.begin(), host.end(), allowed))
    return "its host may hold only ASCII letters, digits, -, _ and dots";
  if (host.starts_with("xn--") || contains(host, ".xn--"))
    return "an internationalised host cannot be checked";

  std::string_view last = std::string_view(host).substr(host.rfind('.') + 1);
  const bool numeric = takePrefix(last, "0x") ? std::all_of(last.begin(), last.end(), isLowerHex)
                                              : std::all_of(last.begin(), last.end(), isDigit);
  return numeric && !isAddress(AF_INET, host) ? "its host ends in a number, but is not a plain IPv4 address"
                                              : nullptr;
}

}  // namespace

const char* findUrlFault(std::string_view text) {
  constexpr std::string_view kScheme = "https://";
  if (lowercase(text.substr(0, kScheme.size())) != kScheme) return "it must start with https://";
  char32_t point = 0;
  for (std::string_view rest = text; !rest.empty();) {
    point = takeCodePoint(rest);
    if (point < 0x20) return "it holds a control character";
  }
  if (isEcmaSpace(point)) return "it ends with a space";

  std::string_view authority = text.substr(kScheme.size());
  authority = authority.substr(0, authority.find_first_of("/?#"));
  if (contains(authority, "\\")) return "it has a backslash in place of a slash";
  authority.remove_prefix(authority.rfind('@') + 1);

  const size_t colon = authority.find(':', authority.starts_with('[') ? authority.find(']') : 0);
  if (colon != std::string_view::npos) {
    const std::string_view port = authority.substr(colon + 1);
    if (!std::all_of(port.begin(), port.end(), isDigit) || parseDecimal(port) > 65535)
      return "its port is not a number up to 65535";
  }
  return findHostFault(authority.substr(0, colon));
}

}  // namespace ki
