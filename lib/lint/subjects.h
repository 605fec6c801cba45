#pragma once

#include <unordered_map>
#include <vector>

#include "base/finding.h"
#include "model/record.h"

namespace ki {

/// Looks findings up by what they are about. It points into them.
class FindingsBySubject {
 public:
  explicit FindingsBySubject(const std::vector<Finding>& findings);

  void addAbout(const Digest& subject, std::vector<const Finding*>& found) const;
  /// The findings about a record, and about all that it names, whether that is loaded or not.
  std::vector<const Finding*> bearingOn(const Record& record) const;

 private:
  std::unordered_map<Digest, std::vector<const Finding*>> findings_;
};

}  // namespace ki
