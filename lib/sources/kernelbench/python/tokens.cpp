#include "sources/kernelbench/python/tokens.h"

#include <algorithm>
#include <utility>

#include "base/strings.h"
#include "base/unicode.h"

namespace ki::python {
namespace {

constexpr size_t kMaxOpenBrackets = 200;  // CPython's own limit.
constexpr std::string_view kOpeners = "([{";
constexpr std::string_view kClosers = ")]}";

bool isNameByte(char c) {
  return isLower(c) || isUpper(c) || isDigit(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}

size_t nameLength(std::string_view text) {
  return std::find_if_not(text.begin(), text.end(), isNameByte) - text.begin();
}

/// Takes in any letters that follow, so that `1j` and `0x1F` are one token.
size_t numberLength(std::string_view text) {
  size_t end = 1;
  for (; end < text.size(); ++end) {
    const char c = text[end];
    const bool exponentSign = (c == '+' || c == '-') && (text[end - 1] == 'e' || text[end - 1] == 'E');
    if (!isNameByte(c) && c != '.' && !exponentSign) break;
  }
  return end;
}

size_t symbolLength(std::string_view text) {
  if (text.starts_with("->")) return 2;
  const size_t length = text.size() > 1 && text[0] == text[1] && contains("*/<>", text.substr(0, 1)) ? 2 : 1;
  const bool withEquals =
      text.substr(length).starts_with('=') && contains("+-*/%@&|^<>=!:", text.substr(0, 1));
  return withEquals ? length + 1 : length;
}

size_t lineBreakLength(std::string_view text) {
  if (text.starts_with("\r\n")) return 2;
  return text.starts_with('\n') || text.starts_with('\r') ? 1 : 0;
}

class Tokenizer {
 public:
  explicit Tokenizer(std::string_view source) : rest_(source) { takePrefix(rest_, kUtf8Bom); }

  std::vector<Line> run() {
    while (!rest_.empty()) step();
    if (!open_.empty()) throw Unreadable(open_.back().line, "this {} is never closed", open_.back().text);
    endLine();
    return std::move(lines_);
  }

 private:
  void step() {
    const char c = rest_.front();
    if (c == ' ' || c == '\t' || c == '\f') {
      if (current_.tokens.empty()) current_.indent = c == '\f' ? 0 : current_.indent + 1;
      rest_.remove_prefix(1);
    } else if (c == '#') {
      rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
    } else if (c == '\\') {
      rest_.remove_prefix(1);
      if (!takeLineBreak()) throw Unreadable(line_, "a backslash must end its line");
    } else if (takeLineBreak()) {
      if (open_.empty()) endLine();
    } else if (c == '"' || c == '\'') {
      takeString();
    } else if (isDigit(c) || (c == '.' && rest_.size() > 1 && isDigit(rest_[1]))) {
      take(Token::Kind::number, numberLength(rest_));
    } else if (isNameByte(c)) {
      take(Token::Kind::name, nameLength(rest_));
    } else {
      takeSymbol();
    }
  }

  bool takeLineBreak() {
    const size_t length = lineBreakLength(rest_);
    rest_.remove_prefix(length);
    if (length > 0) ++line_;
    return length > 0;
  }

  void endLine() {
    if (!current_.tokens.empty()) lines_.push_back(current_);
    current_.tokens.clear();
    current_.indent = 0;
  }

  void take(Token::Kind kind, size_t length) {
    current_.tokens.push_back({kind, static_cast<uint16_t>(open_.size()), line_, rest_.substr(0, length)});
    rest_.remove_prefix(length);
  }

  void takeSymbol() {
    const char c = rest_.front();
    if (c < ' ') throw Unreadable(line_, "Python in UTF-8 has no control byte {:#04x}", int{c});
    if (const size_t closer = kClosers.find(c); closer != std::string_view::npos) {
      if (open_.empty() || open_.back().text.front() != kOpeners[closer]) {
        throw Unreadable(line_, "this {} closes nothing", c);
      }
      open_.pop_back();
    }
    take(Token::Kind::symbol, symbolLength(rest_));
    if (kOpeners.find(c) == std::string_view::npos) return;
    if (open_.size() == kMaxOpenBrackets) throw Unreadable(line_, "the brackets are nested too deeply");
    open_.push_back(current_.tokens.back());
  }

  /// A prefix such as `r` or `f` was taken as a name. No prefix changes where a string ends.
  void takeString() {
    const std::string_view start = rest_;
    const uint32_t firstLine = line_;
    const bool isLong = start.starts_with(R"(""")") || start.starts_with("'''");
    const std::string_view quotes = start.substr(0, isLong ? 3 : 1);
    rest_.remove_prefix(quotes.size());
    while (!rest_.starts_with(quotes)) {
      const bool escaped = rest_.starts_with('\\');
      if (escaped) rest_.remove_prefix(1);
      if (rest_.empty() || (!isLong && !escaped && lineBreakLength(rest_) > 0)) {
        throw Unreadable(firstLine, "this string is never closed");
      }
      if (!takeLineBreak()) rest_.remove_prefix(1);
    }
    rest_.remove_prefix(quotes.size());
    current_.tokens.push_back({Token::Kind::string, static_cast<uint16_t>(open_.size()), firstLine,
                               start.substr(0, start.size() - rest_.size())});
  }

  std::string_view rest_;
  uint32_t line_ = 1;
  Line current_;
  std::vector<Line> lines_;
  std::vector<Token> open_;
};

}  // namespace

std::vector<Line> tokenize(std::string_view source) {
  return Tokenizer(source).run();
}

}  // namespace ki::python
