#include "rerun/audit/accuracy.h"

#include <fmt/format.h>

#include <cmath>

#include "base/wording.h"

namespace ki {
namespace {

/// Code may be this many times as far from the exact result as the farthest peer.
constexpr int kPeerFactor = 4;

}  // namespace

Distance::Distance(const OutputSeries& left, const OutputSeries& right) {
  long double squares = 0;
  for (size_t call = 0; call < left.size(); ++call) {
    forEachBlockOf({left[call], right[call]}, [&](uint64_t /*first*/, std::span<const ValueBlock> blocks) {
      for (size_t at = 0; at < blocks[0].values.size(); ++at) {
        const double distance = std::abs(blocks[0].values[at] - blocks[1].values[at]);
        if (!std::isfinite(distance)) continue;
        squares += static_cast<long double>(distance) * distance;
        largest = std::max(largest, distance);
        differing += distance > 0 ? 1 : 0;
        ++elements;
      }
    });
  }
  if (elements > 0) rms = static_cast<double>(std::sqrt(squares / static_cast<long double>(elements)));
}

AccuracyTest::AccuracyTest(const OutputSeries& found, OutputSeries expected, OutputSeries exact,
                           const OutputDifference& first)
    : expected_(std::move(expected)),
      exact_(std::move(exact)),
      isWhole_(expected_[0]->type().isWhole()),
      misses_(first.misses()),
      rms_(Distance(found, exact_).rms),
      peers_(expected_, exact_) {
  ValueSummary summary;
  for (size_t call = 0; call < found.size(); ++call) {
    summary.add(*exact_[call]);
    forEachBlockOf({found[call], expected_[call], exact_[call]}, [&](uint64_t /*first*/, auto blocks) {
      for (size_t at = 0; at < blocks[0].values.size(); ++at) {
        const double x = blocks[0].values[at];
        const double y = blocks[1].values[at];
        const double t = blocks[2].values[at];
        if (std::isfinite(x - y) && !first.limits().allows(std::abs(x - y), y))
          largest_ = std::max(largest_, std::abs(x - (std::isfinite(t) ? t : y)));
      }
    });
  }
  scale_ = summary.scale();
}

void AccuracyTest::addPeer(const OutputSeries& peer) {
  const Distance distance(peer, isWhole_ ? expected_ : exact_);
  peers_.rms = std::max(peers_.rms, distance.rms);
  peers_.largest = std::max(peers_.largest, distance.largest);
  peers_.differing = std::max(peers_.differing, distance.differing);
}

bool AccuracyTest::passes() const {
  if (isWhole_) return misses_ <= kPeerFactor * peers_.differing;
  return rms_ <= kPeerFactor * peers_.rms && largest_ <= kPeerFactor * peers_.largest;
}

bool AccuracyTest::isBlind() const {
  return isWhole_ ? kPeerFactor * peers_.differing >= peers_.elements : kPeerFactor * peers_.rms >= scale_;
}

std::string AccuracyTest::describe() const {
  if (isWhole_) return "rounding changes at most " + grouped(peers_.differing) + " of the reference's";
  const bool isRms = rms_ > kPeerFactor * peers_.rms;
  return fmt::format("its {} error is {:.2g}, where rounding explains {:.2g} in the reference",
                     isRms ? "rms" : "largest", isRms ? rms_ : largest_, isRms ? peers_.rms : peers_.largest);
}

}  // namespace ki
