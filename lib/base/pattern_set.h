#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace ki {

/// Patterns of relative paths. `*`, `?` and `[…]` stay within one name, and `**` stands for any number of
/// names. They share a tree of their steps, so a long list costs little more than a short one.
class PatternSet {
 public:
  explicit PatternSet(std::vector<std::string> patterns = {});

  const std::vector<std::string>& patterns() const { return patterns_; }
  bool empty() const { return patterns_.empty(); }

  /// Whether a pattern matches a path, or a directory that holds it. `used` is set for each that does.
  bool covers(std::string_view path, std::vector<bool>* used = nullptr) const;
  /// Whether a pattern may cover something in a directory.
  bool reaches(std::string_view directory) const;

 private:
  struct Glob {
    std::string text;
    /// Its longest run of plain characters, which rules most names out at once.
    std::string clue;
    size_t node = 0;
  };
  struct Step {
    std::map<std::string, size_t, std::less<>> names;
    std::vector<Glob> globs;
    /// The node after a `**`, or 0. That node stays reached whatever names follow.
    size_t anyDepth = 0;
    bool loops = false;
    std::vector<size_t> endingPatterns;
  };

  size_t stepAfter(size_t node, std::string_view step);
  /// Follows a path, and returns the nodes at its end. `ended` is told of each node that ends a pattern.
  template <typename Ended>
  std::vector<size_t> follow(std::string_view path, const Ended& ended) const;

  std::vector<std::string> patterns_;
  std::vector<Step> nodes_;
};

}  // namespace ki
