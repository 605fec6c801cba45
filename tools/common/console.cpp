#include "common/console.h"

#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "base/file.h"
#include "base/wording.h"

namespace ki {

int runTool(std::string_view name, int (*body)(int, const char* const*), int argc, const char* const* argv) {
  // A failed write then gives an error, in place of a signal that some callers take for success.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // A caller that ignores SIGCHLD passes that on, and no child could then be waited for.
  std::signal(SIGCHLD, SIG_DFL);
  try {
    return body(argc, argv);
  } catch (const std::exception& error) {
    const bool memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
    writeDiagnostics(
        fmt::format("{}: error: {}\n", name, memory ? "out of memory" : printable(error.what())));
    return kExitTrouble;
  }
}

void writeOutput(std::string_view text) {
  writeAll(STDOUT_FILENO, text, "to standard output");
}

void writeOutput(const std::string& output, std::string_view text) {
  namesFile(output) ? writeFileAtomically(output, text) : writeOutput(text);
}

void writeDiagnostics(std::string_view text) {
  if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stderr);
}

void writeNotes(std::string_view tool, const std::vector<std::string>& notes) {
  for (const std::string& note : notes)
    writeDiagnostics(fmt::format("{}: note: {}\n", tool, printable(note)));
}

WorkingDirectory workingDirectory() {
  return WorkingDirectory::at(std::filesystem::current_path());
}

void declareSettingsFlags(CommandLine& command, SettingsFlags& flags) {
  command.option("--config", "FILE", flags.config, "Use this in place of the nearest .kilint.yaml");
  command.option("--gpus", "FILE", flags.gpus, "A table of further GPUs");
}

SharedSettings readSharedSettings(std::string_view tool, const SettingsFlags& flags,
                                  std::vector<std::string> catalog) {
  SharedSettings settings = loadSharedSettings(flags, std::move(catalog), workingDirectory());
  writeNotes(tool, settings.notes);
  return settings;
}

void warnOfFaultyCatalog(std::string_view tool, size_t files) {
  if (files == 0) return;
  writeDiagnostics(fmt::format(
      "{}: warning: some manifests could not be read from {}; run kilint on the catalog to see why\n", tool,
      counted(files, "catalog file")));
}

Progress::Progress(std::string_view activity) {
  if (::isatty(STDERR_FILENO) != 1) return;
  thread_ = std::thread([this, activity] {
    std::unique_lock lock(mutex_);
    int seconds = 0;
    while (!ending_.wait_for(lock, std::chrono::seconds(1), [&] { return hasEnded_; })) {
      writeDiagnostics(fmt::format("\r{}… {} s", activity, ++seconds));
    }
    if (seconds > 0) writeDiagnostics("\r\x1B[K");
  });
}

Progress::~Progress() {
  std::unique_lock lock(mutex_);
  hasEnded_ = true;
  lock.unlock();
  ending_.notify_one();
  if (thread_.joinable()) thread_.join();
}

LintResult lintWithProgress(LintRequest request) {
  const Progress progress("checking");
  return lint(std::move(request));
}

}  // namespace ki
