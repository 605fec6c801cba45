#include "schema/url.h"

#include <arpa/inet.h>

#include <algorithm>

#include "base/number.h"
#include "base/strings.h"
#include "base/unicode.h"

namespace ki {
namespace {

bool isAddress(int family, std::string_view text) {
  in6_addr address{};
  return ::inet_pton(family, std::string(text).c_str(), &address) == 1;
}

tl::expected<void, std::string> checkHost(std::string_view spelling) {
  if (spelling.starts_with('[')) {
    if (spelling.ends_with(']') && isAddress(AF_INET6, spelling.substr(1, spelling.size() - 2))) return {};
    return tl::make_unexpected("its host is not a valid IPv6 address");
  }
  std::string host = lowercase(spelling);
  if (host.ends_with('.')) host.pop_back();
  if (host.empty()) return tl::make_unexpected("it has no host");
  const auto allowed = [](char c) { return isLower(c) || isDigit(c) || c == '-' || c == '_' || c == '.'; };
  if (!std::all_of(host.begin(), host.end(), allowed))
    return tl::make_unexpected("its host may hold only ASCII letters, digits, -, _ and dots");
  if (host.starts_with("xn--") || contains(host, ".xn--"))
    return tl::make_unexpected("an internationalised host cannot be checked");

  std::string_view last = std::string_view(host).substr(host.rfind('.') + 1);
  const bool numeric = takePrefix(last, "0x") ? std::all_of(last.begin(), last.end(), isLowerHex)
                                              : std::all_of(last.begin(), last.end(), isDigit);
  if (!numeric || isAddress(AF_INET, host)) return {};
  return tl::make_unexpected("its host ends in a number, but is not a plain IPv4 address");
}

}  // namespace

tl::expected<void, std::string> checkUrl(std::string_view text) {
  constexpr std::string_view kScheme = "https://";
  if (lowercase(text.substr(0, kScheme.size())) != kScheme)
    return tl::make_unexpected("it must start with https://");
  char32_t point = 0;
  for (std::string_view rest = text; !rest.empty();) {
    point = takeCodePoint(rest);
    if (point < 0x20) return tl::make_unexpected("it holds a control character");
  }
  if (isEcmaSpace(point)) return tl::make_unexpected("it ends with a space");

  std::string_view authority = text.substr(kScheme.size());
  authority = authority.substr(0, authority.find_first_of("/?#"));
  if (contains(authority, "\\")) return tl::make_unexpected("it has a backslash in place of a slash");
  authority.remove_prefix(authority.rfind('@') + 1);

  const size_t colon = authority.find(':', authority.starts_with('[') ? authority.find(']') : 0);
  if (colon != std::string_view::npos) {
    const std::string_view port = authority.substr(colon + 1);
    if (!std::all_of(port.begin(), port.end(), isDigit) || parseDecimal(port) > 65535)
      return tl::make_unexpected("its port is not a number up to 65535");
  }
  return checkHost(authority.substr(0, colon));
}

}  // namespace ki
