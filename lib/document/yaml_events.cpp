#include "document/yaml_events.h"

#include <fmt/format.h>

#include "base/strings.h"
#include "base/unicode.h"

namespace ki {
namespace {

const char* yamlHelp(std::string_view problem, std::string_view at) {
  if (at.starts_with('\t') || contains(problem, "tab character"))
    return "indent with spaces: YAML allows no tabs there";
  if (contains(problem, "end of stream")) return "a quote is not closed, or the file is truncated";
  if (contains(problem, "control characters")) return "write the character as an escape in double quotes";
  if (contains(problem, "Unicode character escape"))
    return "write the character itself, or as \\U and eight digits";
  if (contains(problem, "escape")) return "write a backslash that is text as \\\\, or use single quotes";
  if (contains(problem, "mapping values") || contains(problem, "cannot start any token")) {
    return "check the indentation, and quote a value that holds \": \" or starts with a symbol";
  }
  return "check the indentation and the brackets, here and on the line before";
}

}  // namespace

YamlEvents::YamlEvents(std::string_view text) : text_(text) {
  if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
  yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
  if (!text.ends_with('\n')) text = terminated_.append(text).append("\n");
  yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.data()), text.size());
}

YamlEvents::~YamlEvents() {
  yaml_event_delete(&event_);
  yaml_parser_delete(&parser_);
}

bool YamlEvents::next() {
  yaml_event_delete(&event_);
  if (yaml_parser_parse(&parser_, &event_) == 0) return false;
  span_.begin = offsetOf(event_.start_mark);
  span_.end = offsetOf(event_.end_mark);
  return true;
}

Problem YamlEvents::failure() {
  if (parser_.error == YAML_MEMORY_ERROR || parser_.problem == nullptr) throw std::bad_alloc();
  const std::string_view problem = parser_.problem;
  size_t offset = parser_.problem_offset;
  if (parser_.error != YAML_READER_ERROR) {
    // What was never closed is found at the end of the file, but is mended where it starts.
    const bool unclosed = parser_.context != nullptr && offsetOf(parser_.problem_mark) == text_.size();
    offset = offsetOf(unclosed ? parser_.context_mark : parser_.problem_mark);
  }
  offset = std::min(offset, text_.size());
  std::string message = fmt::format("not valid YAML: {}", problem);
  if (parser_.context != nullptr) message += fmt::format(" {}", parser_.context);
  return problemAt(InputRule::syntax, offset, message, yamlHelp(problem, text_.substr(offset)));
}

size_t YamlEvents::offsetOf(const yaml_mark_t& mark) {
  for (; points_ < mark.index && bytes_ < text_.size(); ++points_) {
    ++bytes_;
    while (bytes_ < text_.size() && isContinuationByte(text_[bytes_])) ++bytes_;
  }
  for (; points_ > mark.index && bytes_ > 0; --points_) {
    --bytes_;
    while (bytes_ > 0 && isContinuationByte(text_[bytes_])) --bytes_;
  }
  return bytes_;
}

}  // namespace ki
