#include "lint/positions.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/parallel.h"
#include "document/locate.h"

namespace ki {

void nameFiles(const Catalog& catalog, std::vector<Finding>& findings) {
  for (Finding& finding : findings) {
    if (finding.path.empty()) finding.path = catalog.files()[finding.place.file].input.name;
  }
  std::ranges::stable_sort(findings, {}, &Finding::path);
}

void placeFindings(const Catalog& catalog, std::vector<Finding>& findings, size_t jobs) {
  std::map<uint32_t, std::vector<PositionRequest>> byFile;
  const auto request = [&](auto& located) {
    if (!located.path.empty()) return;  // It is in no file of the catalog, and came with its position.
    located.path = catalog.files()[located.place.file].input.name;
    byFile[located.place.file].push_back({&located.place, &located.position});
  };
  for (Finding& finding : findings) {
    request(finding);
    if (finding.note) request(*finding.note);
  }
  std::vector<std::pair<uint32_t, std::vector<PositionRequest>>> work(std::make_move_iterator(byFile.begin()),
                                                                      std::make_move_iterator(byFile.end()));
  parallelFor(work.size(), jobs, [&](size_t index, size_t /*worker*/) {
    const LoadedFile& file = catalog.files()[work[index].first];
    locate(file.input, file.syntax, std::move(work[index].second));
  });

  for (Finding& finding : findings) {
    if (finding.place.anchor != Anchor::repeatedKey || !finding.note) continue;
    finding.message += fmt::format("; the first is at line {}, column {}", finding.note->position.line,
                                   finding.note->position.column);
  }
  std::stable_sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
    return std::tie(a.path, a.position.line, a.position.column) <
           std::tie(b.path, b.position.line, b.position.column);
  });
}

}  // namespace ki
