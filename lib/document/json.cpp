#include "document/json.h"

#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include "base/error.h"
#include "base/number.h"
#include "base/strings.h"
#include "document/json_errors.h"
#include "document/limits.h"

namespace ki {
namespace {

using rapidjson::SizeType;
using JsonReader = rapidjson::GenericReader<rapidjson::UTF8<>, rapidjson::UTF8<>, CheckedHeap>;

// RapidJSON misrounds doubles, so it hands numbers over as text.
constexpr unsigned kJsonFlags = rapidjson::kParseNumbersAsStringsFlag;

// NOLINTBEGIN(readability-identifier-naming): RapidJSON names its handlers' methods.

/// Builds a RapidJSON document, with exact numbers and a bound on depth.
class JsonBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonBuilder> {
 public:
  explicit JsonBuilder(JsonDocument& document) : document_(document) {}

  bool Null() { return document_.Null(); }
  bool Bool(bool value) { return document_.Bool(value); }
  bool RawNumber(const char* text, SizeType size, bool /*copy*/) {
    if (!isDigit(text[size - 1])) return document_.String(text, size, true);  // NaN or Infinity
    const double number = parseDecimal({text, size});
    return isSafeInteger(number) ? document_.Int64(static_cast<int64_t>(number)) : document_.Double(number);
  }
  bool String(const char* text, SizeType size, bool /*copy*/) { return document_.String(text, size, false); }
  bool StartObject() { return ++depth_ <= kMaxDepth && document_.StartObject(); }
  bool StartArray() { return ++depth_ <= kMaxDepth && document_.StartArray(); }
  bool EndObject(SizeType count) { return depth_-- > 0 && document_.EndObject(count); }
  bool EndArray(SizeType count) { return depth_-- > 0 && document_.EndArray(count); }

 private:
  JsonDocument& document_;
  size_t depth_ = 0;
};

/// Reports each token with its span, which RapidJSON leaves to be worked out from the stream.
class JsonScanner : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonScanner> {
 public:
  JsonScanner(std::string_view text, const rapidjson::MemoryStream& stream, const TokenSink& sink)
      : text_(text), stream_(stream), sink_(sink) {}

  bool Null() { return send({Token::Type::null}); }
  bool Bool(bool value) { return send({Token::Type::boolean, {}, value ? 1.0 : 0.0}); }
  bool RawNumber(const char* text, SizeType size, bool /*copy*/) {
    // A sink looks for places in text that was parsed already, perhaps with a tool's NaN or Infinity.
    return (sink_ || isDigit(text[size - 1])) && send({Token::Type::number, {}, parseDecimal({text, size})});
  }
  bool String(const char* text, SizeType size, bool /*copy*/) {
    return send({Token::Type::string, {text, size}});
  }
  bool Key(const char* text, SizeType size, bool /*copy*/) { return send({Token::Type::key, {text, size}}); }
  bool StartObject() { return ++depth_ <= kMaxDepth && send({Token::Type::beginObject}); }
  bool StartArray() { return ++depth_ <= kMaxDepth && send({Token::Type::beginArray}); }
  bool EndObject(SizeType /*count*/) { return depth_-- > 0 && send({Token::Type::endObject}); }
  bool EndArray(SizeType /*count*/) { return depth_-- > 0 && send({Token::Type::endArray}); }

 private:
  bool send(Token token) {
    token.span = {text_.find_first_not_of(" \t\r\n,:", lastEnd_), stream_.Tell()};
    lastEnd_ = token.span.end;
    if (sink_) sink_(token);
    return true;
  }

  std::string_view text_;
  const rapidjson::MemoryStream& stream_;
  const TokenSink& sink_;
  size_t lastEnd_ = 0;
  size_t depth_ = 0;
};

// NOLINTEND(readability-identifier-naming)

/// RapidJSON refuses a high surrogate without its partner, but lets a low one through.
size_t findLoneLowSurrogate(std::string_view text) {
  constexpr size_t kEscapeSize = 6;
  for (size_t at = text.find('\\'); at != std::string_view::npos; at = text.find('\\', at)) {
    const std::string escape = text[at + 1] == 'u' ? lowercase(text.substr(at + 2, 2)) : "";
    if (escape >= "dc" && escape <= "df") return at;
    at += escape >= "d8" && escape <= "db" ? 2 * kEscapeSize : 2;
  }
  return std::string_view::npos;
}

/// The SIMD code of RapidJSON 1.1.0 lets the control characters from U+001A on through in a string.
size_t findLateControl(std::string_view text) {
  const auto isLate = [](char byte) { return static_cast<uint8_t>(byte - 0x1A) < 6; };
  // A block has a fixed length and no branch, so the compiler vectorises its loop.
  constexpr size_t kBlock = 128;
  size_t at = 0;
  for (uint8_t found = 0; at + kBlock <= text.size(); at += kBlock) {
    for (size_t index = 0; index < kBlock; ++index) found |= static_cast<uint8_t>(isLate(text[at + index]));
    if (found != 0) break;
  }
  while (at < text.size() && !isLate(text[at])) ++at;
  return at < text.size() ? at : std::string_view::npos;
}

}  // namespace

std::optional<JsonFailure> parseJson(std::string_view text, Tree& tree, JsonDialect dialect) {
  rapidjson::InsituStringStream stream(tree.keepPadded(text));
  rapidjson::ParseResult result;
  auto generate = [&](JsonDocument& target) {
    JsonBuilder builder(target);
    constexpr unsigned kFlags = kJsonFlags | rapidjson::kParseInsituFlag;
    result = dialect == JsonDialect::strict
                 ? JsonReader().Parse<kFlags>(stream, builder)
                 : JsonReader().Parse<kFlags | rapidjson::kParseNanAndInfFlag>(stream, builder);
    return !result.IsError();
  };
  constexpr size_t kStackBytes = 1024;  // malloc is many times quicker up to this size.
  JsonDocument document(&tree.memory(), kStackBytes);
  document.Populate(generate);

  // RapidJSON takes a NUL for the end of the text.
  if (!result.IsError() && stream.Tell() < text.size()) {
    result.Set(rapidjson::kParseErrorDocumentRootNotSingular, stream.Tell());
  }
  if (const size_t at = result.IsError() ? std::string_view::npos : findLateControl(text);
      at != std::string_view::npos)
    result.Set(rapidjson::kParseErrorStringEscapeInvalid, at);
  if (!result.IsError()) {
    const size_t at = findLoneLowSurrogate(text);
    if (at != std::string_view::npos) result.Set(rapidjson::kParseErrorStringUnicodeSurrogateInvalid, at);
  }
  if (result.Code() == rapidjson::kParseErrorTermination) return JsonFailure{tooDeep(result.Offset() - 1)};
  if (result.IsError()) {
    return JsonFailure{explainJsonError(text, result), result.Code() == rapidjson::kParseErrorNumberTooBig};
  }
  tree.documents().emplace_back().Swap(document);
  return {};
}

Node parseTrustedJson(std::string_view text, Tree& tree) {
  if (const auto failure = parseJson(text, tree)) throw Error("internal error: {}", failure->problem.message);
  // The list of documents moves as it grows, so the Node points to a value in the pool.
  Json holder(rapidjson::kArrayType);
  holder.Reserve(1, tree.memory()).PushBack(tree.documents().back(), tree.memory());
  tree.documents().pop_back();
  return holder[0];
}

std::optional<size_t> scanJson(std::string_view text, const TokenSink& sink) {
  rapidjson::MemoryStream stream(text.data(), text.size());
  JsonScanner scanner(text, stream, sink);
  constexpr unsigned kFlags = kJsonFlags | rapidjson::kParseStopWhenDoneFlag | rapidjson::kParseNanAndInfFlag;
  if (JsonReader().Parse<kFlags>(stream, scanner).IsError()) return {};
  return stream.Tell();
}

}  // namespace ki
