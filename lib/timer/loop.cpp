#include "timer/loop.h"

#include <chrono>

#include "timer/resources.h"

namespace ki::timer {
namespace {

constexpr int kEmptyTrials = 15;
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

 private:
  const kitimer_request& request_;
};

class DeviceClock {
 public:
  DeviceClock(const kitimer_request& request, CUdevice device, const Monitor& monitor)
      : request_(request), monitor_(monitor), context_(device), flushBuffer_(request.flush_bytes) {}

  Trial time(kitimer_callback callback, bool flush) const {
    auto* const stream = static_cast<CUstream>(request_.stream);
    driver().synchronize();
    // The fill is ahead of the start event in the stream, so it is not timed. Nothing waits for it, so the
    // call's first launch is queued by the time that it ends.
    if (flush && request_.flush_bytes > 0) {
      driver().fillWords(flushBuffer_.address(), 42, request_.flush_bytes / 4, stream);
    }
    start_.record(stream);
    const double hostNs = invoke(callback, request_.user);
    stop_.record(stream);
    driver().synchronize();
    // The sync waited for every stream, and the stop event only for ours.
    idle_.record(stream);
    idle_.wait();
    return {stop_.nanosecondsSince(start_), hostNs, idle_.nanosecondsSince(stop_)};
  }

  void readState(Measurement& measurement) const {
    if (monitor_.foundDevice()) measurement.states.push_back(monitor_.read());
  }

 private:
  const kitimer_request& request_;
  const Monitor& monitor_;
  PrimaryContext context_;
  DeviceBuffer flushBuffer_;
  Event start_;
  Event stop_;
  Event idle_;
};

template <typename Clock>
void warmUp(const Clock& clock, const kitimer_request& request) {
  double spentNs = 0;
  for (int64_t calls = 0; calls < request.warmups || spentNs < request.warmup_ns; ++calls) {
    const Trial trial = clock.time(request.call, false);
    // The first call may compile, which warms nothing.
    if (calls > 0) spentNs += std::max(trial.sampleNs, trial.hostNs);
  }
  if (request.after_warmup != nullptr) invoke(request.after_warmup, request.user);
}

template <typename Clock>
Measurement runRound(const Clock& clock, const kitimer_request& request) {
  warmUp(clock, request);
  for (int i = 0; i < request.discarded; ++i) clock.time(request.call, true);

  Measurement measurement;
  double sinceReadingNs = 0;
  for (int i = 0; i < request.trials; ++i) {
    const Trial trial = clock.time(request.call, true);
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
  return measurement;
}

}  // namespace

Measurement measure(const kitimer_request& request) {
  if (request.call == nullptr || request.trials < 1 || request.warmups < 0 || request.discarded < 0) {
    throw std::invalid_argument("a round needs a call, at least one trial, and no negative counts");
  }
  if (request.device == KITIMER_HOST) return runRound(HostClock(request), request);
  const CUdevice device = openDevice(request.device);
  const Monitor monitor(uuidOf(device));
  Measurement measurement = runRound(DeviceClock(request, device, monitor), request);
  measurement.device = identify(device, monitor);
  return measurement;
}

}  // namespace ki::timer
