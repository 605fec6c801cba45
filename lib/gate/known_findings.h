#pragma once

#include "gate/baseline.h"
#include "git/working_tree.h"
#include "lint/lint.h"

namespace ki {

/// Takes out the findings that a baseline lists, and counts them in the summary.
/// Given the catalog of a base, an entry for a missing digest does not cover a new manifest that names it.
void hideBaselined(const Baseline& baseline, LintResult& result, const Catalog* base = nullptr);

/// The baseline that lists a result's findings. It keeps the reasons of `previous`, and its entries for rules
/// that did not run. If the result is `partial`, it also keeps the entries for records that were not checked.
Baseline updatedBaseline(const Baseline& previous, const LintResult& result, bool partial);

/// Takes out the findings that the base has too, and counts them in the summary. They are matched by rule
/// and subject, and without a subject only in a file whose content has not changed. An artifact's finding is
/// matched only if its file has not changed either. The finding of a manifest that a new run names stays.
void hideInherited(const LintResult& base, const std::vector<CommitFiles>& commits, LintResult& result);

}  // namespace ki
