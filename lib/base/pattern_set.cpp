#include "base/pattern_set.h"

#include <fnmatch.h>

#include <algorithm>
#include <utility>

#include "base/strings.h"

namespace ki {
namespace {

std::string longestPlainRun(std::string_view glob) {
  glob = glob.substr(0, glob.find_first_of("[\\"));
  std::string_view longest;
  for (const std::string_view part : split(glob, '*')) {
    for (const std::string_view run : split(part, '?')) longest = run.size() > longest.size() ? run : longest;
  }
  return std::string(longest);
}

}  // namespace

PatternSet::PatternSet(std::vector<std::string> patterns) : patterns_(std::move(patterns)), nodes_(1) {
  for (size_t index = 0; index < patterns_.size(); ++index) {
    size_t node = 0;
    for (const std::string_view step : split(patterns_[index], '/')) {
      if (!step.empty() && step != ".") node = stepAfter(node, step);
    }
    nodes_[node].endingPatterns.push_back(index);
  }
}

size_t PatternSet::stepAfter(size_t node, std::string_view step) {
  if (step == "**" && nodes_[node].loops) return node;
  Step& from = nodes_[node];
  const size_t fresh = nodes_.size();
  size_t next = 0;
  if (step == "**") {
    next = from.anyDepth = from.anyDepth == 0 ? fresh : from.anyDepth;
  } else {
    // A name such as run[1].json matches itself too.
    next = from.names.try_emplace(std::string(step), fresh).first->second;
    if (next == fresh && step.find_first_of("*?[\\") != std::string_view::npos)
      from.globs.push_back({std::string(step), longestPlainRun(step), next});
  }
  if (next == fresh) nodes_.push_back({.loops = step == "**"});
  return next;
}

template <typename Ended>
std::vector<size_t> PatternSet::follow(std::string_view path, const Ended& ended) const {
  std::vector<size_t> reached;
  const auto reach = [&](size_t node) {
    reached.push_back(node);
    if (nodes_[node].anyDepth != 0) reached.push_back(nodes_[node].anyDepth);
  };
  const auto settle = [&] {
    std::ranges::sort(reached);
    reached.erase(std::unique(reached.begin(), reached.end()), reached.end());
    for (const size_t node : reached) {
      if (!nodes_[node].endingPatterns.empty()) ended(nodes_[node]);
    }
  };
  reach(0);
  settle();
  for (const std::string_view name : split(path, '/')) {
    for (const size_t node : std::exchange(reached, {})) {
      const Step& step = nodes_[node];
      if (step.loops) reached.push_back(node);
      if (const auto found = step.names.find(name); found != step.names.end()) reach(found->second);
      for (const Glob& glob : step.globs) {
        if (contains(name, glob.clue) && ::fnmatch(glob.text.c_str(), std::string(name).c_str(), 0) == 0)
          reach(glob.node);
      }
    }
    settle();
  }
  return reached;
}

bool PatternSet::covers(std::string_view path, std::vector<bool>* used) const {
  if (empty()) return false;
  bool covered = false;
  follow(path, [&](const Step& step) {
    covered = true;
    if (used == nullptr) return;
    for (const size_t pattern : step.endingPatterns) (*used)[pattern] = true;
  });
  return covered;
}

bool PatternSet::reaches(std::string_view directory) const {
  bool covered = false;
  return !empty() && (!follow(directory, [&](const Step& /*step*/) { covered = true; }).empty() || covered);
}

}  // namespace ki
