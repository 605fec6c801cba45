#include "sources/kernelbench/dtypes.h"

#include <array>

namespace ki::kernelbench {
namespace {

using Form = python::Expression::Kind;

struct TorchDtype {
  std::string_view token;
  std::string_view name;
  /// The method that casts to it, which is often a second name too.
  std::string_view method;
};

constexpr std::array<TorchDtype, 10> kTorchDtypes = {{
    {"fp64", "float64", "double"},
    {"fp32", "float32", "float"},
    {"fp16", "float16", "half"},
    {"bf16", "bfloat16", "bfloat16"},
    {"int64", "int64", "long"},
    {"int32", "int32", "int"},
    {"int16", "int16", "short"},
    {"int8", "int8", "char"},
    {"uint8", "uint8", "byte"},
    {"bool", "bool", "bool"},
}};

bool isDevice(const python::Expression& argument) {
  return argument.kind == Form::string || argument.is(Form::name, "device") ||
         (argument.kind == Form::call && argument.operands[0].memberOf("torch") == "device");
}

}  // namespace

std::string_view dtypeOf(const python::Expression& expression) {
  const std::string_view name = expression.memberOf("torch");
  for (const TorchDtype& dtype : kTorchDtypes) {
    if (name == dtype.name || name == dtype.method) return dtype.token;
  }
  throw python::Unreadable(expression.line, "the dtype is not one of torch's own, such as torch.float16");
}

std::optional<std::string_view> castOf(const python::Expression& methodCall) {
  const std::string_view method = methodCall.operands[0].text;
  for (const TorchDtype& dtype : kTorchDtypes) {
    if (method == dtype.method) return dtype.token;
  }
  if (method != "to" && method != "type" && method != "type_as") return {};
  if (const python::Expression* dtype = methodCall.keyword("dtype")) return dtypeOf(*dtype);
  for (const python::Expression& argument : methodCall.arguments()) {
    if (argument.kind == Form::keyword || (method == "to" && isDevice(argument))) continue;
    return dtypeOf(argument);
  }
  return {};
}

}  // namespace ki::kernelbench
