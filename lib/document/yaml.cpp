#include "document/yaml.h"

#include <fmt/format.h>

#include <cmath>
#include <vector>

#include "base/number.h"
#include "base/strings.h"
#include "base/wording.h"
#include "document/limits.h"
#include "document/yaml_aliases.h"
#include "document/yaml_events.h"
#include "document/yaml_layout.h"
#include "document/yaml_scalar.h"

namespace ki {
namespace {

constexpr std::string_view kCoreTags = "tag:yaml.org,2002:";

/// libyaml compares each %TAG directive with all before it, and copies its prefix into every tag that uses
/// it.
std::optional<Problem> findTagFlood(std::string_view text) {
  size_t total = 0;
  for (size_t at = text.find("%TAG"); at != std::string_view::npos; at = text.find("%TAG", at + 1)) {
    const auto before = static_cast<unsigned char>(at == 0 ? '\n' : text[at - 1]);
    // A line may also end in U+0085, U+2028 or U+2029, whose last bytes are not ASCII.
    if (before != '\n' && before != '\r' && before < 0x80) continue;
    const std::string_view rest = text.substr(at, kMaxTagDirectiveBytes + 1);
    total += std::min(rest.find_first_of("\r\n"), rest.size());
    if (total <= kMaxTagDirectiveBytes) continue;
    return problemAt(InputRule::limitExceeded, at, "the %TAG directives take over 4 KiB",
                     "remove them: a record has no use for tags");
  }
  return {};
}

/// Turns libyaml's events into JSON's tokens.
class YamlScanner {
 public:
  YamlScanner(std::string_view text, const TokenSink& sink) : events_(text), layout_(text), sink_(sink) {}

  YamlOutcome run() {
    while (!outcome_.failure && events_.event().type != YAML_STREAM_END_EVENT) {
      if (events_.next()) {
        if (auto problem = layout_.check(events_.event(), events_.span())) object(std::move(*problem));
        handle(events_.event());
      } else {
        outcome_.failure = events_.failure();
      }
    }
    if (outcome_.failure) outcome_.failure->place.part = document_;
    return std::move(outcome_);
  }

 private:
  enum class Expect : uint8_t { item, key, value };

  void handle(const yaml_event_t& event) {
    switch (event.type) {
      case YAML_DOCUMENT_START_EVENT:
        return beginDocument(event.data.document_start.version_directive);
      case YAML_DOCUMENT_END_EVENT:
        ++document_;
        return;
      case YAML_MAPPING_START_EVENT:
        beginNode(event.data.mapping_start.anchor, event.data.mapping_start.tag, "map");
        return send({Token::Type::beginObject, {}, 0, events_.span()});
      case YAML_SEQUENCE_START_EVENT:
        beginNode(event.data.sequence_start.anchor, event.data.sequence_start.tag, "seq");
        return send({Token::Type::beginArray, {}, 0, events_.span()});
      case YAML_MAPPING_END_EVENT:
        return send({Token::Type::endObject, {}, 0, events_.span()});
      case YAML_SEQUENCE_END_EVENT:
        return send({Token::Type::endArray, {}, 0, events_.span()});
      case YAML_SCALAR_EVENT:
        return scalar(event);
      case YAML_ALIAS_EVENT:
        return alias(yamlText(event.data.alias.anchor));
      default:
        return;
    }
  }

  void beginDocument(const yaml_version_directive_t* version) {
    aliases_ = {};
    if (version != nullptr && version->minor != 2) {
      object("this file declares YAML 1.1, which reads yes and 010 differently", "remove the %YAML line");
    }
    if (document_ == 1) {
      object({InputRule::multipleDocuments,
              {.span = events_.span()},
              "a second YAML document starts here",
              "the registry reads one document a file: make them a list or a submission, or split the file"});
    }
  }

  void beginNode(const yaml_char_t* anchor, const yaml_char_t* tag, std::string_view plainTag) {
    if (anchor != nullptr) aliases_.anchor(yamlText(anchor), open_.size());
    std::string_view name = yamlText(tag);
    if (name.empty() || name == "!") return;
    const bool core = takePrefix(name, kCoreTags);
    if (core && name == plainTag) return;
    object(fmt::format("the YAML tag {} has no place in a record",
                       quote(fmt::format("{}{}", core ? "!!" : "", name))),
           "remove the tag, or quote a value that starts with !");
  }

  void scalar(const yaml_event_t& event) {
    const auto& data = event.data.scalar;
    beginNode(data.anchor, data.tag, "str");
    const std::string_view text(reinterpret_cast<const char*>(data.value), data.length);
    const bool plain = data.style == YAML_PLAIN_SCALAR_STYLE && data.tag == nullptr;
    Token token = plain ? resolvePlainScalar(text) : Token{Token::Type::string, text};
    token.text = text;
    token.span = events_.span();
    send(token);
  }

  void alias(std::string_view name) {
    auto problem = aliases_.replay(name, events_.span(), [this](const Token& token) { send(token); });
    if (!outcome_.failure) outcome_.failure = std::move(problem);
  }

  /// A key is its own text, as long as a reader that takes it for a number prints it back the same.
  void makeKey(Token& token) {
    const bool stable = token.type == Token::Type::string ||
                        (token.type == Token::Type::number && std::isfinite(token.number) &&
                         formatNumber(token.number) == token.text) ||
                        (token.type == Token::Type::boolean && lowercase(token.text) == token.text);
    if (!stable)
      object(fmt::format("YAML does not read the key {} as this text", quote(token.text)), "quote it");
    token.type = Token::Type::key;
  }

  void send(const Token& original) {
    if (outcome_.failure) return;
    Token token = original;
    if (token.closes()) {
      open_.pop_back();
    } else if (!open_.empty() && open_.back() == Expect::key) {
      if (token.opens()) {
        outcome_.failure =
            problemAt(InputRule::syntax, token.span.begin, "a key must be text, not a list or a mapping",
                      "quote it; {{ }} left over from a template has this effect");
        return;
      }
      makeKey(token);
      open_.back() = Expect::value;
    } else if (!open_.empty() && open_.back() == Expect::value) {
      open_.back() = Expect::key;
    }
    if (token.opens()) open_.push_back(token.type == Token::Type::beginObject ? Expect::key : Expect::item);
    if (open_.size() > kMaxDepth) {
      outcome_.failure = tooDeep(token.span.begin);
      return;
    }
    aliases_.record(original, open_.size());
    sink_(token);
  }

  void object(std::string message, std::string help) {
    object({InputRule::syntax, {.span = events_.span()}, std::move(message), std::move(help)});
  }
  void object(Problem problem) {
    if (outcome_.objections.size() > FaultBudget::kMostFaults) return;
    problem.place.part = document_;
    outcome_.objections.push_back(std::move(problem));
  }

  YamlEvents events_;
  YamlLayout layout_;
  YamlAliases aliases_;
  const TokenSink& sink_;
  std::vector<Expect> open_;
  uint32_t document_ = 0;
  YamlOutcome outcome_;
};

/// Builds documents from tokens.
class TokenBuilder {
 public:
  explicit TokenBuilder(Tree& tree) : tree_(tree), stack_(&tree.memory()) {}

  void add(const Token& token) {
    if (!token.closes() && token.type != Token::Type::key && !counts_.empty()) ++counts_.back();
    push(token);
    if (token.opens()) counts_.push_back(0);
    if (token.closes()) counts_.pop_back();
    if (!counts_.empty()) return;
    auto done = [](JsonDocument& /*document*/) { return true; };
    tree_.documents().emplace_back().Swap(stack_.Populate(done));
  }

 private:
  bool push(const Token& token) {
    switch (token.type) {
      case Token::Type::null:
        return stack_.Null();
      case Token::Type::boolean:
        return stack_.Bool(token.number != 0);
      case Token::Type::number:
        return isSafeInteger(token.number) ? stack_.Int64(static_cast<int64_t>(token.number))
                                           : stack_.Double(token.number);
      case Token::Type::string:
      case Token::Type::key:
        return stack_.String(tree_.keep(token.text).data(),
                             static_cast<rapidjson::SizeType>(token.text.size()), false);
      case Token::Type::beginObject:
        return stack_.StartObject();
      case Token::Type::beginArray:
        return stack_.StartArray();
      case Token::Type::endObject:
        return stack_.EndObject(counts_.back());
      case Token::Type::endArray:
        return stack_.EndArray(counts_.back());
    }
    return false;
  }

  Tree& tree_;
  JsonDocument stack_;
  std::vector<rapidjson::SizeType> counts_;
};

}  // namespace

YamlOutcome scanYaml(std::string_view text, const TokenSink& sink) {
  if (auto problem = findTagFlood(text)) return {.failure = std::move(problem)};
  return YamlScanner(text, sink).run();
}

YamlOutcome parseYaml(std::string_view text, Tree& tree) {
  TokenBuilder builder(tree);
  return scanYaml(text, [&](const Token& token) { builder.add(token); });
}

}  // namespace ki
