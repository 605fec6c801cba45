#include "base/embedded.h"

#include <initializer_list>
#include <utility>

#include "base/error.h"

namespace ki {

std::string_view embeddedFile(std::string_view path) {
  static const std::initializer_list<std::pair<std::string_view, std::string_view>> kFiles = {
#include "embedded_files.inc"
  };
  for (const auto& [name, content] : kFiles) {
    if (name == path) return content;
  }
  throw Error("this build does not include {}", path);
}

}  // namespace ki
