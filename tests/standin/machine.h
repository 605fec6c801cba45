/// A model of a GPU in virtual time, behind the stand-ins for libcuda.so.1 and libnvidia-ml.so.1.
/// Environment variables that start with STANDIN_ set it up; README.md lists them.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <string>

namespace standin {

inline std::string setting(const char* name, const char* fallback = "") {
  const char* value = std::getenv(("STANDIN_" + std::string(name)).c_str());
  return value == nullptr ? fallback : value;
}

inline double numericSetting(const char* name, double fallback) {
  return setting(name).empty() ? fallback : std::stod(setting(name));
}

/// Set in a process that runs kiverify's own kernels, so that the log shows only rounds of a record's code.
inline bool isLogMuted = false;

/// Adds a line to the file that STANDIN_LOG names.
inline void log(const std::string& line) {
  static FILE* const file = setting("LOG").empty() ? nullptr : std::fopen(setting("LOG").c_str(), "ae");
  if (file == nullptr || isLogMuted) return;
  std::fprintf(file, "%s\n", line.c_str());
  std::fflush(file);
}

/// Whether a setting's list, which commas separate, has this word.
inline bool lists(const char* name, const std::string& word) {
  return ("," + setting(name) + ",").find("," + word + ",") != std::string::npos;
}

/// The UUID of CUDA's device 0. Each of its bytes is one more on the next device.
constexpr const char* kUuid = "f0f1f2f3-f4f5-f6f7-f8f9-fafbfcfdfeff";

struct Timeline {
  /// Whether it keeps in step with the default stream.
  bool blocking = true;
  double freeAt = 0;
};

/// The host's clock and a timeline for each stream, in nanoseconds.
class Machine {
 public:
  static constexpr double kCallNs = 1000;
  static constexpr double kWakeNs = 4000;

  double now() const { return now_; }
  Timeline* createStream(bool blocking) { return &streams_.emplace_back(Timeline{blocking}); }

  /// Queues work on a stream, null for the default one, and returns when it will end.
  double enqueue(Timeline* stream, double nanoseconds) {
    now_ += kCallNs;
    Timeline& target = stream == nullptr ? streams_.front() : *stream;
    double start = std::max(now_, target.freeAt);
    for (const Timeline& other : streams_) {
      const bool ordered =
          stream == nullptr ? other.blocking : target.blocking && &other == &streams_.front();
      if (ordered) start = std::max(start, other.freeAt);
    }
    return target.freeAt = start + nanoseconds;
  }

  void pause(double nanoseconds) { now_ += nanoseconds; }
  void waitUntil(double moment) { now_ = std::max(now_, moment) + kWakeNs; }

  void waitForAll() {
    double idle = 0;
    for (const Timeline& stream : streams_) idle = std::max(idle, stream.freeAt);
    waitUntil(idle);
  }

 private:
  double now_ = 0;
  std::deque<Timeline> streams_{Timeline{}};
};

}  // namespace standin
