#include "document/yaml_writer.h"

#include <yaml.h>

#include <algorithm>

#include "base/error.h"
#include "base/number.h"
#include "base/strings.h"

namespace ki {
namespace {

bool isPlainWord(std::string_view text) {
  const auto isLetter = [](char c) { return isLower(c) || isUpper(c); };
  const auto isWordByte = [&](char c) { return isLetter(c) || isDigit(c) || c == '_' || c == '-'; };
  return !text.empty() && isLetter(text.front()) && std::all_of(text.begin(), text.end(), isWordByte) &&
         !contains(" true false null yes no on off y n ", " " + lowercase(text) + " ");
}

class YamlEmitter {
 public:
  YamlEmitter() {
    yaml_emitter_initialize(&emitter_);
    yaml_emitter_set_output(&emitter_, append, &out_);
    yaml_emitter_set_unicode(&emitter_, 1);
    yaml_emitter_set_width(&emitter_, -1);
  }
  YamlEmitter(const YamlEmitter&) = delete;
  YamlEmitter& operator=(const YamlEmitter&) = delete;
  ~YamlEmitter() { yaml_emitter_delete(&emitter_); }

  std::string document(Node root) {
    emit(yaml_stream_start_event_initialize(&event_, YAML_UTF8_ENCODING));
    emit(yaml_document_start_event_initialize(&event_, nullptr, nullptr, nullptr, 1));
    value(root);
    emit(yaml_document_end_event_initialize(&event_, 1));
    emit(yaml_stream_end_event_initialize(&event_));
    return out_;
  }

 private:
  static int append(void* out, unsigned char* bytes, size_t size) {
    static_cast<std::string*>(out)->append(bytes, bytes + size);
    return 1;
  }

  void emit(int initialized) {
    if (initialized == 0 || yaml_emitter_emit(&emitter_, &event_) == 0) {
      throw Error("cannot write YAML: {}", emitter_.problem != nullptr ? emitter_.problem : "out of memory");
    }
  }

  void scalar(std::string_view text, bool plain) {
    emit(yaml_scalar_event_initialize(&event_, nullptr, nullptr,
                                      reinterpret_cast<const yaml_char_t*>(text.data()),
                                      static_cast<int>(text.size()), 1, 1,
                                      plain ? YAML_PLAIN_SCALAR_STYLE : YAML_DOUBLE_QUOTED_SCALAR_STYLE));
  }

  void value(Node node) {
    if (node.isObject()) {
      emit(yaml_mapping_start_event_initialize(&event_, nullptr, nullptr, 1, YAML_BLOCK_MAPPING_STYLE));
      for (const Field field : node.fields()) {
        scalar(field.key, isPlainWord(field.key));
        value(field.value);
      }
      emit(yaml_mapping_end_event_initialize(&event_));
    } else if (node.isArray()) {
      const auto style = node.item(0).isObject() ? YAML_BLOCK_SEQUENCE_STYLE : YAML_FLOW_SEQUENCE_STYLE;
      emit(yaml_sequence_start_event_initialize(&event_, nullptr, nullptr, 1, style));
      for (const Node item : node.items()) value(item);
      emit(yaml_sequence_end_event_initialize(&event_));
    } else if (node.isString()) {
      scalar(node.text(), isPlainWord(node.text()));
    } else if (node.isNumber()) {
      scalar(formatNumber(*node.figure()), true);
    } else {
      scalar(node.isTrue() ? "true" : "false", true);
    }
  }

  yaml_emitter_t emitter_{};
  yaml_event_t event_{};
  std::string out_;
};

}  // namespace

std::string toYaml(Node value) {
  return YamlEmitter().document(value);
}

}  // namespace ki
