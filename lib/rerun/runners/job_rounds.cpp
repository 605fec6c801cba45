#include "rerun/runners/job_rounds.h"

#include <fmt/format.h>

#include "rerun/measure/gaps.h"

namespace ki {

std::optional<Outcome> JobRounds::prepare() {
  return request_.code.empty() ? runner_.prepare(workers_, scratch_, request_) : std::nullopt;
}

std::optional<Outcome> JobRounds::addRound(std::vector<Round>& rounds) {
  if (auto failure = prepare()) return failure;
  return add(request_, rounds);
}

std::optional<Outcome> JobRounds::addAuditRound(std::vector<Round>& rounds, std::string plan, int trials) {
  if (auto failure = prepare()) return failure;
  WorkerRequest request = request_;
  request.audit = std::move(plan);
  request.job.timing.trials = trials;
  return add(request, rounds);
}

std::optional<Outcome> JobRounds::add(const WorkerRequest& request, std::vector<Round>& rounds) {
  OrOutcome<Round> result = workers_.runRound(request);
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
