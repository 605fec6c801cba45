#include "report/common/xml.h"

#include <utility>

#include "base/strings.h"

namespace ki {

std::string xmlEscaped(std::string_view text) {
  // XML cannot hold U+FFFE and U+FFFF, even as references.
  std::string out = replaceAll(replaceAll(text, "\xEF\xBF\xBE", "\\ufffe"), "\xEF\xBF\xBF", "\\uffff");
  for (const auto& [character, reference] :
       {std::pair("&", "&amp;"), {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"\n", "&#10;"}}) {
    out = replaceAll(out, character, reference);
  }
  return out;
}

}  // namespace ki
