#include "sources/flashinfer/spelling.h"

#include <map>

#include "base/strings.h"
#include "base/unicode.h"

namespace ki::flashinfer {
namespace {

std::string tokenOf(std::string_view text) {
  std::string token;
  for (const char c : lowercase(text)) {
    if (!isContinuationByte(c)) token += isLower(c) || isDigit(c) ? c : '_';
  }
  return token;
}

}  // namespace

std::string argumentOf(std::string_view name) {
  const std::string token = tokenOf(name);
  return isLower(token[0]) ? token : "x_" + token;
}

std::string dtypeOf(std::string_view name) {
  static const std::map<std::string_view, std::string> kDtypes = {{"bfloat16", "bf16"},
                                                                  {"float16", "fp16"},
                                                                  {"half", "fp16"},
                                                                  {"float32", "fp32"},
                                                                  {"float", "fp32"},
                                                                  {"float64", "fp64"},
                                                                  {"double", "fp64"},
                                                                  {"float8_e4m3fn", "fp8_e4m3"},
                                                                  {"float8_e4m3", "fp8_e4m3"},
                                                                  {"float8_e5m2", "fp8_e5m2"},
                                                                  {"float4_e2m1", "fp4_e2m1"}};
  const auto found = kDtypes.find(lowercase(name));
  return found == kDtypes.end() ? tokenOf(name) : found->second;
}

std::string languageOf(std::string_view name) {
  return name == "cuda_cpp" ? "cuda" : tokenOf(name);
}

Gpu gpuNamed(std::string_view name) {
  static const std::map<std::string_view, std::string> kChips = {
      {"B200", "sm_100"},       {"NVIDIA_B200", "sm_100"}, {"GB200", "sm_100"}, {"H100", "sm_90"},
      {"NVIDIA_H100", "sm_90"}, {"H200", "sm_90"},         {"A100", "sm_80"}};
  const auto found = kChips.find(name);
  if (found == kChips.end())
    return {.vendor = "nvidia", .architecture = "unknown", .product = replaceAll(name, "_", " ")};
  takePrefix(name, "NVIDIA_");
  return {.vendor = "nvidia", .architecture = found->second, .product = "NVIDIA " + std::string(name)};
}

}  // namespace ki::flashinfer
