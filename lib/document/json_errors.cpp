#include "document/json_errors.h"

#include <optional>
#include <string>

#include "base/strings.h"

namespace ki {
namespace {

struct JsonAdvice {
  const char* message;
  const char* help;
};

/// Causes that show in the text around the error.
std::optional<JsonAdvice> adviceFromText(std::string_view before, std::string_view after) {
  if (trim(after).empty()) {
    return JsonAdvice{"the JSON ends before it is complete", "it looks truncated: copy or export it again"};
  }
  if (after.starts_with("//") || after.starts_with("/*") || after.starts_with('#')) {
    return JsonAdvice{"JSON has no comments", "remove the comment, or move it to metadata.description"};
  }
  if ((after.starts_with('}') || after.starts_with(']')) && trim(before).ends_with(',')) {
    return JsonAdvice{"JSON allows no comma before a closing bracket", "remove the last comma"};
  }
  if (before.size() > 1 && before.back() == ',' && isDigit(before[before.size() - 2]) && isDigit(after[0])) {
    return JsonAdvice{"this number has a decimal comma or a thousands separator",
                      "write it with a decimal point and no separators, as in 1234.5"};
  }
  if (after.starts_with('\'') || after.starts_with("“") || after.starts_with("”")) {
    return JsonAdvice{"JSON strings are in straight double quotes", "replace the quotes with \""};
  }
  if (after.starts_with("\u00A0"))
    return JsonAdvice{"this is a no-break space", "replace each one with a plain space"};
  if (after.starts_with("```"))
    return JsonAdvice{"this is a Markdown code fence", "remove the fences around the JSON"};
  if (after.starts_with("NaN") || after.starts_with("Inf")) {
    return JsonAdvice{"JSON has no NaN or Infinity", "give a finite number, or leave the field out"};
  }
  return {};
}

JsonAdvice adviceFromCode(rapidjson::ParseErrorCode code) {
  switch (code) {
    case rapidjson::kParseErrorDocumentRootNotSingular:
      return {"more text follows the JSON value", "remove it, or put the values in a list"};
    case rapidjson::kParseErrorObjectMissName:
      return {"expected a key in double quotes", "write the field as \"key\": value"};
    case rapidjson::kParseErrorObjectMissColon:
      return {"expected ':' after the key", "write the field as \"key\": value"};
    case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket:
      return {"expected ',' or '}' after the value", "look for a missing comma or quote just before this"};
    case rapidjson::kParseErrorArrayMissCommaOrSquareBracket:
      return {"expected ',' or ']' after the item", "look for a missing comma or quote just before this"};
    case rapidjson::kParseErrorStringUnicodeSurrogateInvalid:
      return {"this escape is half of a surrogate pair", "write the whole character, or remove the escape"};
    case rapidjson::kParseErrorStringUnicodeEscapeInvalidHex:
      return {"\\u needs four hex digits", "write a backslash that is text as \\\\"};
    case rapidjson::kParseErrorStringEscapeInvalid:
    case rapidjson::kParseErrorStringInvalidEncoding:
    case rapidjson::kParseErrorStringMissQuotationMark:
      return {"this string holds a control character or an unknown escape",
              "look for a missing closing quote; write a backslash as \\\\ and a line break as \\n"};
    case rapidjson::kParseErrorNumberTooBig:
      return {"this number is too large for a double", "give a finite number"};
    case rapidjson::kParseErrorNumberMissFraction:
    case rapidjson::kParseErrorNumberMissExponent:
      return {"this number is incomplete", "put a digit after the point or the exponent's e"};
    default:
      return {"expected a JSON value", "put text in double quotes"};
  }
}

}  // namespace

Problem explainJsonError(std::string_view text, rapidjson::ParseResult error) {
  size_t offset = std::min(error.Offset(), text.size());
  if (error.Code() == rapidjson::kParseErrorStringMissQuotationMark &&
      !contains(text, std::string_view("\0", 1))) {
    offset = text.size();
  }
  const JsonAdvice advice =
      adviceFromText(text.substr(0, offset), text.substr(offset)).value_or(adviceFromCode(error.Code()));
  if (trim(text.substr(offset)).empty()) offset = text.find_last_not_of(kWhitespace) + 1;
  return problemAt(InputRule::syntax, offset, advice.message, advice.help);
}

}  // namespace ki
