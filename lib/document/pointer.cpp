#include "document/pointer.h"

#include <fmt/format.h>

#include <charconv>

#include "base/strings.h"
#include "base/wording.h"

namespace ki {

std::string childPointer(std::string_view parent, std::string_view key) {
  std::string pointer(parent);
  pointer += '/';
  if (key.find_first_of("~/") == std::string_view::npos) return pointer.append(key);
  return pointer.append(replaceAll(replaceAll(key, "~", "~0"), "/", "~1"));
}

std::string childPointer(std::string_view parent, size_t index) {
  return fmt::format("{}/{}", parent, index);
}

std::string takeStep(std::string_view& pointer) {
  const std::string_view step = pointer.substr(1, pointer.find('/', 1) - 1);
  pointer.remove_prefix(step.size() + 1);
  if (!contains(step, "~")) return std::string(step);
  return replaceAll(replaceAll(step, "~1", "/"), "~0", "~");
}

size_t stepIndex(std::string_view step) {
  size_t index = 0;
  const auto [end, error] = std::from_chars(step.data(), step.data() + step.size(), index);
  return error == std::errc() && end == step.data() + step.size() ? index : std::string_view::npos;
}

bool isWithin(std::string_view inner, std::string_view outer) {
  return inner.starts_with(outer) && (inner.size() == outer.size() || inner[outer.size()] == '/');
}

std::string dottedPath(std::string_view pointer) {
  constexpr size_t kLongestBareKey = 60;
  std::string path;
  while (!pointer.empty()) {
    const std::string step = takeStep(pointer);
    if (stepIndex(step) != std::string_view::npos) {
      path += fmt::format("[{}]", step);
    } else if (step.empty() || step.size() > kLongestBareKey ||
               step.find_first_of(". ") != std::string::npos) {
      path += fmt::format("[{}]", quote(step));
    } else {
      path.append(path.empty() ? "" : ".").append(step);
    }
  }
  return path;
}

std::string Trail::pointer() const {
  if (parent == nullptr) return "";
  return index == std::string_view::npos ? childPointer(parent->pointer(), key)
                                         : childPointer(parent->pointer(), index);
}

}  // namespace ki
