#include "gate/settings.h"

#include "base/error.h"
#include "base/file.h"
#include "base/strings.h"
#include "gate/signed_files.h"

namespace ki {
namespace {

/// The working tree or a commit.
class SettingsSource {
 public:
  SettingsSource(const Path& top, const Snapshot* commit) : top_(top), commit_(commit) {}

  bool has(const Path& file) const {
    std::error_code ignored;
    return isCommitted(file) ? commit_->has(file) : exists(std::filesystem::symlink_status(file, ignored));
  }

  /// A file that the disk lacks is an Error. One that a commit lacks was not yet added.
  std::optional<SettingsText> read(const Path& file) const {
    if (!isCommitted(file)) {
      if (pathBelow(top_, file)) requirePlainFile(file);
      return SettingsText{file, readFile(nameOf(file))};
    }
    if (!commit_->has(file)) return {};
    return SettingsText{file, commit_->read({file}).front()};
  }

  std::optional<SettingsText> nearestConfig() const {
    for (Path directory = std::filesystem::current_path(); pathBelow(top_, directory);
         directory = directory.parent_path()) {
      if (has(directory / kConfigName)) return read(directory / kConfigName);
      if (commit_ == nullptr) refuseMisnamedConfig(directory);
      if (directory == top_) break;
    }
    return {};
  }

  /// A committed file is named as `git show` takes it.
  std::string nameOf(const Path& file) const {
    const auto inside = pathBelow(top_, file);
    if (!inside) return file;
    return commit_ == nullptr ? shownPath(file) : fmt::format("{:.12}:{}", commit_->id(), *inside);
  }

 private:
  /// A change can add a link to anything, and an error message would quote the file that it leads to.
  void requirePlainFile(const Path& file) const {
    std::error_code error;
    const Path real = std::filesystem::canonical(file, error);
    if (error || (is_regular_file(real) && pathBelow(std::filesystem::canonical(top_), real))) return;
    throw Error("{} is not a plain file inside the repository; put the file itself there", nameOf(file));
  }

  bool isCommitted(const Path& file) const { return commit_ != nullptr && pathBelow(top_, file); }

  const Path& top_;
  const Snapshot* commit_;
};

void noteGateChange(std::string_view noun, const std::optional<SettingsText>& base,
                    const std::optional<SettingsText>& head, std::vector<GateChange>& changes) {
  // git may convert line ends on checkout.
  const auto plain = [](const SettingsText& file) { return withLineFeeds(file.text); };
  if (base && head && base->path == head->path) {
    if (plain(*base) != plain(*head)) changes.push_back({noun, "edits", shownPath(head->path)});
  } else if (head) {
    changes.push_back({noun, base ? "replaces" : "adds", shownPath(head->path)});
  } else if (base) {
    changes.push_back({noun, "removes", shownPath(base->path)});
  }
}

/// A change must not be able to name a file that no reviewer sees.
void requireInside(const Path& top, const SettingsSource& source, const Settings& settings, const Path& file,
                   std::string_view noun, std::string_view flag) {
  if (!pathBelow(top, settings.configFile->path) || pathBelow(top, file)) return;
  throw Error("{}: the {} {} is outside the repository; move it in{}{}",
              source.nameOf(settings.configFile->path), noun, file.string(),
              flag.empty() ? "" : ", or name it with ", flag);
}

void loadSigners(const Path& top, const SettingsSource& source, Settings& settings) {
  const std::optional<Path>& path = settings.config.signers;
  if (!path) return;
  requireInside(top, source, settings, *path, "list of signers", "");
  settings.signersFile = source.read(*path);
  settings.signers =
      std::make_shared<Signers>(source.nameOf(*path), settings.signersFile ? settings.signersFile->text : "");
  std::ranges::copy(settings.signers->notes(), std::back_inserter(settings.notes));
}

void loadGpus(const SettingsFlags& flags, const Path& top, const SettingsSource& source, Settings& settings) {
  if (const auto& path = settings.config.gpus) {
    requireInside(top, source, settings, *path, "table of GPUs", "--gpus");
    settings.gpuFiles[0] = source.read(*path);
  }
  if (!flags.gpus.empty()) settings.gpuFiles[1] = source.read(anchoredPath(flags.gpus, top));
  for (const auto& file : settings.gpuFiles) {
    if (file) settings.gpus = settings.gpus->extended(source.nameOf(file->path), file->text, settings.notes);
  }
}

}  // namespace

Settings loadSettings(const SettingsFlags& flags, const Path& top, const Snapshot* commit) {
  const SettingsSource source(top, commit);
  Settings settings;
  settings.configFile =
      flags.config.empty() ? source.nearestConfig() : source.read(anchoredPath(flags.config, top));
  if (const auto& file = settings.configFile)
    settings.config = parseConfig(source.nameOf(file->path), file->text, file->path.parent_path());

  loadGpus(flags, top, source, settings);
  loadSigners(top, source, settings);

  std::optional<Path>& baseline = settings.config.baseline;
  if (!flags.baseline.empty()) baseline = anchoredPath(flags.baseline, top);
  if (!baseline || flags.withoutBaseline) return settings;
  if (flags.baseline.empty()) requireInside(top, source, settings, *baseline, "baseline", "--baseline");
  if (commit == nullptr && !source.has(*baseline)) {
    throw Error("the baseline {0} does not exist; make it with: kilint --write-baseline {0}",
                source.nameOf(*baseline));
  }
  settings.baselineFile = source.read(*baseline);
  if (const auto& file = settings.baselineFile)
    settings.baseline = parseBaseline(source.nameOf(file->path), file->text);
  return settings;
}

LintRequest SharedSettings::request(Discovery files) const {
  auto history = std::make_shared<HistoryEvidence>();
  history->retracted = retracted;
  return {.files = std::move(files),
          .catalog = discover(catalog).inputs,
          .history = std::move(history),
          .gpus = gpus,
          .signers = signers,
          .signedFiles = signedFiles};
}

SharedSettings loadSharedSettings(SettingsFlags flags, std::vector<std::string> catalog) {
  flags.withoutBaseline = true;
  const Path top = findRepositoryRoot().value_or(std::filesystem::current_path());
  Settings settings = loadSettings(flags, top, nullptr);
  for (const Path& path : settings.config.catalog) {
    std::string name = catalogName(path, top);
    if (exists(path)) {
      catalog.push_back(std::move(name));
    } else {
      settings.notes.push_back(fmt::format("the configuration's catalog {} does not exist", name));
    }
  }
  return {std::move(catalog), std::move(settings.config.retracted),
          settings.gpus,      std::move(settings.notes),
          settings.signers,   signedRecords(settings.config, top, nullptr)};
}

std::vector<GateChange> gateChanges(const Settings& base, const Settings& head) {
  std::vector<GateChange> changes;
  noteGateChange("configuration", base.configFile, head.configFile, changes);
  noteGateChange("baseline", base.baselineFile, head.baselineFile, changes);
  noteGateChange("list of signers", base.signersFile, head.signersFile, changes);
  for (size_t index = 0; index < base.gpuFiles.size(); ++index)
    noteGateChange("table of GPUs", base.gpuFiles[index], head.gpuFiles[index], changes);
  return changes;
}

}  // namespace ki
