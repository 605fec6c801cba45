#include "gate/settings.h"

#include "base/error.h"
#include "base/file.h"
#include "base/shell.h"
#include "base/strings.h"
#include "document/limits.h"
#include "gate/signed_files.h"

namespace ki {
namespace {

/// The working tree or a commit.
class SettingsSource {
 public:
  SettingsSource(const WorkingDirectory& here, const CommitFiles* commit) : here_(here), commit_(commit) {}

  bool has(const Path& file) const {
    std::error_code ignored;
    return isCommitted(file) ? commit_->has(file) : exists(std::filesystem::symlink_status(file, ignored));
  }

  /// A file that the disk lacks is an Error. One that a commit lacks was not yet added.
  std::optional<SettingsText> read(const Path& file, size_t limit = kMaxSettingsBytes) const {
    if (!isCommitted(file)) {
      if (pathBelow(here_.top, file)) requirePlainFile(file);
      return SettingsText{file, readFile(nameOf(file), limit)};
    }
    if (!commit_->has(file)) return {};
    return SettingsText{file, commit_->read({file}).front()};
  }

  std::optional<SettingsText> nearestConfig() const {
    for (Path directory = here_.path; pathBelow(here_.top, directory); directory = directory.parent_path()) {
      if (has(directory / kConfigName)) return read(directory / kConfigName);
      if (commit_ == nullptr) refuseMisnamedConfig(directory, here_);
      if (directory == here_.top) break;
    }
    return {};
  }

  /// A committed file is named as `git show` takes it.
  std::string nameOf(const Path& file) const {
    const auto inside = pathBelow(here_.top, file);
    if (!inside) return file;
    return commit_ == nullptr ? here_.shown(file) : fmt::format("{:.12}:{}", commit_->id(), *inside);
  }

 private:
  /// A change can add a link to anything, and an error message would quote the file that it leads to.
  void requirePlainFile(const Path& file) const {
    std::error_code error;
    const Path real = std::filesystem::canonical(file, error);
    if (error || (is_regular_file(real) && pathBelow(std::filesystem::canonical(here_.top), real))) return;
    throw Error("{} is not a plain file inside the repository; put the file itself there", nameOf(file));
  }

  bool isCommitted(const Path& file) const { return commit_ != nullptr && pathBelow(here_.top, file); }

  const WorkingDirectory& here_;
  const CommitFiles* commit_;
};

/// A change must not be able to name a file that no reviewer sees.
void requireInside(const WorkingDirectory& here, const SettingsSource& source, const Settings& settings,
                   const Path& file, std::string_view noun, std::string_view flag) {
  if (!pathBelow(here.top, settings.configFile->path) || pathBelow(here.top, file)) return;
  throw Error("{}: the {} {} is outside the repository; move it in{}{}",
              source.nameOf(settings.configFile->path), noun, file.string(),
              flag.empty() ? "" : ", or name it with ", flag);
}

void loadSigners(const WorkingDirectory& here, const SettingsSource& source, Settings& settings) {
  const std::optional<Path>& path = settings.config.signers;
  if (!path) return;
  requireInside(here, source, settings, *path, "list of signers", "");
  settings.signersFile = source.read(*path);
  // Findings quote the name, so it must not show where a list outside the repository is kept.
  settings.signers =
      std::make_shared<Signers>(pathBelow(here.top, *path) ? source.nameOf(*path) : path->filename().string(),
                                settings.signersFile ? settings.signersFile->text : "");
  std::ranges::copy(settings.signers->notes(), std::back_inserter(settings.notes));
}

void loadGpus(const SettingsFlags& flags, const WorkingDirectory& here, const SettingsSource& source,
              Settings& settings) {
  constexpr size_t kMostBytes = size_t{1} << 20U;
  if (const auto& path = settings.config.gpus) {
    requireInside(here, source, settings, *path, "table of GPUs", "--gpus");
    settings.gpuFiles[0] = source.read(*path, kMostBytes);
  }
  if (!flags.gpus.empty()) settings.gpuFiles[1] = source.read(here.anchored(flags.gpus), kMostBytes);
  for (const auto& file : settings.gpuFiles) {
    if (file) settings.gpus = settings.gpus->extended(source.nameOf(file->path), file->text, settings.notes);
  }
}

}  // namespace

Settings loadSettings(const SettingsFlags& flags, const WorkingDirectory& here, const CommitFiles* commit) {
  const SettingsSource source(here, commit);
  Settings settings;
  settings.configFile =
      flags.config.empty() ? source.nearestConfig() : source.read(here.anchored(flags.config));
  if (const auto& file = settings.configFile)
    settings.config = parseConfig(source.nameOf(file->path), file->text, file->path.parent_path());

  loadGpus(flags, here, source, settings);
  loadSigners(here, source, settings);

  std::optional<Path>& baseline = settings.config.baseline;
  if (!flags.baseline.empty()) baseline = here.anchored(flags.baseline);
  if (!baseline || flags.withoutBaseline) return settings;
  if (flags.baseline.empty()) requireInside(here, source, settings, *baseline, "baseline", "--baseline");
  if (commit == nullptr && !source.has(*baseline)) {
    const std::string name = source.nameOf(*baseline);
    throw Error("the baseline {} does not exist; make it with: kilint --write-baseline {}", name,
                shellWord(name == "-" ? "./-" : name));
  }
  settings.baselineFile = source.read(*baseline);
  if (const auto& file = settings.baselineFile)
    settings.baseline = parseBaseline(source.nameOf(file->path), file->text);
  return settings;
}

LintRequest SharedSettings::request(Discovery files) const {
  auto history = std::make_shared<HistoryEvidence>();
  history->retracted = config.retracted;
  return {.files = std::move(files),
          .catalog = discover(catalog).inputs,
          .history = std::move(history),
          .gpus = gpus,
          .signers = signers,
          .signedFiles = signedFiles,
          .workingDirectory = here.path};
}

SharedSettings loadSharedSettings(SettingsFlags flags, std::vector<std::string> catalog,
                                  const WorkingDirectory& here) {
  flags.withoutBaseline = true;
  SharedSettings settings{loadSettings(flags, here, nullptr), std::move(catalog), {}, here};
  for (const Path& path : settings.config.catalog) {
    std::string name = catalogName(path, here);
    if (exists(path)) {
      settings.catalog.push_back(std::move(name));
    } else {
      settings.notes.push_back(fmt::format("the configuration's catalog {} does not exist", name));
    }
  }
  settings.signedFiles = signedRecords(settings.config, here, nullptr);
  return settings;
}

std::vector<GateChange> gateChanges(const Settings& base, const Settings& head,
                                    const WorkingDirectory& here) {
  std::vector<GateChange> changes;
  const auto compare = [&](std::string_view noun, const auto& before, const auto& now) {
    if (before && now && before->path == now->path) {
      // git may convert line ends on checkout.
      if (withLineFeeds(before->text) != withLineFeeds(now->text))
        changes.push_back({noun, "edits", here.shown(now->path)});
    } else if (now) {
      changes.push_back({noun, before ? "replaces" : "adds", here.shown(now->path)});
    } else if (before) {
      changes.push_back({noun, "removes", here.shown(before->path)});
    }
  };
  compare("configuration", base.configFile, head.configFile);
  compare("baseline", base.baselineFile, head.baselineFile);
  compare("list of signers", base.signersFile, head.signersFile);
  for (size_t index = 0; index < base.gpuFiles.size(); ++index)
    compare("table of GPUs", base.gpuFiles[index], head.gpuFiles[index]);
  return changes;
}

}  // namespace ki
