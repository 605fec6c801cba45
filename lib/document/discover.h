#pragma once

#include <string>
#include <vector>

#include "document/input.h"

namespace ki {

struct Discovery {
  /// In path order, each file once.
  std::vector<Input> inputs;
  /// Entries with a record's name that are not read: pipes, devices, and links that leave the tree.
  std::vector<std::string> passedOver;
  /// The directories that were walked.
  std::vector<std::string> directories;
};

/// The name that discover() gives to a file, or to "-".
std::string inputName(const std::string& path);

/// Turns files, directories and "-" into inputs. A path that is missing or unreadable is an Error.
Discovery discover(const std::vector<std::string>& paths, const std::string& stdinName = "");

/// Puts inputs in path order, each name once.
void sortInputs(std::vector<Input>& inputs);

}  // namespace ki
