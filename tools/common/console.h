#pragma once

#include <condition_variable>
#include <mutex>
#include <string_view>
#include <thread>

#include "common/command_line.h"
#include "gate/settings.h"
#include "lint/lint.h"

namespace ki {

constexpr int kExitFine = 0;
/// The records are at fault.
constexpr int kExitFindings = 1;
/// The tool could not do its job.
constexpr int kExitTrouble = 2;

/// Runs a tool's body, and turns any exception into one line on standard error and kExitTrouble.
int runTool(std::string_view name, int (*body)(int, const char* const*), int argc, const char* const* argv);

/// Writes to standard output. A full disk or a closed pipe is an Error.
void writeOutput(std::string_view text);
/// Whether the value of a flag that writes is a file, and not "-" or left out.
inline bool namesFile(const std::string& output) {
  return !output.empty() && output != "-";
}

/// Writes to the file that a flag names, or else to standard output. An OutputGuard must have passed the
/// file.
void writeOutput(const std::string& output, std::string_view text);

/// Writes to standard error, as far as it can.
void writeDiagnostics(std::string_view text);

void writeNotes(std::string_view tool, const std::vector<std::string>& notes);

/// Only the tools read the working directory. The library is told of it.
WorkingDirectory workingDirectory();

/// Adds --config and --gpus.
void declareSettingsFlags(CommandLine& command, SettingsFlags& flags);
/// Reads the configuration for a tool other than kilint, and writes its notes.
SharedSettings readSharedSettings(std::string_view tool, const SettingsFlags& flags,
                                  std::vector<std::string> catalog);

/// Says in one line if some of the catalog could not be read.
void warnOfFaultyCatalog(std::string_view tool, size_t files);

/// While it lives, and once a second has passed, shows on a terminal that the tool is at work.
class Progress {
 public:
  explicit Progress(std::string_view activity);
  ~Progress();

 private:
  std::mutex mutex_;
  std::condition_variable ending_;
  bool hasEnded_ = false;
  std::thread thread_;
};

LintResult lintWithProgress(LintRequest request);

}  // namespace ki
