#pragma once

#include <optional>
#include <string>
#include "rerun/audit/difference.h"
#include "rerun/measure/round.h"
#include "rerun/verdict/outcome.h"

namespace ki {

struct Yardstick;

/// Something to know of code, which changes no status.
struct Caveat {
  std::string name;
  std::string message;
};

/// Whether the code is right.
struct Audit {
  enum class Status : uint8_t { passed, failed, unavailable };

  Status status = Status::unavailable;
  Reason reason = Reason::none;
  std::string message;
  /// The end of the log of a reference that failed.
  std::string log;
  /// Set where values were compared: the code's with the reference's, and the reference's with its own.
  std::optional<OutputErrors> errors;
  OutputErrors referenceErrors;
  /// The code passed by the second test alone, with errors that the workload forbids.
  bool exceedsStatedLimits = false;
  /// It has trials only where nothing was compared.
  std::optional<Round> round;
  std::vector<std::string> notes;
  /// That of the draws, where there were any.
  std::optional<uint64_t> seed;
  std::vector<std::string> operators;
  std::vector<Caveat> caveats;
  /// Set where timed calls can be compared with the reference too.
  std::shared_ptr<const Yardstick> yardstick;

  static Audit failure(Reason reason, std::string message) {
    return {Status::failed, reason, std::move(message)};
  }
  static Audit without(Reason reason, std::string message) {
    return {Status::unavailable, reason, std::move(message)};
  }

  /// Takes the status of a later finding, and keeps the rest.
  void amend(const Audit& finding) {
    status = finding.status;
    reason = finding.reason;
    message = finding.message;
    log = finding.log;
  }

  bool failed() const { return status == Status::failed; }
};

inline std::string_view nameOf(Audit::Status status) {
  return status == Audit::Status::passed   ? "passed"
         : status == Audit::Status::failed ? "failed"
                                           : "unavailable";
}

}  // namespace ki
