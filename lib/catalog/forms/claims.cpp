#include "catalog/forms/claims.h"

#include "document/json_writer.h"
#include "document/pointer.h"
#include "schema/instant.h"

namespace ki {
namespace {

Json borrowedString(std::string_view text) {
  return Json(rapidjson::StringRef(text.data(), text.size()));
}

std::string shownValue(Node value) {
  constexpr size_t kLongest = 200;
  std::string text = JsonWriter().value(value).finish();
  text.pop_back();
  return text.size() > kLongest ? describe(value) : text;
}

}  // namespace

void Claims::digest(std::string_view key, const Digest& actual) {
  const Node claimed = object_[key];
  if (!claimed) return;
  const bool agrees = Digest::parse(claimed.text()) == actual;
  const std::string shown = agrees ? "" : actual.text();
  settle(key, true, agrees, borrowedString(shown));
}

void Claims::key(std::string_view key, KeyClaim::Key which) {
  const Node claimed = object_[key];
  if (!intake_.document().linted) return;
  if (!claimed) {
    intake_.out().claims.missingKeys += which == KeyClaim::Key::comparison ? 1 : 0;
    return;
  }
  const Symbol text =
      claimed.isString() ? intake_.pool().intern(claimed.text()) : intake_.pool().intern(shownValue(claimed));
  intake_.out().keyClaims.push_back(
      {which, intake_.origin(childPointer(pointer_, key)), {}, subject_.digest, text});
}

void Claims::value(std::string_view key, Node actual) {
  const Node claimed = object_[key];
  if (claimed) settle(key, false, actual ? claimed.json() == actual.json() : claimed.isNull(), actual);
}

void Claims::number(std::string_view key, Figure actual) {
  value(key, actual ? numberValue(*actual) : Json());
}

void Claims::text(std::string_view key, std::optional<std::string_view> actual) {
  value(key, actual ? borrowedString(*actual) : Json());
}

void Claims::instant(std::string_view key, Node actual) {
  const Node claimed = object_[key];
  if (claimed) settle(key, false, parseInstant(claimed.text()) == parseInstant(actual.text()), actual);
}

void Claims::settle(std::string_view key, bool isDigest, bool agrees, Node actual) {
  if (!intake_.document().linted) return;
  ++(isDigest ? intake_.out().claims.digests : intake_.out().claims.values);
  if (agrees) return;
  const std::string pointer = childPointer(pointer_, key);
  intake_.out().falseClaims.push_back({intake_.place(pointer), subject_.digest, isDigest,
                                       fmt::format("{} is {}, but the manifest gives {}", dottedPath(pointer),
                                                   shownValue(object_[key]), shownValue(actual))});
}

}  // namespace ki
