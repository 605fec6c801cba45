#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "report/common/palette.h"

namespace CLI {
class App;
}

namespace ki {

/// A tool's flags. It adds those that every tool has, and keeps CLI11, which is slow to compile, to one file.
class CommandLine {
 public:
  /// `examples` ends the help. The first of `formats` is the default.
  CommandLine(const std::string& name, const std::string& about, const std::string& examples,
              const std::vector<std::string>& formats = {"text", "json"});
  ~CommandLine();

  void arguments(const std::string& name, std::vector<std::string>& target, const std::string& help);
  void flag(const std::string& name, bool& target, const std::string& help);
  /// `value` names what the option takes, such as "FILE".
  void option(const std::string& name, const std::string& value, std::string& target,
              const std::string& help);
  void option(const std::string& name, const std::string& value, std::optional<double>& target,
              const std::string& help);
  void option(const std::string& name, const std::string& value, std::optional<uint64_t>& target,
              const std::string& help);
  /// May be given many times. With a `separator`, each may hold several values.
  void repeatable(const std::string& name, const std::string& value, std::vector<std::string>& target,
                  const std::string& help, char separator = '\0');
  /// Adds `--jobs`.
  void acceptJobs();
  /// Two options, by name, that cannot be used together.
  void exclusive(const std::string& first, const std::string& second);

  /// False means that a flag such as `--help` was answered. Bad usage is an Error.
  bool parse(int argc, const char* const* argv);

  const std::string& format() const { return format_; }
  bool json() const { return format_ == "json"; }
  size_t jobs() const;
  /// The names of those that were on the command line.
  std::vector<std::string> givenOptions() const;
  /// The colours for what is written to a descriptor.
  Palette palette(int descriptor = 1) const;

 private:
  std::unique_ptr<CLI::App> app_;
  std::vector<std::string>* arguments_ = nullptr;
  std::string format_;
  std::string color_ = "auto";
  std::optional<uint64_t> jobs_;
  /// The hidden `--generate`, by which the build makes the man page and the completions.
  std::string generate_;
};

}  // namespace ki
