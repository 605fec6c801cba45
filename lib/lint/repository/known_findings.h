#pragma once

#include "lint/lint.h"
#include "lint/repository/baseline.h"
#include "lint/repository/checkout.h"

namespace ki {

/// Takes out the findings that a baseline lists, and counts them in the summary.
void hideBaselined(const Baseline& baseline, LintResult& result);

/// Takes out the findings that the base has too, and counts them in the summary. They are matched by rule
/// and subject, and without a subject only in a file whose content has not changed. An artifact's finding is
/// matched only if its file has not changed either.
void hideInherited(const LintResult& base, const Snapshot& commit, LintResult& result);

}  // namespace ki
