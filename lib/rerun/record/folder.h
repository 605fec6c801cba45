#pragma once

#include <map>
#include <string>

#include "rerun/record/record_plan.h"

namespace ki {

constexpr std::string_view kSubmissionFile = "submission.json";

/// An Error if `directory` holds a record already, or if nothing could be written there.
void requireNoRecordIn(const std::string& directory);
/// An Error if a file in `directory` has the name of a source file of this record, and other bytes.
void requireRoomForSources(const RecordPlan& plan, const std::string& directory);

/// What one workload adds to a record.
struct RecordPart {
  Submission submission;
  /// All but the submission, by their paths in the record's folder.
  Files files;
};

/// From a plan whose entrants have their rounds. It gives them and the pair their names and digests. A part
/// that would have a lint error is refused.
Expected<RecordPart> composeRecord(RecordPlan& plan, std::optional<PairResult>& pair);

/// The files of a record. Its runs are in as few submissions as the registry's limit on their size allows.
std::map<std::string, std::string> joinRecord(const std::vector<RecordPart>& parts);

}  // namespace ki
