#include "rerun/record/code_file.h"

#include <filesystem>
#include <set>

#include "base/file.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "rerun/forms/solution.h"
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
    takePrefix(text, kUtf8Bom);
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

std::string chooseSymbol(std::string_view text, std::string_view usualSymbol) {
  const Definitions defined(text);
  for (const std::string_view symbol : {usualSymbol, std::string_view("ModelNew"), std::string_view("run")}) {
    if (!symbol.empty() && defined.names.contains(symbol)) return std::string(symbol);
  }
  if (!usualSymbol.empty()) return std::string(usualSymbol);
  return std::string(defined.callable.size() == 1 ? *defined.callable.begin() : "run");
}

CodeFile unpacked(PackedSolution packed) {
  CodeFile code = codeFileOf(std::move(packed.code));
  const bool passes = packed.passesDestinations;
  code.interface = packed.isExtension ? (passes ? kExtensionDestinationInterface : kExtensionInterface)
                                      : (passes ? kDestinationInterface : kFunctionInterface);
  code.symbol = std::move(packed.symbol);
  code.name = std::move(packed.name);
  code.passesDestinations = passes;
  return code;
}

std::string_view languageOf(const CodeFile& code) {
  const auto isCuda = [](const auto& file) { return file.first.ends_with(".cu"); };
  if (code.fileName.ends_with(".py")) return "python";
  return std::ranges::any_of(code.bundle.files, isCuda) ? "cuda" : "cpp";
}

}  // namespace

std::string CodeFile::stem() const {
  return std::filesystem::path(fileName).stem();
}

draft::Artifact CodeFile::artifact() const {
  return {bundle.storedEntry(fileName), bundle.files.at(bundle.entry).digest()};
}

CodeFile codeFileOf(Bundle bundle) {
  std::string name = portableName(std::filesystem::path(bundle.entry).filename());
  return {std::move(bundle), std::move(name)};
}

Expected<CodeFile> readSolution(const std::string& argument, std::string_view usualSymbol) {
  const size_t mark = std::filesystem::exists(argument) ? std::string::npos : argument.rfind("::");
  const std::string path = argument.substr(0, mark);
  const bool isPacked = lowercase(path).ends_with(".json");
  Expected<CodeFile> read =
      isPacked ? PackedSolution::read(path).map(unpacked) : codeFileOf(Bundle::ofFile(path, readFile(path)));
  if (read && mark != std::string::npos) read->symbol = argument.substr(mark + 2);
  if (isPacked) return read;
  CodeFile& code = *read;
  if (code.fileName.ends_with(".cu")) {
    code.interface = kCudaInterface;
    if (code.symbol.empty()) code.symbol = "kiverify_launch";
    return code;
  }
  // Under another ending, kilint might take the copy for a manifest.
  if (!code.fileName.ends_with(".py")) code.fileName += ".py";
  if (code.symbol.empty()) code.symbol = chooseSymbol(code.bundle.text(), usualSymbol);
  if (code.symbol == "ModelNew") code.symbol += ".forward";
  code.interface = code.symbol == "ModelNew.forward" ? kSolutionInterface : kFunctionInterface;
  return code;
}

bool definesName(std::string_view text, std::string_view name) {
  return Definitions(text).names.contains(name);
}

ManifestRef implementationOf(const CodeFile& code, std::string_view name, const Digest& operation,
                             std::string_view license) {
  const std::optional<Digest> tree = code.bundle.treeDigest();
  return draft::seal(
      draft::Implementation{.metadata = draft::unique(draft::titled({name}, name)),
                            .treeDigest = tree,
                            .operation = operation,
                            .callable = {.language = languageOf(code),
                                         .path = code.bundle.storedEntry(""),
                                         .symbol = code.symbol,
                                         .interface = code.interface},
                            .source = codeOf(tree ? code.bundle.entry : code.fileName, code.bundle.text()),
                            .declaredLicence = license});
}

}  // namespace ki
