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

/// Copies the first `sizeof(Word)` bytes. The result is not 0 if any of them needs an escape.
template <typename Word>
Word copyWord(char* to, const char* from) {
  constexpr Word kEach = static_cast<Word>(0x0101010101010101ULL);
  Word word = 0;
  std::memcpy(&word, from, sizeof word);
  std::memcpy(to, &word, sizeof word);
  // With its second bit flipped, a quote is the only character from a space on that is below 0x21.
  const auto below = [](Word some, Word limit) { return (some - kEach * limit) & ~some; };
  return (below(word ^ (kEach * 2), 0x21) | below(word ^ (kEach * Word{'\\'}), 1)) & (kEach * 0x80);
}

/// Copies text in words, the last of which may overlap. False if any of it needs an escape.
bool copyIfPlain(char* to, std::string_view text) {
  const size_t size = text.size();
  if (size >= sizeof(uint64_t)) {
    const size_t last = size - sizeof(uint64_t);
    auto found = copyWord<uint64_t>(to + last, text.data() + last);
    for (size_t at = 0; at < last; at += sizeof(uint64_t))
      found |= copyWord<uint64_t>(to + at, text.data() + at);
    return found == 0;
  }
  if (size >= sizeof(uint32_t)) {
    const size_t last = size - sizeof(uint32_t);
    return (copyWord<uint32_t>(to, text.data()) | copyWord<uint32_t>(to + last, text.data() + last)) == 0;
  }
  for (const char c : text) {
    if (needsEscape(c)) return false;
    *to++ = c;
  }
  return true;
}

/// Writes the many small pieces straight into a string, whose own appends are not inlined.
class CanonicalWriter {
 public:
  explicit CanonicalWriter(std::string& out) : out_(out), size_(out.size()) {}

  void string(std::string_view text) {
    char* to = room(text.size() + 2);
    if (!copyIfPlain(to + 1, text)) return escaped(text);
    to[0] = to[text.size() + 1] = '"';
    size_ += text.size() + 2;
  }

  void value(Node node) {
    if (node.isString()) {
      string(node.text());
    } else if (node.isNumber()) {
      number_.clear();
      appendNumber(number_, *node.figure());
      put(number_);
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
      put(node.isBool() ? (node.isTrue() ? "true" : "false") : "null");
    }
  }

  /// Cuts off the room that was not used.
  void finish() { out_.resize(size_); }

 private:
  char* room(size_t count) {
    constexpr size_t kSpare = 512;
    if (out_.size() - size_ < count) out_.resize(size_ + count + kSpare);
    return out_.data() + size_;
  }
  void put(char c) {
    *room(1) = c;
    ++size_;
  }
  void put(std::string_view text) { size_ += text.copy(room(text.size()), text.size()); }

  void escaped(std::string_view text) {
    constexpr std::string_view kShort = "\"\\\b\f\n\r\t";
    constexpr std::string_view kLetters = "\"\\bfnrt";
    put('"');
    for (const char c : text) {
      if (!needsEscape(c)) {
        put(c);
      } else if (const size_t at = kShort.find(c); at != std::string_view::npos) {
        put('\\');
        put(kLetters[at]);
      } else {
        put(fmt::format("\\u{:04x}", static_cast<int>(c)));
      }
    }
    put('"');
  }

  void object(Node node) {
    fmt::basic_memory_buffer<const Json::Member*, 16> members;
    members.resize(node.fields().size());
    std::ranges::transform(node.fields(), members.begin(), [](const Json::Member& one) { return &one; });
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

  std::string& out_;
  /// The length of what is written. The rest of `out_` is room.
  size_t size_;
  std::string number_;
};

}  // namespace

void appendCanonicalString(std::string& out, std::string_view text) {
  CanonicalWriter writer(out);
  writer.string(text);
  writer.finish();
}

void appendCanonical(std::string& out, Node value) {
  CanonicalWriter writer(out);
  writer.value(value);
  writer.finish();
}

std::string canonical(Node value) {
  std::string out;
  appendCanonical(out, value);
  out.shrink_to_fit();
  return out;
}

void appendIdentity(std::string& out, Node manifest) {
  appendCanonical(out.append(R"({"apiVersion":)"), manifest["apiVersion"]);
  appendCanonical(out.append(R"(,"kind":)"), manifest["kind"]);
  appendCanonical(out.append(R"(,"spec":)"), manifest["spec"]);
  out += '}';
}

}  // namespace ki
