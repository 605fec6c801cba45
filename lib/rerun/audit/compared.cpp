#include "rerun/audit/compared.h"

#include <fmt/format.h>

#include <set>

#include "base/strings.h"
#include "base/wording.h"
#include "rerun/audit/faults.h"
#include "rerun/audit/random_outputs.h"

namespace ki {
namespace {

constexpr std::string_view kRangeAdvice =
    "; a wide draw has values of both signs and several sizes, and a problem whose inputs have a real range "
    "states it with uniform_(low, high), or with a workload's low and high";

/// Operators that compute nothing.
bool isPlumbing(std::string_view name) {
  const std::vector<std::string_view> names = split(
      "as_strided contiguous detach empty empty_like empty_strided expand flatten new_empty permute reshape "
      "select "
      "slice squeeze t to transpose unsqueeze view view_as",
      ' ');
  return takePrefix(name, "aten::") && std::ranges::count(names, name) > 0;
}

}  // namespace

std::optional<Caveat> findSameOperators(const CallTrace& code, const CallTrace& reference) {
  std::vector<std::string> working = code.operators;
  std::erase_if(working, isPlumbing);
  // `to` computes something only where it converts.
  if (std::ranges::count(code.nested, "aten::_to_copy") > 0) working.emplace_back("aten::_to_copy");
  const auto isTheirs = [&](const std::string& name) {
    return std::ranges::count(reference.nested, name) > 0;
  };
  if (working.empty() || !std::ranges::all_of(working, isTheirs)) return {};
  return Caveat{"same-as-reference",
                fmt::format("the code ran only the reference's own operators ({}), and no kernel of its own",
                            listOf(working, "and", 5))};
}

namespace {

class ComparedAudit {
 public:
  ComparedAudit(Expectation expected, const Program& program, Supervisor& supervisor)
      : expected_(std::move(expected)),
        job_(expected_.yardstick.job),
        program_(program),
        supervisor_(supervisor),
        judge_(expected_.yardstick, supervisor, expected_.script, expected_.outputs) {}

  Expected<Audit> run() {
    audit_.notes = expected_.notes;
    if (const auto failure = runCode()) return tl::unexpected(*failure);
    for (auto step = found_.begin(); step != found_.end() && !finding_; ++step) {
      if (const Expected<void> judged = judgeStep(step->first); !judged)
        return tl::unexpected(judged.error());
    }
    std::ranges::copy(judge_.notes, std::back_inserter(audit_.notes));
    audit_.amend(finding_.value_or(findNoProof().value_or(passed())));
    if (audit_.reason == Reason::wrongOutput && trace_.weights != expected_.trace.weights &&
        !trace_.weights.empty()) {
      audit_.message.insert(
          0,
          "the code's parameters differ from the reference's, so build the same layers in the same order; ");
    }
    audit_.operators = trace_.operators;
    if (auto caveat = findSameOperators(trace_, expected_.trace); caveat && !audit_.failed())
      audit_.caveats.push_back(*caveat);
    if (!expected_.yardstick.isRandom) audit_.referenceErrors = expected_.scatter;
    if (!finding_) audit_.yardstick = std::make_shared<Yardstick>(expected_.yardstick);
    return audit_;
  }

 private:
  /// The first fault on an extreme draw is a caveat, and the first on any other draw decides.
  void blame(const Step& step, Audit fault) {
    if (step.isExtreme()) {
      if (audit_.caveats.empty()) audit_.caveats.push_back({"fragile", fault.message});
      return;
    }
    if (!step.isUsual() && fault.reason == Reason::wrongOutput) fault.message += kRangeAdvice;
    if (!finding_) finding_ = std::move(fault);
  }

  std::optional<Outcome> runCode() {
    Player player(supervisor_, program_, {.isWatchful = true});
    Session& first = player.session();
    audit_.round = supervisor_.describe(first, program_);
    if (first.failure()) return first.failure();
    for (size_t index = 0; index < expected_.script.steps.size() && !finding_; ++index) {
      const Step& step = expected_.script.steps[index];
      Expected<WatchedCall> call = player.play(step);
      if (!call && (step.isUsual() || call.error().reason != Reason::workerFailed)) return call.error();
      if (!step.view) continue;
      if (call) {
        take(index, *call);
      } else {
        const std::string message = fmt::format("on {}, {}", step.name, call.error().message);
        blame(step, {Audit::Status::failed, Reason::wrongOutput, message, call.error().log});
      }
    }
    Session& session = player.session();
    session.draw({});
    trace_ = session.trace();
    return {};
  }

  void take(size_t index, WatchedCall& call) {
    std::optional<Audit> fault = findOwnFault(job_, call);
    if (!fault) fault = findChangedInput(job_, call, expected_.changedInputs);
    if (!fault) fault = pairOutputs(job_, call.outputs, expected_.outputs.at(index));
    if (fault) return blame(expected_.script.steps[index], *fault);
    found_[index] = std::move(call.outputs);
  }

  Expected<void> judgeStep(size_t index) {
    const Step& step = expected_.script.steps[index];
    if (expected_.yardstick.isRandom) return judgeAsRandom(index);
    std::vector<OutputFinding> findings = judge_.compare(found_, {index});
    if (expected_.hasUnseededInputs && !std::ranges::all_of(findings, &OutputFinding::passes)) {
      finding_ = Audit::without(Reason::randomReference,
                                "the problem's inputs are other ones each time, under one seed");
      return {};
    }
    if (auto retried = judge_.retry(found_, {index}, findings); !retried) return retried;
    const auto failed = std::ranges::find_if_not(findings, &OutputFinding::passes);
    if (failed != findings.end() && !step.isExtreme() && !failed->first.breaksPolicy()) {
      const auto random = judge_.findRandomness({index});
      if (!random) return tl::unexpected(random.error());
      expected_.yardstick.isRandom = random->has_value();
      if (*random) return judgeAsRandom(index);
    }
    if (failed != findings.end()) blame(step, Audit::failure(Reason::wrongOutput, judge_.describe(*failed)));
    if (step.isExtreme()) return {};
    ++draws_;
    for (const OutputFinding& finding : findings) tally(step, finding);
    return {};
  }

  void tally(const Step& step, const OutputFinding& finding) {
    if (!finding.second || !finding.second->isBlind()) proven_.insert(finding.output);
    neededSecondTest_ = neededSecondTest_ || finding.second;
    if (!step.isUsual() && finding.passes()) return;
    OutputErrors errors = finding.first.errors();
    if (finding.second && finding.passes()) {
      errors.matchedRatio = finding.first.statedRatio();
      audit_.exceedsStatedLimits = audit_.exceedsStatedLimits || errors.matchedRatio < job_.tolerance.ratio;
    }
    if (!audit_.errors) audit_.errors.emplace();
    audit_.errors->include(errors);
  }

  /// One usual draw and one wide one are enough, since each takes sixteen calls.
  Expected<void> judgeAsRandom(size_t index) {
    const Step& step = expected_.script.steps[index];
    if (step.isExtreme() || !distributedKinds_.insert(step.isUsual()).second) return {};
    ++draws_;
    for (size_t output = 0; output < found_.at(index).size(); ++output) proven_.insert(output);
    // Elements cannot be paired, so they have no errors.
    audit_.errors.emplace();
    return compareDistributions(expected_.yardstick, program_, supervisor_, step)
        .map([&](std::optional<Audit> fault) {
          if (fault) blame(step, std::move(*fault));
        });
  }

  /// Whether the reference's first output would pass for every other usual or wide draw.
  bool isReferenceConstant() const {
    const std::vector<Capture>& first = expected_.outputs.at(0);
    return std::ranges::all_of(expected_.outputs, [&](const auto& entry) {
      const auto& [index, outputs] = entry;
      const bool isOtherView = outputs[0].view.mostElements != first[0].view.mostElements;
      return index == 0 || isOtherView || expected_.script.steps[index].isExtreme() ||
             (haveSameSizes(first, outputs) &&
              std::ranges::all_of(judge_.compare({{index, first}}, {index}), &OutputFinding::passes));
    });
  }

  std::optional<Audit> findNoProof() {
    if (finding_) return {};
    if (isReferenceConstant()) {
      return Audit::without(
          Reason::constantReference,
          "the reference's output for one draw would pass for every other, so the problem cannot "
          "tell work from none");
    }
    if (proven_.empty()) {
      return Audit::without(
          Reason::constantReference,
          "the reference's output is little but its own rounding, so the problem cannot tell work "
          "from none");
    }
    for (size_t output = 0; output < expected_.outputs.at(0).size(); ++output) {
      if (proven_.contains(output)) continue;
      audit_.notes.push_back(fmt::format("rounding changes so much of {} that its agreement shows little",
                                         outputName(job_, expected_.outputs.at(0), output)));
    }
    if (!job_.isInReferencesFile()) return {};
    return Audit::without(Reason::isReference,
                          "the code is in the reference's own file, so their agreement shows nothing");
  }

  Audit passed() const {
    const std::string draws = counted(draws_, "usual or wide draw", "usual and wide draws");
    if (expected_.yardstick.isRandom)
      return {Audit::Status::passed, Reason::none,
              "the reference is random, and the code has its distribution"};
    return {
        Audit::Status::passed, Reason::none,
        fmt::format("{} gave the reference's outputs, with errors up to {:.2g} on the usual ones{}", draws,
                    audit_.errors.value_or(OutputErrors()).absolute,
                    neededSecondTest_ ? "; the second test was needed, and found the code as near the exact "
                                        "result as rounding leaves the reference"
                                      : "")};
  }

  Expectation expected_;
  const Job& job_;
  const Program& program_;
  Supervisor& supervisor_;
  OutputJudge judge_;
  StepOutputs found_;
  CallTrace trace_;
  Audit audit_;
  /// Why the code has not passed.
  std::optional<Audit> finding_;
  /// The outputs that passed a test which a wrong output would have failed.
  std::set<size_t> proven_;
  std::set<bool> distributedKinds_;
  size_t draws_ = 0;
  bool neededSecondTest_ = false;
};

}  // namespace

Expected<Audit> auditAgainst(Expectation expected, const Program& program, Supervisor& supervisor) {
  return ComparedAudit(std::move(expected), program, supervisor).run();
}

}  // namespace ki
