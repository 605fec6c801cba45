#pragma once

#include <string>
#include <string_view>

namespace ki {

/// The RFC 6901 pointer to a field or an item of what `parent` points to.
std::string childPointer(std::string_view parent, std::string_view key);
std::string childPointer(std::string_view parent, size_t index);

/// Removes the first step from a pointer that is not empty, and returns it unescaped.
std::string takeStep(std::string_view& pointer);

/// The list index that a step spells, or npos.
size_t stepIndex(std::string_view step);

/// Whether `inner` is `outer` or points into it.
bool isWithin(std::string_view inner, std::string_view outer);

/// A pointer as people write a field: "spec.inputs[0].name".
std::string dottedPath(std::string_view pointer);

/// The way down to a value during a walk. It lives on the stack, and costs nothing until it is spelled.
struct Trail {
  const Trail* parent = nullptr;
  std::string_view key;
  size_t index = std::string_view::npos;

  std::string pointer() const;
};

}  // namespace ki
