#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "document/node.h"

namespace ki {

using Variables = std::map<std::string, std::string>;
/// As a Subprocess takes them: no value removes the variable.
using VariableChanges = std::map<std::string, std::optional<std::string>>;

/// What becomes of a record's `settings.environmentVariables`.
struct StatedVariables {
  /// The workers get these: switches of a known list with plain values, and whatever our own environment
  /// already has with the same value.
  Variables given;
  /// Names that they do not get, though CUDA, PyTorch or the record's source reads them.
  std::vector<std::string> unmet;
  /// Any other names.
  std::vector<std::string> ignored;
  /// Our own variables that the source reads and the record does not state. The workers inherit them.
  std::vector<std::string> unstated;
};

StatedVariables readStatedVariables(Node stated, std::string_view source, bool isPython);
std::string describeUnstated(const std::vector<std::string>& names);

/// The changes that give a worker `given`, and none of our own variables that change a time.
VariableChanges workerVariables(const Variables& given, bool onHost);

/// The names of our own variables that those changes take away, in whole or in part.
std::vector<std::string> removedVariables(const Variables& given, bool onHost);

/// What a reader must know of both lists.
std::vector<std::string> variableNotes(const Variables& given, const std::vector<std::string>& removed);

}  // namespace ki
