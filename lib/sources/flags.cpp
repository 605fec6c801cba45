#include "sources/flags.h"

#include "base/error.h"
#include "base/wording.h"
#include "schema/instant.h"

namespace ki {
namespace {

template <typename Value>
const Value& valueOrEmpty(const std::map<std::string_view, Value>& values, const SourceFlag& flag) {
  static const Value kEmpty;
  const auto found = values.find(flag.name);
  return found == values.end() ? kEmpty : found->second;
}

}  // namespace

const std::string& FlagValues::one(const SourceFlag& flag) const {
  return valueOrEmpty(single, flag);
}

const std::vector<std::string>& FlagValues::all(const SourceFlag& flag) const {
  return valueOrEmpty(repeated, flag);
}

void checkObservedAt(const FlagValues& flags) {
  if (const std::string& given = flags.one(kObservedAtFlag); !given.empty() && !parseInstant(given))
    throw Error("--observed-at takes a time in UTC, such as 2026-03-05T08:38:15Z, not {}", quote(given));
}

}  // namespace ki
