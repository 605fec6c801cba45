#include "model/slug.h"

#include "base/strings.h"

namespace ki {

std::string slugOf(std::string_view name) {
  constexpr size_t kLongest = 100;
  std::string slug;
  for (const char c : name) {
    if (isLower(c) || isDigit(c)) {
      slug += c;
    } else if (!slug.empty() && !slug.ends_with('-')) {
      slug += '-';
    }
  }
  if (slug.ends_with('-')) slug.pop_back();
  return slug.substr(0, kLongest);
}

}  // namespace ki
