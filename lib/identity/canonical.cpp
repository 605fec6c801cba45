#include "identity/canonical.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/number.h"
#include "base/unicode.h"

namespace ki {
namespace {

bool needsEscape(char c) {
  return static_cast<unsigned char>(c) < 0x20 || c == '"' || c == '\\';
}

void appendEscape(std::string& out, char c) {
  constexpr std::string_view kShort = "\"\\\b\f\n\r\t";
  constexpr std::string_view kLetters = "\"\\bfnrt";
  if (const size_t at = kShort.find(c); at != std::string_view::npos) {
    out.append("\\").push_back(kLetters[at]);
  } else {
    out += fmt::format("\\u{:04x}", static_cast<int>(c));
  }
}

void appendObject(std::string& out, Node object) {
  fmt::basic_memory_buffer<const Json::Member*, 16> members;
  for (const Json::Member& member : object.fields()) members.push_back(&member);
  std::sort(members.begin(), members.end(),
            [](const auto* a, const auto* b) { return utf16Less(textOf(a->name), textOf(b->name)); });
  out += '{';
  for (const Json::Member* member : members) {
    if (member != members[0]) out += ',';
    appendCanonicalString(out, textOf(member->name));
    out += ':';
    appendCanonical(out, member->value);
  }
  out += '}';
}

}  // namespace

void appendCanonicalString(std::string& out, std::string_view text) {
  out += '"';
  while (true) {
    const auto plain = static_cast<size_t>(
        std::find_if(text.begin(), text.end(), [](char c) { return needsEscape(c); }) - text.begin());
    out.append(text.data(), plain);
    if (plain == text.size()) break;
    appendEscape(out, text[plain]);
    text.remove_prefix(plain + 1);
  }
  out += '"';
}

void appendCanonical(std::string& out, Node value) {
  if (value.isString()) {
    appendCanonicalString(out, value.text());
  } else if (value.isNumber()) {
    appendNumber(out, *value.figure());
  } else if (value.isObject()) {
    appendObject(out, value);
  } else if (value.isArray()) {
    out += '[';
    for (const Json& item : value.items()) {
      if (&item != value.items().data()) out += ',';
      appendCanonical(out, item);
    }
    out += ']';
  } else {
    out += value.isBool() ? (value.isTrue() ? "true" : "false") : "null";
  }
}

std::string canonical(Node value) {
  std::string out;
  appendCanonical(out, value);
  return out;
}

void appendIdentity(std::string& out, Node manifest) {
  appendCanonical(out.append(R"({"apiVersion":)"), manifest["apiVersion"]);
  appendCanonical(out.append(R"(,"kind":)"), manifest["kind"]);
  appendCanonical(out.append(R"(,"spec":)"), manifest["spec"]);
  out += '}';
}

}  // namespace ki
