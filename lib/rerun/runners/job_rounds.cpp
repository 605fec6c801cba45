#include "rerun/runners/job_rounds.h"

#include <fmt/format.h>

#include "rerun/measure/gaps.h"

namespace ki {

std::optional<Outcome> JobRounds::addRound(std::vector<Round>& rounds) {
  if (request_.code.empty()) {
    if (auto failure = runner_.prepare(workers_, scratch_, request_)) return failure;
  }
  OrOutcome<Round> result = workers_.runRound(request_);
  if (const auto* failure = std::get_if<Outcome>(&result)) return *failure;
  Round& round = rounds.emplace_back(std::get<Round>(std::move(result)));
  std::optional<Outcome> fault = inspect(round);
  if (fault) round.refusal = fault->reason;
  return fault;
}

std::optional<Outcome> JobRounds::inspect(const Round& round) {
  if (!workers_.onHost()) {
    const auto& expected = std::get<Device>(workers_.device());
    if (!round.device || round.device->uuid != expected.uuid) {
      return Outcome::because(Reason::hardwareMismatch,
                              fmt::format("the worker ran on {}, not on the {} that was checked",
                                          round.device ? "another GPU" : "no GPU", expected.name));
    }
  }
  if (auto fault = runner_.check != nullptr ? runner_.check(request_.job, round) : std::nullopt) return fault;
  return findEscapedWork(round);
}

}  // namespace ki
