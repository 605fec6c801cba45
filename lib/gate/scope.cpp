#include "gate/scope.h"

#include <algorithm>

#include "base/strings.h"

namespace ki {
namespace {

bool isHiddenPath(std::string_view relative) {
  return relative.starts_with('.') || contains(relative, "/.");
}

}  // namespace

Scope::Scope(const std::string& typed, const WorkingDirectory& here, const Config& config)
    : typed_(Path(typed).lexically_normal()), root_(here.anchored(typed)), here_(&here), config_(&config) {}

std::optional<std::string> Scope::coveredBy(const PatternSet& patterns, const Path& path) const {
  if (patterns.empty()) return {};
  auto relative = pathBelow(config_->directory, path);
  return relative && patterns.covers(*relative) ? relative : std::nullopt;
}

bool Scope::isSetApart(const Path& path) const {
  // To ask for a catalog, or for part of one, is to have it checked.
  const auto holds = [&](const Path& catalog) {
    return pathBelow(catalog, path) && !pathBelow(catalog, root_);
  };
  return path == config_->baseline || path == config_->gpus || path == config_->signers ||
         std::any_of(config_->catalog.begin(), config_->catalog.end(), holds);
}

Scope::Role Scope::roleOf(const Path& file) const {
  const auto below = pathBelow(root_, file);
  if (below && below->empty()) return Role::record;
  if (!below || isSetApart(file)) return Role::leftOut;
  const bool likely = extensionOf(*below) != Extension::other;
  const auto required = coveredBy(config_->records, file);
  if (coveredBy(config_->exclude, file)) return required ? Role::hidden : Role::leftOut;
  if (!required && config_->skipsOutside && pathBelow(root_, config_->directory)) return Role::leftOut;
  if (!isHiddenPath(*below)) return required ? Role::record : likely ? Role::candidate : Role::leftOut;
  // A dot must not hide a record among the records. .gitkeep, and .github beside them, are no records.
  const bool smuggled = required && likely && !required->starts_with('.') && file.filename() != kConfigName;
  return smuggled ? Role::candidate : Role::leftOut;
}

bool Scope::enters(const Path& directory) const {
  if (directory.filename() == ".git" || directory.filename().native().starts_with(kStagingPrefix) ||
      isSetApart(directory) || coveredBy(config_->exclude, directory))
    return false;
  return !directory.filename().native().starts_with('.') ||
         (!config_->records.empty() && directory.parent_path() != config_->directory);
}

bool Scope::hides(const Path& directory) const {
  const auto relative = coveredBy(config_->exclude, directory);
  return relative && directory.filename() != ".git" && config_->records.reaches(*relative);
}

void Scope::markPatterns(const Path& file, std::vector<bool>& used) const {
  if (std::ranges::find(used, false) == used.end()) return;
  if (const auto relative = pathBelow(config_->directory, file)) config_->records.covers(*relative, &used);
}

std::string Scope::nameOf(const Path& file) const {
  const std::string below = pathBelow(root_, file).value_or("");
  if (below.empty()) return typed_;
  return typed_ == "." ? below : (typed_ / below).string();
}

}  // namespace ki
