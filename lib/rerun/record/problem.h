#pragma once

#include "rerun/forms/task.h"
#include "rerun/measure/supervisor.h"
#include "rerun/record/code_file.h"
#include "rerun/record/given_manifests.h"
#include "sources/source.h"

namespace ki {

/// The manifests of a task's case, from one call of its reference, which gets that case as its data. The
/// sizes are axes, so that the cases share their operation.
Expected<ProblemManifests> describeCase(std::string_view name, const TaskCase& one, ReferenceCode& reference,
                                        Supervisor& supervisor);

/// The manifests of a module with `get_inputs`, and `Model` or `run`, from one call of it, which also gives
/// the problem its bundle, its interface and its symbol. A module that a source has published gets that
/// source's, unless it is cast to `precision`. Any other has no project and no implementation yet.
Expected<ProblemManifests> describeProblem(CodeFile& problem, std::string precision,
                                           const GivenManifests& given, Supervisor& supervisor);

}  // namespace ki
