#include "rerun/audit/task_checker.h"

#include <fmt/format.h>

#include <cmath>
#include <filesystem>

#include "base/wording.h"
#include "rerun/audit/compared.h"
#include "rerun/audit/faults.h"

namespace ki {
namespace {

/// Some tasks compute with their seed, and a large one then drowns the differences among their values.
constexpr uint64_t kSmallSeeds = 4096;
/// An output may have a wider dtype than the reference's. One that is larger still is not read.
constexpr uint64_t kMostGrowth = 16;

/// Puts the code's outputs in the reference's order. Their shapes and dtypes are the checker's to judge.
std::optional<Audit> alignOutputs(const Job& job, std::vector<Capture>& found,
                                  const std::vector<Capture>& expected) {
  if (auto fault = findOwnFault(job, {.outputs = found})) return fault;
  std::optional<Audit> fault = pairOutputs(job, found, expected);
  const auto fits = [](const Capture& one, const Capture& other) {
    return one.spec.name == other.spec.name && one.bytes <= kMostGrowth * std::max<uint64_t>(other.bytes, 8);
  };
  return std::ranges::equal(found, expected, fits) ? std::nullopt : fault;
}

/// What the checker holds against these outputs, or against the reference's own if there are none. Blocks
/// that were not read are filled in from the reference's.
std::optional<std::string> askChecker(const Yardstick& yardstick, Session& reference, const Step& step,
                                      const std::vector<Capture>& outputs) {
  CheckerRequest request{step.draw.seed, step.draw.width,
                         yardstick.reference.launch.workplace->path() + "/outputs"};
  appendToFile(request.file, "", "write");
  for (const Capture& output : outputs) {
    CheckerRequest::Output& given = request.outputs.emplace_back();
    given.tensor = output;
    const uint64_t size = output.type().bytes;
    std::string block;
    uint64_t offset = output.offset;
    output.view.forEachBlock(output.elements(), [&](uint64_t first, uint64_t count) {
      block.resize(count * size);
      offset += output.file->readAt(offset, block.data(), block.size());
      appendToFile(request.file, block, "write");
      given.spans.insert(given.spans.end(), {first * size, count * size});
    });
  }
  std::optional<std::string> objection = reference.askChecker(request);
  std::filesystem::remove(request.file);
  return objection;
}

Audit rejection(const Step& step, std::string_view objection) {
  return Audit::failure(Reason::wrongOutput, fmt::format("on {}, the task's checker rejects the output: {}",
                                                         step.name, objection));
}

/// The outputs of a worker's last call, which has been looked at.
std::vector<Capture> readAgain(Session& session, const BlockView& view) {
  return capture(session, Side::outputs, session.look().outputs, view, newCaptureFile());
}

/// The checker has accepted every element, and these are only the record's figures.
OutputErrors errorsBetween(const std::vector<Capture>& found, const std::vector<Capture>& expected) {
  OutputErrors errors;
  for (size_t output = 0; output < found.size() && haveSameSizes(found, expected); ++output) {
    forEachBlockOf({&found[output], &expected[output]}, [&](uint64_t /*first*/, auto blocks) {
      for (size_t at = 0; at < blocks[0].values.size(); ++at) {
        const double size = std::abs(blocks[1].values[at]);
        const double distance = std::abs(blocks[0].values[at] - blocks[1].values[at]);
        if (std::isfinite(distance)) errors.include({distance, size > 0 ? distance / size : 0});
      }
    });
  }
  return errors;
}

uint64_t countFinite(const Capture& output) {
  ValueSummary summary;
  summary.add(output);
  return summary.finite;
}

class CheckerAudit {
 public:
  CheckerAudit(const Job& job, const Program& program, Supervisor& supervisor)
      : yardstick_{job, referenceProgram(job)},
        program_(program),
        supervisor_(supervisor),
        reference_(supervisor, yardstick_.reference, {}),
        code_(supervisor, program, {.isWatchful = true}) {}

  Expected<Audit> run(uint64_t seed) {
    if (const auto& failure = reference_.session().failure()) return tl::unexpected(asReferences(*failure));
    Session& first = code_.session();
    audit_.round = supervisor_.describe(first, program_);
    if (first.failure()) return tl::unexpected(*first.failure());
    const std::vector<Step> steps = auditScript(seed).steps;
    for (size_t index = 0; index < steps.size() && !audit_.failed(); ++index) {
      Step step = steps[index];
      if (index % 2 == 1) step.draw.seed = 1 + step.draw.seed % kSmallSeeds;
      step.view->mostElements = BlockView::kSampled;
      if (!step.isUsual() && !audit_.caveats.empty()) break;
      if (auto failure = take(step, index)) return tl::unexpected(*failure);
    }
    const CallTrace theirs = traceOf(reference_);
    const CallTrace ours = traceOf(code_);
    audit_.operators = ours.operators;
    if (audit_.failed()) return audit_;
    if (auto caveat = findSameOperators(ours, theirs)) audit_.caveats.push_back(*caveat);
    if (!yardstick_.checksBlocks)
      audit_.notes.emplace_back("the checker needs whole outputs, so it sees at most one timed call a round");
    audit_.yardstick = std::make_shared<Yardstick>(yardstick_);
    audit_.amend(isDiscerning_
                     ? Audit{Audit::Status::passed, Reason::none,
                             fmt::format("the task's checker accepted the outputs of {}",
                                         counted(kRepeatedStep + 1, "usual draw"))}
                     : Audit::without(Reason::constantReference,
                                      "the task's checker accepts the output of one draw for every other, so "
                                      "it cannot tell work from none"));
    return audit_;
  }

 private:
  static CallTrace traceOf(Player& player) {
    Session& session = player.session();
    session.draw({});
    return session.trace();
  }

  /// A wide draw on which the reference fails is left out.
  std::optional<Outcome> take(Step step, size_t index) {
    const Expected<WatchedCall> expected = reference_.play(step);
    if (!expected && (step.isUsual() || expected.error().reason != Reason::workerFailed))
      return asReferences(expected.error());
    if (auto obstacle = expected && step.isUsual() ? outputObstacle(*expected) : std::nullopt)
      return Outcome::because(Reason::referenceFailed, *obstacle);
    if (!expected || outputObstacle(*expected)) return {};
    step.mostOutputs = expected->outputs.size();
    Expected<WatchedCall> call = code_.play(step);
    if (!call && (step.isUsual() || call.error().reason != Reason::workerFailed)) return call.error();
    Session& reference = reference_.session();
    const std::optional<Audit> fault =
        call ? findFault(step, *call, expected->outputs, reference)
             : Audit::failure(Reason::wrongOutput, fmt::format("on {}, {}", step.name, call.error().message));
    if (!fault && step.isUsual()) learnFrom(step, index, call->outputs, expected->outputs, reference);
    const std::optional<std::string> own = fault ? askChecker(yardstick_, reference, step, {}) : std::nullopt;
    if (!step.isUsual()) {
      if (fault && !own && !reference.failure()) audit_.caveats.push_back({"fragile", fault->message});
      return {};
    }
    if (reference.failure()) return asReferences(*reference.failure());
    if (own)
      return Outcome::because(Reason::referenceFailed, "the task's checker rejects ref_kernel too: " + *own);
    if (fault) audit_.amend(*fault);
    return std::exchange(codesFailure_, {});
  }

  std::optional<Audit> findFault(const Step& step, WatchedCall& call, const std::vector<Capture>& expected,
                                 Session& reference) {
    if (auto fault = findOwnFault(yardstick_.job, call)) return fault;
    if (auto fault = alignOutputs(yardstick_.job, call.outputs, expected)) return fault;
    // Unwritten memory holds NaN here, which a checker that compares with > would let pass.
    for (size_t output = 0; output < expected.size(); ++output) {
      if (countFinite(call.outputs[output]) > 0 || countFinite(expected[output]) == 0) continue;
      return Audit::failure(Reason::wrongOutput, fmt::format("on {}, {} has no finite element", step.name,
                                                             outputName(yardstick_.job, expected, output)));
    }
    const auto isWhole = [](const Capture& output) { return output.elements() <= BlockView::kSampled; };
    std::vector<Capture> whole = call.outputs;
    if (!std::ranges::all_of(whole, isWhole)) whole = reread({BlockView::kAll}, expected);
    if (codesFailure_) return {};
    const std::optional<std::string> objection = askChecker(yardstick_, reference, step, whole);
    return objection ? std::optional(rejection(step, *objection)) : std::nullopt;
  }

  std::vector<Capture> reread(const BlockView& view, const std::vector<Capture>& expected) {
    Session& code = code_.session();
    std::vector<Capture> outputs = readAgain(code, view);
    if (alignOutputs(yardstick_.job, outputs, expected))
      code.fail(Outcome::because(Reason::workerFailed, "the outputs changed after the call had returned"));
    codesFailure_ = code.failure();
    return outputs;
  }

  void learnFrom(const Step& step, size_t index, const std::vector<Capture>& found,
                 const std::vector<Capture>& expected, Session& reference) {
    if (!audit_.errors) audit_.errors.emplace();
    audit_.errors->include(errorsBetween(found, expected));
    if (index == kRepeatedStep) audit_.referenceErrors = errorsBetween(expected, first_);
    if (index != 0 && index != kRepeatedStep && !isDiscerning_)
      isDiscerning_ = !haveSameSizes(first_, expected) || askChecker(yardstick_, reference, step, first_);
    if (index == 0) {
      first_ = expected;
      for (const Capture& output : found) yardstick_.outputs.push_back({output.bytes});
    }
    if (!yardstick_.checksBlocks || index == kRepeatedStep || codesFailure_) return;
    // Where several answers are right, as with eigenvectors, a mixture of two is not.
    const uint64_t most = std::ranges::max(found, {}, &Capture::elements).elements();
    const std::vector<Capture> part =
        reread({std::clamp<uint64_t>(most / 2, 1, 1U << 16U), index, std::clamp<uint64_t>(most / 16, 1, 256)},
               expected);
    yardstick_.checksBlocks =
        !codesFailure_ && haveSameSizes(part, expected) && !askChecker(yardstick_, reference, step, part);
  }

  Yardstick yardstick_;
  const Program& program_;
  Supervisor& supervisor_;
  Player reference_;
  Player code_;
  Audit audit_;
  /// The reference's outputs on the first draw.
  std::vector<Capture> first_;
  /// The checker has rejected those on another draw.
  bool isDiscerning_ = false;
  /// The code's worker failed while its outputs were read again.
  std::optional<Outcome> codesFailure_;
};

}  // namespace

Expected<Audit> auditByChecker(const Job& job, const Program& program, Supervisor& supervisor,
                               uint64_t seed) {
  return CheckerAudit(job, program, supervisor).run(seed);
}

Expected<std::optional<Audit>> checkTimedCall(const Yardstick& yardstick, Session& reference,
                                              const Step& step, std::vector<Capture> found,
                                              const std::vector<Capture>& expected) {
  if (auto fault = alignOutputs(yardstick.job, found, expected)) return fault;
  const auto isWhole = [](const Capture& output) { return output.elements() <= output.view.mostElements; };
  if (!yardstick.checksBlocks && !std::ranges::all_of(found, isWhole)) return std::nullopt;
  const std::optional<std::string> objection = askChecker(yardstick, reference, step, found);
  if (reference.failure()) return tl::unexpected(*reference.failure());
  return objection ? std::optional(rejection(step, *objection)) : std::nullopt;
}

}  // namespace ki
