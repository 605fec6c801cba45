#include "rerun/audit/audit.h"

#include <fmt/format.h>

#include <random>

#include "rerun/audit/compared.h"
#include "rerun/audit/task_checker.h"
#include "rerun/audit/uncompared.h"

namespace ki {

Expected<Audit> auditJob(const Job& job, const Program& program, Supervisor& supervisor,
                         std::optional<uint64_t> seed) {
  if (job.isItsReference())
    return auditAlone(job, program, supervisor,
                      Audit::without(Reason::isReference, "the code is the reference"));
  if (!job.reference.code)
    return auditAlone(job, program, supervisor, Audit::without(Reason::noReference, job.reference.absence));

  if (!seed) seed = std::random_device()();
  const auto withoutReference = [&](const Outcome& failure) -> Expected<Audit> {
    if (failure.verdict == Verdict::inconclusive || failure.reason == Reason::noSandbox)
      return tl::unexpected(failure);
    Expected<Audit> alone =
        auditAlone(job, program, supervisor,
                   {.reason = Reason::referenceFailed, .message = failure.message, .log = failure.log});
    // What stopped the reference, such as a dtype that this machine lacks, may have stopped the code too.
    if (alone || alone.error().reason != Reason::workerFailed) return alone;
    return failWith(Reason::referenceFailed,
                    fmt::format("{}; the code failed too: {}", failure.message, alone.error().message),
                    failure.log + "\n" + alone.error().log);
  };
  Expected<Audit> audit;
  if (job.form == kTaskForm) {
    audit = auditByChecker(job, program, supervisor, *seed);
    if (!audit && audit.error().reason == Reason::referenceFailed) return withoutReference(audit.error());
  } else {
    Expected<Expectation> expected = consultReference(job, supervisor, *seed);
    if (!expected) return withoutReference(expected.error());
    audit = auditAgainst(std::move(*expected), program, supervisor);
  }
  if (!audit) return audit;
  audit->seed = seed;
  if (audit->failed()) audit->message += fmt::format("; --seed {} repeats these draws", *seed);
  return audit;
}

}  // namespace ki
