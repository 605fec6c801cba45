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

/// The files of a new record, by their path in its folder, from a plan whose entrants have their rounds. It
/// gives them and the pair their names and digests. A record that would have a lint error is refused.
Expected<std::map<std::string, std::string>> composeRecord(RecordPlan& plan, std::optional<PairResult>& pair);

}  // namespace ki
