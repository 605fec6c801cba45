#include "identity/canonical.h"

#include <fmt/format.h>

#include <algorithm>

#include <cstring>
#include "base/number.h"
#include "base/unicode.h"

namespace ki {
namespace {

bool needsEscape(char c) {
  return static_cast<unsigned char>(c) < 0x20 || c == '"' || c == '\\';
}

/// Whether any of eight bytes needs an escape.
bool anyNeedsEscape(const char* bytes) {
  constexpr uint64_t kEach = 0x0101010101010101ULL;
  uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  const auto below = [](uint64_t some, uint64_t limit) { return (some - kEach * limit) & ~some; };
  return ((below(word, 0x20) | below(word ^ (kEach * uint64_t{'"'}), 1) |
           below(word ^ (kEach * uint64_t{'\\'}), 1)) &
          (kEach * 0x80)) != 0;
}

/// Gathers the many small pieces in a buffer whose appends are inlined, which std::string's are not.
class CanonicalWriter {
 public:
  void string(std::string_view text) {
    put('"');
    while (true) {
      const size_t plain = copyPlain(text);
      if (plain == text.size()) break;
      escape(text[plain]);
      text.remove_prefix(plain + 1);
    }
    put('"');
  }

  void value(Node node) {
    if (node.isString()) {
      string(node.text());
    } else if (node.isNumber()) {
      number_.clear();
      appendNumber(number_, *node.figure());
      buffer_.append(number_);
    } else if (node.isObject()) {
      object(node);
    } else if (node.isArray()) {
      put('[');
      for (const Json& item : node.items()) {
        if (&item != node.items().data()) put(',');
        value(item);
      }
      put(']');
    } else {
      buffer_.append(std::string_view(node.isBool() ? (node.isTrue() ? "true" : "false") : "null"));
    }
  }

  void appendTo(std::string& out) const { out.append(buffer_.data(), buffer_.size()); }

 private:
  void put(char c) { buffer_.push_back(c); }

  /// Copies text up to its first character that needs an escape, and gives the length of that.
  size_t copyPlain(std::string_view text) {
    constexpr size_t kWord = sizeof(uint64_t);
    const size_t start = buffer_.size();
    buffer_.resize(start + text.size());
    char* to = buffer_.data() + start;
    size_t size = 0;
    for (; size + kWord <= text.size() && !anyNeedsEscape(text.data() + size); size += kWord)
      std::memcpy(to + size, text.data() + size, kWord);
    for (; size < text.size() && !needsEscape(text[size]); ++size) to[size] = text[size];
    buffer_.resize(start + size);
    return size;
  }

  void escape(char c) {
    constexpr std::string_view kShort = "\"\\\b\f\n\r\t";
    constexpr std::string_view kLetters = "\"\\bfnrt";
    put('\\');
    if (const size_t at = kShort.find(c); at != std::string_view::npos) return put(kLetters[at]);
    buffer_.append(fmt::format("u{:04x}", static_cast<int>(c)));
  }

  void object(Node node) {
    fmt::basic_memory_buffer<const Json::Member*, 16> members;
    for (const Json::Member& member : node.fields()) members.push_back(&member);
    std::sort(members.begin(), members.end(),
              [](const auto* a, const auto* b) { return utf16Less(textOf(a->name), textOf(b->name)); });
    put('{');
    for (const Json::Member* member : members) {
      if (member != members[0]) put(',');
      string(textOf(member->name));
      put(':');
      value(member->value);
    }
    put('}');
  }

  fmt::basic_memory_buffer<char, 4096> buffer_;
  std::string number_;
};

}  // namespace

void appendCanonicalString(std::string& out, std::string_view text) {
  CanonicalWriter writer;
  writer.string(text);
  writer.appendTo(out);
}

void appendCanonical(std::string& out, Node value) {
  CanonicalWriter writer;
  writer.value(value);
  writer.appendTo(out);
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
