#pragma once

#include <map>
#include <string>
#include <vector>
#include "document/json_writer.h"
#include "rerun/audit/checks.h"
#include "rerun/worker/kernel_tensors.h"

namespace ki {

/// Watches the calls of a kernel that the audit has chosen, and keeps their outputs. kiverify itself judges
/// them.
class KernelWatch {
 public:
  KernelWatch(Node request, KernelTensors& tensors);

  /// Whether the coming trial is watched, in which case its inputs have been set.
  bool beforeTrial();
  void afterTrial();

  /// The `calls` of the reply.
  std::string finish() { return calls_.finish(); }

 private:
  using Checksums = std::map<std::string, uint32_t>;

  Checksums sumInputs() const;
  void noteDamage();
  void writeOutputs();

  Node request_;
  KernelTensors& tensors_;
  std::vector<Check> checks_;
  size_t next_ = 0;
  int trial_;
  BlockView view_;
  Checksums inputs_;
  std::vector<std::string> changed_;
  std::string overrun_;
  JsonWriter calls_;
};

}  // namespace ki
