#pragma once

#include <map>
#include <string>
#include <vector>

#include "document/node.h"

namespace ki {

using Variables = std::map<std::string, std::string>;

/// The part of the operator's environment that workers get.
struct SharedEnvironment {
  /// `allowed` are the names and patterns of --env.
  SharedEnvironment(const Variables& own, const std::vector<std::string>& allowed, bool onHost);

  Variables shared;
  /// The names among those that only --env lets through.
  std::vector<std::string> added;
  /// The operator's variables that can change a time, and that workers do not get whole.
  Variables withheld;
};

/// What becomes of a record's `settings.environmentVariables`.
struct StatedVariables {
  /// The workers get these: switches of a known list with plain values, and those that the operator shares or
  /// has as a tuning variable, with the same value.
  Variables given;
  /// The names of the operator's tuning variables that the workers do not get.
  std::vector<std::string> removed;
  /// What a reader must know of the variables, and of that what could explain a miss.
  std::vector<std::string> notes;
  std::vector<std::string> excuses;
};

StatedVariables weighVariables(Node stated, const SharedEnvironment& ours, std::string_view source,
                               bool isPython);

}  // namespace ki
