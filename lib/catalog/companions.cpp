#include "catalog/companions.h"

#include <algorithm>
#include <array>

#include "base/strings.h"

namespace ki {

bool startsWithAny(const Input& input, std::initializer_list<std::string_view> starts) {
  std::string head = rawBytes(input, 100);
  std::erase_if(head, [](char c) { return kWhitespace.find(c) != std::string_view::npos; });
  return std::ranges::any_of(starts, [&](std::string_view start) { return head.starts_with(start); });
}

bool isRerunEvidence(const Input& input) {
  constexpr auto kStarts = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"/result.json", R"({"version":1,"results":[)"},
      {"/comparison.json", R"({"version":1,"results":[)"},
      {"/samples.json", R"({"version":1,"runDigest":)"},
      {"/attestation.json", R"({"version":1,"type":)"},
      {"/plot.svg", "<svg"},
      {".sig", "-----BEGINSSHSIGNATURE-----"},
  });
  const std::string path = "/" + input.name;
  return std::ranges::any_of(kStarts, [&](const auto& known) {
    return path.ends_with(known.first) && startsWithAny(input, {known.second});
  });
}

}  // namespace ki
