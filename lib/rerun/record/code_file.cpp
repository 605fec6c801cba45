#include "rerun/record/code_file.h"

#include <filesystem>
#include <set>

#include "base/file.h"
#include "base/strings.h"
#include "rerun/runners/runner.h"

namespace ki {
namespace {

/// Letters, digits, dots, hyphens and underscores are the same in a URI, and on every file system.
std::string portableName(std::string name) {
  for (char& letter : name) {
    if (!isDigit(letter) && !isLower(letter) && !isUpper(letter) && letter != '.' && letter != '-')
      letter = '_';
  }
  return name.starts_with('.') ? "_" + name : name;
}

/// What a Python file defines at its top level.
struct Definitions {
  explicit Definitions(std::string_view text) {
    bool isKernel = false;
    while (!text.empty()) {
      std::string_view line = takeLine(text);
      if (line.starts_with('@')) isKernel = isKernel || contains(line, "jit") || contains(line, "autotune");
      const bool isFunction = takePrefix(line, "def ");
      const bool isClass = takePrefix(line, "class ");
      const std::string_view name = line.substr(0, line.find_first_of(" (:="));
      if (isFunction || isClass || trim(line.substr(name.size())).starts_with('=')) names.insert(name);
      if (isFunction && !isKernel && !name.starts_with('_')) callable.insert(name);
      if (isFunction || isClass) isKernel = false;
    }
  }

  std::set<std::string_view> names;
  /// The public functions, without the kernels that they launch.
  std::set<std::string_view> callable;
};

std::string chooseSymbol(std::string_view text, bool isOfProblem) {
  const Definitions defined(text);
  if (defined.names.contains("ModelNew")) return "ModelNew";
  if (defined.names.contains("run")) return "run";
  if (isOfProblem) return "ModelNew";
  return std::string(defined.callable.size() == 1 ? *defined.callable.begin() : "run");
}

}  // namespace

std::string CodeFile::stem() const {
  return std::filesystem::path(fileName).stem();
}

CodeFile readCodeFile(const std::string& path) {
  return {.path = path,
          .bytes = readFile(path),
          .fileName = portableName(std::filesystem::path(path).filename())};
}

CodeFile readSolution(const std::string& argument, bool isOfProblem) {
  const size_t mark = std::filesystem::exists(argument) ? std::string::npos : argument.rfind("::");
  CodeFile code = readCodeFile(argument.substr(0, mark));
  if (mark != std::string::npos) code.symbol = argument.substr(mark + 2);
  if (code.fileName.ends_with(".cu")) {
    code.interface = kCudaInterface;
    if (code.symbol.empty()) code.symbol = "kiverify_launch";
    return code;
  }
  // Under another ending, kilint might take the copy for a manifest.
  if (!code.fileName.ends_with(".py")) code.fileName += ".py";
  if (code.symbol.empty()) code.symbol = chooseSymbol(code.bytes, isOfProblem);
  if (code.symbol == "ModelNew") code.symbol += ".forward";
  code.interface = code.symbol == "ModelNew.forward" ? kSolutionInterface : kFunctionInterface;
  return code;
}

ManifestRef implementationOf(const CodeFile& code, std::string_view name, const Digest& operation) {
  return draft::seal(
      draft::Implementation{.metadata = draft::unique(draft::titled({name}, name)),
                            .operation = operation,
                            .callable = {.language = code.interface == kCudaInterface ? "cuda" : "python",
                                         .symbol = code.symbol,
                                         .interface = code.interface},
                            .source = codeOf(code.fileName, code.bytes)});
}

}  // namespace ki
