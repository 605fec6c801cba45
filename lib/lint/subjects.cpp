#include "lint/subjects.h"

#include <algorithm>

namespace ki {

FindingsBySubject::FindingsBySubject(const std::vector<Finding>& findings) {
  for (const Finding& finding : findings) {
    if (finding.subject) findings_[*finding.subject].push_back(&finding);
  }
}

void FindingsBySubject::addAbout(const Digest& subject, std::vector<const Finding*>& found) const {
  if (const auto entry = findings_.find(subject); entry != findings_.end())
    found.insert(found.end(), entry->second.begin(), entry->second.end());
}

std::vector<const Finding*> FindingsBySubject::bearingOn(const Record& record) const {
  std::vector<Reference> named = {{record.digest, &record}};
  std::vector<const Finding*> found;
  for (size_t index = 0; index < named.size(); ++index) {
    addAbout(named[index].digest, found);
    if (named[index].target == nullptr) continue;
    for (const Reference& next : named[index].target->references) {
      if (std::ranges::count(named, next.digest, &Reference::digest) == 0) named.push_back(next);
    }
  }
  return found;
}

}  // namespace ki
