#include "gate/output_guard.h"

#include <unistd.h>

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/strings.h"
#include "catalog/companions.h"
#include "document/json_writer.h"
#include "document/limits.h"
#include "document/yaml_writer.h"
#include "gate/file_sets.h"
#include "identity/sha256.h"

namespace ki {
namespace {

using Product = OutputGuard::Product;

bool isSameFile(const Path& one, const Path& other) {
  std::error_code missing;
  return equivalent(one, other, missing);
}

/// Whether a file starts as one of the tools' reports does, in a format that can be told by its start.
bool isEarlierReport(const Path& file) {
  return startsWithAny(Input{file}, {R"({"version":1,"findings":)", R"({"version":1,"runs":)",
                                     R"({"$schema":"https://docs.oasis)",
                                     R"(<?xmlversion="1.0"encoding="UTF-8"?><testsuitesname="kilint")",
                                     "<!DOCTYPEhtml>", "<svg", "digest,name,comparisonKey,"});
}

/// A record that does not parse still counts: its author may be at work on it.
bool holdsRecords(const Catalog& own) {
  const LoadedFile& file = own.files().front();
  const Extension extension = extensionOf(file.input.name);
  return file.recognized || (extension != Extension::other && extension != Extension::text && !file.skipped &&
                             contains(rawBytes(file.input, kMaxFileBytes), "apiVersion"));
}

/// kiimport's files carry no mark. They are told by their exact layout, and by holding nothing of kiverify's.
bool isEarlierImport(const Catalog& own) {
  const auto isImportable = [](const Occurrence& at) {
    const auto* protocol = at.record->as<Protocol>();
    return (at.form == Form::manifest || at.form == Form::bundle || at.form == Form::submission) &&
           at.record->kind != Kind::verification && at.record->kind != Kind::comparison &&
           (protocol == nullptr || !contains(protocol->spec, R"("name":"kiverify")"));
  };
  const LoadedFile& file = own.files().front();
  if (own.records().empty() || !std::ranges::all_of(own.contents().occurrences, isImportable)) return false;
  if (file.syntax == Syntax::jsonLines) return true;
  const std::string text = withLineFeeds(rawBytes(file.input));
  Tree tree;
  return !parseText(text, extensionOf(file.input.name), tree).failure &&
         (text == toYaml(tree.root()) ||
          text == JsonWriter(JsonWriter::Style::indented).value(tree.root()).finish());
}

/// The configurations that govern some files, which need not be in the command's own repository.
std::vector<Config> configsAbove(const std::vector<Path>& files) {
  std::vector<Config> configs;
  std::set<Path> seen;
  for (const Path& file : files) {
    for (Path folder = file.parent_path(); seen.insert(folder).second; folder = folder.parent_path()) {
      try {
        const Path path = folder / kConfigName;
        if (is_regular_file(path))
          configs.push_back(parseConfig(path, readFile(path, kMaxSettingsBytes), folder));
      } catch (const std::runtime_error&) {
        continue;  // A configuration that cannot be read names nothing.
      }
    }
  }
  return configs;
}

bool isSettingsFile(const Path& file, const Config& config, Product product) {
  const auto is = [&](const std::optional<Path>& path) { return path && isSameFile(*path, file); };
  return is(config.directory / kConfigName) || is(config.gpus) || is(config.signers) ||
         (product != Product::baseline && is(config.baseline)) || std::ranges::any_of(config.catalog, is);
}

/// Loads the records that may cite some files and that the command did not load: those that the
/// configurations list, and those in the files' folders and up to two above them.
Catalog recordsAround(const std::vector<Path>& files, const std::vector<Config>& configs,
                      const OutputGuard::Inputs& inputs, const std::set<Path>& replaced) {
  std::set<Path> paths;
  for (const Config& config : configs) {
    for (const Input& input : configuredRecords(config, {inputs.here.path, config.directory}, nullptr))
      paths.insert(inputs.here.absolute(input.name));
  }
  std::set<Path> folders;
  for (const Path& file : files) {
    for (const char* up : {"..", "../..", "../../.."}) folders.insert(normalPath(file / up));
  }
  std::error_code ignored;
  for (const Path& folder : folders) {
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) paths.insert(entry.path());
  }
  for (size_t index = 0; inputs.records != nullptr && index < inputs.records->files().size(); ++index)
    paths.erase(inputs.here.absolute(inputs.records->files()[index].input.name));
  std::vector<Input> readable;
  for (const Path& path : paths) {
    if (extensionOf(path.native()) != Extension::other && !replaced.contains(path) &&
        is_regular_file(path, ignored) && ::access(path.c_str(), R_OK) == 0)
      readable.push_back({path});
  }
  Catalog around;
  around.load(std::move(readable), true);
  return around;
}

/// Whether a record cites a file, has it as its code, or is signed by it.
bool belongsToRecord(const Path& file, const Catalog& catalog) {
  const Digest content = sha256(File::open(file));
  const auto cites = [&](const LocalArtifact& artifact) {
    return isSameFile(catalog.pathOf(artifact), file);
  };
  const auto owns = [&](const Occurrence& at) {
    if (const auto* implementation = at.record->as<Implementation>()) return implementation->code == content;
    return at.record->kind == Kind::verification &&
           isSameFile(signatureName(catalog.files()[at.origin.file].input.name), file);
  };
  return std::ranges::any_of(catalog.contents().artifacts, cites) ||
         std::ranges::any_of(catalog.contents().occurrences, owns);
}

/// kicompare's plots may be called plot.svg too, so kiverify's is told by the result beside it.
bool isEvidence(const Path& file) {
  return isRerunEvidence(Input{file}) &&
         (file.extension() != ".svg" || exists(file.parent_path() / "result.json") ||
          exists(file.parent_path() / "comparison.json"));
}

}  // namespace

void OutputGuard::check(std::string_view flag, Product product, const std::vector<std::string>& paths,
                        const Inputs& inputs) const {
  std::vector<Path> files;
  std::vector<bool> wasRead;  // Asked first, since the checks below read files too.
  for (const std::string& path : paths) {
    std::error_code ignored;
    const Path file = weakly_canonical(inputs.here.path / path, ignored);
    if (path == "-" || !is_regular_file(file, ignored)) continue;
    files.push_back(canonical(file));
    wasRead.push_back(reads_.has(file));
  }
  const auto refuseIf = [&](bool condition, const Path& file, std::string_view what) {
    if (condition)
      throw Error("{} would overwrite {}, which {}; choose another name", flag,
                  catalogName(file, inputs.here), what);
  };
  const std::vector<Config> configs = configsAbove(files);
  std::vector<Path> others;
  for (size_t index = 0; index < files.size(); ++index) {
    const Path& file = files[index];
    const auto isNamedBy = [&](const Config& config) { return isSettingsFile(file, config, product); };
    refuseIf(
        file.filename() == kConfigName || isNamedBy(inputs.config) || std::ranges::any_of(configs, isNamedBy),
        file, "is the configuration or a file that it names");
    refuseIf(isReadOnly(file), file, "is read-only");
    Catalog own;
    own.load({Input{file}}, true);
    const bool isImport = product == Product::import && isEarlierImport(own);
    refuseIf(!isImport && holdsRecords(own), file,
             product == Product::import ? "holds records that kiimport did not write" : "holds records");
    // A walk opens every .txt file to look for a saved page, and a baseline is read in order to be updated.
    const bool isReport = product != Product::import && isEarlierReport(file);
    const bool isPassedOver = product == Product::report && extensionOf(file.native()) == Extension::text &&
                              own.files().front().skipped;
    refuseIf(wasRead[index] && !isReport && !isPassedOver && product != Product::baseline, file,
             "this command reads");
    for (const std::string& folder : inputs.sources) {
      refuseIf(!isReport && !isImport && pathBelow(weakly_canonical(inputs.here.path / folder), file), file,
               "belongs to a source");
    }
    if (!isImport) others.push_back(file);
  }
  if (others.empty()) return;
  const Catalog around = recordsAround(others, configs, inputs, {files.begin(), files.end()});
  for (const Path& file : others) {
    refuseIf(isEvidence(file) || belongsToRecord(file, around) ||
                 (inputs.records != nullptr && belongsToRecord(file, *inputs.records)),
             file, "belongs to a record");
  }
}

}  // namespace ki
