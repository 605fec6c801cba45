#include "base/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace ki {

size_t defaultJobs() {
  return std::max(1U, std::thread::hardware_concurrency());
}

void parallelFor(size_t count, size_t jobs, const std::function<void(size_t, size_t)>& work) {
  std::atomic<size_t> next = 0;
  std::mutex mutex;
  std::exception_ptr failure;
  size_t failedIndex = count;

  const auto loop = [&](size_t worker) {
    for (size_t index = next++; index < count; index = next++) {
      try {
        work(index, worker);
      } catch (...) {
        next = count;
        const std::scoped_lock lock(mutex);
        if (index < failedIndex) {
          failedIndex = index;
          failure = std::current_exception();
        }
      }
    }
  };
  std::vector<std::thread> threads;
  threads.reserve(std::min(jobs, count));
  try {
    for (size_t worker = 1; worker < std::min(jobs, count); ++worker) threads.emplace_back(loop, worker);
  } catch (const std::exception&) {
    // The system has no more threads to give: those that started share the work.
  }
  loop(0);
  for (std::thread& thread : threads) thread.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace ki
