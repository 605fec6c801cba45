#pragma once

#include <string_view>
#include <vector>

#include "model/record.h"

namespace ki {

/// A record that a rule is not about counts as skipped too.
enum class RuleOutcome : uint8_t { skipped, passed, failed };

/// What one rule made of each record of a catalog. It takes a bit or two a record, and a byte more for
/// obstacles.
class RuleOutcomes {
 public:
  RuleOutcome of(const Record& record) const;
  /// Why the rule could not judge a record, or could judge it only loosely, if the rule says.
  std::optional<std::string_view> obstacleFor(const Record& record) const;

  /// A record that failed stays so.
  void note(const Record& record, RuleOutcome outcome);
  /// `obstacle` is one of a few texts that live as long as the program.
  void noteObstacle(const Record& record, std::string_view obstacle);

 private:
  std::vector<bool> passed_;
  std::vector<bool> failed_;
  /// One more than an index in `obstacles_`, or 0.
  std::vector<uint8_t> codes_;
  std::vector<std::string_view> obstacles_;
};

}  // namespace ki
