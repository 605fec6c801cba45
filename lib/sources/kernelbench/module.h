#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "document/obstacle.h"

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

/// Reads a module from any bytes, without running it. What only a run could tell is an obstacle.
OrObstacle<Module> readModule(std::string_view source);

}  // namespace ki::kernelbench
