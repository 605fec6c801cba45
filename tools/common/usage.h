#pragma once

#include <string>
#include <vector>

namespace ki {

/// What `--help` says of a tool, for the documents that are generated from it.
struct Usage {
  struct Option {
    /// "--catalog", or "PATH" for an argument.
    std::string name;
    /// What it takes: nothing, "FILE", or its choices as "auto|always|never".
    std::string value;
    std::string help;

    bool isArgument() const { return !name.starts_with('-'); }
  };

  std::string name;
  std::string about;
  std::string examples;
  std::vector<Option> options;
};

std::string renderManPage(const Usage& usage);
std::string renderBashCompletion(const Usage& usage);
std::string renderZshCompletion(const Usage& usage);

}  // namespace ki
