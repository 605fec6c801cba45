#include "identity/parties.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <span>
#include <unordered_map>

#include "base/strings.h"
#include "identity/ssh_patterns.h"

namespace ki {
namespace {

/// Disjoint sets of lines, each of which is known by its last line.
class LineSets {
 public:
  explicit LineSets(size_t count) : later_(count) { std::iota(later_.begin(), later_.end(), 0); }

  size_t lastOf(size_t line) {
    while (later_[line] != line) line = later_[line] = later_[later_[line]];
    return line;
  }
  void join(size_t one, size_t other) {
    const size_t first = lastOf(one);
    const size_t second = lastOf(other);
    later_[std::min(first, second)] = std::max(first, second);
  }

 private:
  std::vector<size_t> later_;
};

/// Finds the lines whose patterns may match a principal. Each pattern is filed under one piece of its plain
/// text, which a principal that it matches must hold.
class PatternIndex {
 public:
  void add(std::string_view pattern, size_t line) {
    std::vector<std::string_view> pieces;
    for (const std::string_view part : split(pattern, '*'))
      std::ranges::copy(split(part, '?'), std::back_inserter(pieces));
    const std::string_view rarest = std::ranges::min(pieces, {}, [&](std::string_view piece) {
      const auto found = lines_.find(piece);
      return std::tuple(piece.empty(), found == lines_.end() ? 0 : found->second.size(),
                        SIZE_MAX - piece.size());
    });
    lines_[rarest].push_back(line);
    sizes_.insert(rarest.size());
  }

  std::vector<size_t> candidatesFor(std::string_view principal) const {
    std::vector<size_t> candidates;
    for (const size_t size : sizes_) {
      for (size_t start = 0; start + size <= principal.size() && (size > 0 || start == 0); ++start) {
        if (const auto found = lines_.find(principal.substr(start, size)); found != lines_.end())
          std::ranges::copy(found->second, std::back_inserter(candidates));
      }
    }
    return candidates;
  }

 private:
  std::unordered_map<std::string_view, std::vector<size_t>> lines_;
  std::set<size_t> sizes_;
};

/// Texts with the lines that have them.
using LinesByText = std::vector<std::pair<std::string_view, size_t>>;

/// Calls `visit` with each text, and with all of its entries.
template <typename Visit>
void forEachText(LinesByText& entries, const Visit& visit) {
  std::ranges::sort(entries);
  for (auto first = entries.begin(); first != entries.end();) {
    const auto last =
        std::find_if(first, entries.end(), [&](const auto& entry) { return entry.first != first->first; });
    visit(first->first, std::span(first, last));
    first = last;
  }
}

}  // namespace

void numberParties(std::deque<Signer>& lines) {
  LinesByText keys;
  LinesByText principals;
  for (size_t line = 0; line < lines.size(); ++line) {
    if (!lines[line].unsupported.empty()) continue;
    keys.emplace_back(lines[line].key.blob, line);
    for (const std::string_view principal : split(lines[line].principals, ',')) {
      if (!principal.starts_with('!')) principals.emplace_back(principal, line);
    }
  }
  LineSets sets(lines.size());
  forEachText(keys, [&](std::string_view /*key*/, auto holders) {
    for (const auto& holder : holders) sets.join(holders[0].second, holder.second);
  });

  PatternIndex patterns;
  forEachText(principals, [&](std::string_view principal, auto holders) {
    if (principal.find_first_of("*?") == std::string_view::npos) return;
    // The holders of a pattern become one party. So one that refuses nothing stands for them all.
    const auto open = std::ranges::find_if(
        holders, [&](const auto& holder) { return !contains(lines[holder.second].principals, "!"); });
    for (const auto& holder : open == holders.end() ? holders : std::span(open, 1))
      patterns.add(principal, holder.second);
  });
  forEachText(principals, [&](std::string_view principal, auto holders) {
    std::vector<size_t> takers = patterns.candidatesFor(principal);
    for (const auto& holder : holders) takers.push_back(holder.second);
    std::erase_if(takers, [&](size_t line) { return !matchesSshList(lines[line].principals, principal); });
    if (takers.empty()) return;
    for (const size_t line : takers) sets.join(takers[0], line);
    for (const auto& holder : holders) sets.join(takers[0], holder.second);
  });
  for (size_t line = 0; line < lines.size(); ++line) lines[line].party = lines[sets.lastOf(line)].line;
}

}  // namespace ki
