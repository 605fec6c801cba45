#include "catalog/companions.h"

#include <algorithm>
#include <array>

#include "base/strings.h"

namespace ki {

bool isRerunEvidence(const Input& input) {
  // Each start is without its white space.
  constexpr auto kStarts = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"/result.json", R"({"version":1,"results":[)"},
      {"/comparison.json", R"({"version":1,"results":[)"},
      {"/samples.json", R"({"version":1,"runDigest":)"},
      {"/attestation.json", R"({"version":1,"type":)"},
      {"/plot.svg", "<svg"},
      {".sig", "-----BEGINSSHSIGNATURE-----"},
  });
  const std::string path = "/" + input.name;
  const auto* known =
      std::ranges::find_if(kStarts, [&](const auto& one) { return path.ends_with(one.first); });
  if (known == kStarts.end()) return false;
  std::string start = rawBytes(input, 100);
  std::erase_if(start, [](char c) { return kWhitespace.find(c) != std::string_view::npos; });
  return start.starts_with(known->second);
}

}  // namespace ki
