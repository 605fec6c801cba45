#include "sources/kernelbench/family.h"

#include <string>

#include "base/strings.h"

namespace ki::kernelbench {
namespace {

struct FamilyClues {
  std::string_view family;
  /// Each is looked for in a word with "^" before it and "$" after it.
  std::string_view clues;
};

/// In order of precedence.
constexpr auto kFamilies = std::to_array<FamilyClues>({
    {"attention", "attention"},
    {"layernorm", "layernorm"},
    {"rmsnorm", "rmsnorm"},
    {"groupnorm", "groupnorm"},
    {"batchnorm", "batchnorm"},
    {"instancenorm", "instancenorm"},
    {"normalization", "norm"},
    {"gemm", "matmul matrix gemm linear ^bmm$ ^mm$"},
    {"conv", "conv"},
    {"softmax", "softmax"},
    {"pooling", "pool"},
    {"cross-entropy", "crossentropy"},
    {"kl-divergence", "^kl"},
    {"cosine-similarity-loss", "cosine"},
    {"loss", "loss mse hinge huber triplet smoothl1"},
    {"scan", "cumsum cumprod scan exclusive"},
    {"reduction", "^sum$ ^mean$ ^max$ ^min$ ^argmax$ ^argmin$ ^product$ ^reduction$ ^reduce$"},
    {"activation", "elu silu sigmoid tanh swish softplus softsign mish swiglu geglu"},
});

}  // namespace

std::string_view familyOf(std::string_view level, std::string_view fileName) {
  if (level == "level3") return "model";
  const std::string stem = lowercase(fileName.substr(0, fileName.rfind('.')));
  for (const std::string_view word : split(stem, '_')) {
    const std::string anchored = "^" + std::string(word) + "$";
    for (const auto& [family, clues] : kFamilies) {
      for (const std::string_view clue : split(clues, ' ')) {
        if (contains(anchored, clue)) return family;
      }
    }
  }
  return "other";
}

}  // namespace ki::kernelbench
