#pragma once

#include <cstddef>
#include <functional>

namespace ki {

/// The number of processors that this process may use.
size_t defaultJobs();

/// Calls `work(index, worker)` for every index below `count`, on at most `jobs` threads, the caller's
/// included. `worker` is below `jobs`, and no two calls with one worker overlap. Of the calls that throw,
/// the one with the lowest index is rethrown, so an error is the same for any number of jobs.
void parallelFor(size_t count, size_t jobs, const std::function<void(size_t index, size_t worker)>& work);

}  // namespace ki
