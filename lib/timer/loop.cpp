#include "timer/loop.h"

#include <chrono>

#include "timer/resources.h"

namespace ki::timer {
namespace {

constexpr int kEmptyTrials = 15;
constexpr int kFillTrials = 5;
/// Reading NVML leaves the device idle for a moment, so it is done after this much timed work.
constexpr double kReadingIntervalNs = 100e6;

struct Trial {
  double sampleNs = 0;
  double hostNs = 0;
  double gapNs = 0;
};

/// Returns how long the callback held the host.
double invoke(kitimer_callback callback, void* user) {
  const auto start = std::chrono::steady_clock::now();
  const int answer = callback(user);
  const std::chrono::duration<double, std::nano> elapsed = std::chrono::steady_clock::now() - start;
  if (answer != KITIMER_DONE) throw std::runtime_error("the timed call failed");
  return elapsed.count();
}

class HostClock {
 public:
  explicit HostClock(const kitimer_request& request) : request_(request) {}

  Trial time(kitimer_callback callback, bool /*flush*/) const {
    const double elapsed = invoke(callback, request_.user);
    return {elapsed, elapsed, 0};
  }
  void readState(Measurement& /*measurement*/) const {}
  void describeFlush(Measurement& /*measurement*/) const {}

 private:
  const kitimer_request& request_;
};

bool hasPersistingLines(CUdevice device) {
  int bytes = 0;
  return driver().deviceAttribute.attempt(&bytes, CU_DEVICE_ATTRIBUTE_MAX_PERSISTING_L2_CACHE_SIZE, device) &&
         bytes > 0;
}

class DeviceClock {
 public:
  DeviceClock(const kitimer_request& request, CUdevice device, const Monitor& monitor)
      : request_(request),
        monitor_(monitor),
        stream_(static_cast<CUstream>(request.stream)),
        context_(device),
        flushBuffer_(request.flush_bytes),
        hasPersistingLines_(hasPersistingLines(device)) {}

  Trial time(kitimer_callback callback, bool flush) {
    driver().synchronize();
    if (flush && request_.flush_bytes > 0) {
      // A fill does not evict the lines that a kernel has marked as persisting.
      if (hasPersistingLines_ && !driver().resetPersistingLines.attempt()) linesMayPersist_ = true;
      // The fill is ahead of the start event in the stream, so it is not timed. Nothing waits for it, so the
      // call's first launch is queued by the time that it ends.
      fill();
    }
    start_.record(stream_);
    const double hostNs = invoke(callback, request_.user);
    stop_.record(stream_);
    driver().synchronize();
    // The sync waited for every stream, and the stop event only for ours.
    idle_.record(stream_);
    idle_.wait();
    return {stop_.nanosecondsSince(start_), hostNs, idle_.nanosecondsSince(stop_)};
  }

  void describeFlush(Measurement& measurement) const {
    measurement.linesMayPersist = linesMayPersist_;
    for (int i = 0; i < kFillTrials && request_.flush_bytes > 0; ++i) {
      start_.record(stream_);
      fill();
      stop_.record(stream_);
      stop_.wait();
      measurement.fillsNs.push_back(stop_.nanosecondsSince(start_));
    }
  }

  void readState(Measurement& measurement) const {
    if (monitor_.foundDevice()) measurement.states.push_back(monitor_.read());
  }

 private:
  void fill() const { driver().fillWords(flushBuffer_.address(), 42, request_.flush_bytes / 4, stream_); }

  const kitimer_request& request_;
  const Monitor& monitor_;
  CUstream stream_;
  PrimaryContext context_;
  DeviceBuffer flushBuffer_;
  bool hasPersistingLines_;
  bool linesMayPersist_ = false;
  Event start_;
  Event stop_;
  Event idle_;
};

template <typename Clock>
void warmUp(Clock& clock, const kitimer_request& request) {
  double spentNs = 0;
  for (int64_t calls = 0; calls < request.warmups || spentNs < request.warmup_ns; ++calls) {
    const Trial trial = clock.time(request.call, false);
    // The first call may compile, which warms nothing.
    if (calls > 0) spentNs += std::max(trial.sampleNs, trial.hostNs);
  }
  if (request.after_warmup != nullptr) invoke(request.after_warmup, request.user);
}

template <typename Clock>
Measurement runRound(Clock&& clock, const kitimer_request& request, const kitimer_options& options) {
  const auto nextTrial = [&] {
    if (options.before_trial != nullptr) invoke(options.before_trial, request.user);
    const Trial trial = clock.time(request.call, true);
    if (options.after_trial != nullptr) invoke(options.after_trial, request.user);
    return trial;
  };
  Measurement measurement;
  warmUp(clock, request);
  if (options.watch_clocks != 0) clock.readState(measurement);
  for (int i = 0; i < request.discarded; ++i) nextTrial();

  double sinceReadingNs = 0;
  for (int i = 0; i < request.trials; ++i) {
    const Trial trial = nextTrial();
    measurement.samplesNs.push_back(trial.sampleNs);
    measurement.hostNs.push_back(trial.hostNs);
    measurement.gapsNs.push_back(trial.gapNs);
    sinceReadingNs += trial.sampleNs;
    if (sinceReadingNs >= kReadingIntervalNs || i + 1 == request.trials) {
      clock.readState(measurement);
      sinceReadingNs = 0;
    }
  }
  for (int i = 0; i < kEmptyTrials; ++i) {
    measurement.emptyGapsNs.push_back(clock.time([](void*) { return KITIMER_DONE; }, false).gapNs);
  }
  clock.describeFlush(measurement);
  return measurement;
}

}  // namespace

Measurement measure(const kitimer_request& request, const kitimer_options& options) {
  if (request.call == nullptr || request.trials < 1 || request.warmups < 0 || request.discarded < 0) {
    throw std::invalid_argument("a round needs a call, at least one trial, and no negative counts");
  }
  if (request.device == KITIMER_HOST) return runRound(HostClock(request), request, options);
  const CUdevice device = openDevice(request.device);
  const Monitor monitor(uuidOf(device));
  Measurement measurement = runRound(DeviceClock(request, device, monitor), request, options);
  measurement.device = identify(device, monitor);
  return measurement;
}

}  // namespace ki::timer
