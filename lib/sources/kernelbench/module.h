#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace ki::kernelbench {

struct Dimension {
  int64_t size = 0;
  /// The constant that it was written as, in lower case. Empty for a literal.
  std::string axis;
};

struct InputTensor {
  std::string name;
  std::vector<Dimension> shape;
  std::string_view dtype;
};

struct InitScalar {
  std::string name;
  double value = 0;
};

/// What a problem's module says of its workload. Every name is a valid token of a manifest.
struct Module {
  std::vector<InputTensor> inputs;
  /// Each axis once, in the order of first use.
  std::vector<Dimension> axes;
  std::vector<InitScalar> scalars;
};

/// Why a module cannot be read without running it.
struct ModuleFault {
  /// From 1, or 0 for the module as a whole.
  uint32_t line = 0;
  std::string reason;
};

/// Reads a module from any bytes. It runs nothing, opens nothing and guesses nothing.
std::variant<Module, ModuleFault> readModule(std::string_view source);

}  // namespace ki::kernelbench
