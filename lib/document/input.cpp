#include "document/input.h"

#include "base/strings.h"

namespace ki {

Extension extensionOf(std::string_view name) {
  constexpr size_t kLongestSuffix = 11;
  const std::string lower = lowercase(name.substr(name.size() - std::min(name.size(), kLongestSuffix)));
  std::string_view plain = lower;
  if (plain.ends_with(".zst")) plain.remove_suffix(4);
  if (plain.ends_with(".json")) return Extension::json;
  if (plain.ends_with(".jsonl") || plain.ends_with(".ndjson")) return Extension::jsonLines;
  if (plain.ends_with(".yaml") || plain.ends_with(".yml")) return Extension::yaml;
  return plain.ends_with(".txt") ? Extension::text : Extension::other;
}

bool isLfsPointer(std::string_view text) {
  return text.starts_with("version https://git-lfs.");
}

std::string rawBytes(const Input& input, size_t limit) {
  if (input.bytes) return input.bytes->substr(0, limit);
  const auto file = input.spool ? input.spool : std::make_shared<const File>(File::open(input.name));
  std::string bytes(std::min<uint64_t>(file->size(), limit), '\0');
  bytes.resize(file->readAt(0, bytes.data(), bytes.size()));
  return bytes;
}

}  // namespace ki
