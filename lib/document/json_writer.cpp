#include "document/json_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/number.h"
#include "base/unicode.h"

namespace ki {

JsonWriter& JsonWriter::open(char opener, char closer) {
  separate();
  out_ += opener;
  closers_.push_back(closer);
  empty_ = true;
  return *this;
}

JsonWriter& JsonWriter::end() {
  const char closer = closers_.back();
  closers_.pop_back();
  if (!empty_) breakLine();
  out_ += closer;
  empty_ = false;
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  string(name);
  out_ += style_ == Style::indented ? ": " : ":";
  afterKey_ = true;
  return *this;
}

JsonWriter& JsonWriter::string(std::string_view text) {
  const auto isPlain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '['; };
  const auto plain = static_cast<size_t>(std::ranges::find_if_not(text, isPlain) - text.begin());
  raw("\"").out_.append(text.substr(0, plain));
  for (text.remove_prefix(plain); !text.empty();) {
    const std::string_view from = text;
    const char32_t point = takeCodePoint(text);
    if (point == kInvalidCodePoint) {
      out_ += "\\ufffd";
    } else if (point == '"' || point == '\\' || point == '\n') {
      out_.append("\\").push_back(point == '\n' ? 'n' : from.front());
    } else if (point < 0x20 || (point >= 0x7F && point <= 0x9F) || (point == '[' && out_.ends_with("##"))) {
      out_ += fmt::format("\\u{:04x}", static_cast<uint32_t>(point));
    } else {
      out_.append(from.data(), from.size() - text.size());
    }
  }
  out_ += '"';
  return *this;
}

JsonWriter& JsonWriter::number(Figure value) {
  return std::isfinite(*value) ? raw(formatNumber(*value)) : null();
}

JsonWriter& JsonWriter::value(Node node) {
  if (node.isObject()) {
    beginObject();
    for (const Field field : node.fields()) key(field.key).value(field.value);
    return end();
  }
  if (node.isArray()) {
    beginArray();
    for (const Node item : node.items()) value(item);
    return end();
  }
  if (node.isString()) return string(node.text());
  return node.isBool() ? boolean(node.isTrue()) : number(node.figure());
}

JsonWriter& JsonWriter::raw(std::string_view json) {
  separate();
  out_ += json;
  return *this;
}

std::string JsonWriter::finish() {
  while (!closers_.empty()) end();
  out_ += '\n';
  return std::move(out_);
}

void JsonWriter::separate() {
  if (!afterKey_ && !closers_.empty()) {
    if (!empty_) out_ += ',';
    breakLine();
  }
  afterKey_ = false;
  empty_ = false;
}

void JsonWriter::breakLine() {
  if (style_ == Style::indented) out_.append("\n").append(2 * closers_.size(), ' ');
}

}  // namespace ki
