#pragma once

#include "rerun/measure/supervisor.h"
#include "rerun/record/code_file.h"
#include "rerun/record/given_manifests.h"
#include "sources/source.h"

namespace ki {

/// The manifests of a module with `Model` and `get_inputs`, from one call of it. A module that a source has
/// published gets that source's, unless it is cast to `precision`. Any other has no project and no
/// implementation yet.
Expected<ProblemManifests> describeProblem(const CodeFile& problem, std::string precision,
                                           const GivenManifests& given, Supervisor& supervisor);

}  // namespace ki
