#pragma once

#include <optional>
#include <string>
#include "rerun/audit/difference.h"
#include "rerun/measure/round.h"
#include "rerun/verdict/outcome.h"

namespace ki {

/// Whether the code that was timed is right.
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
  std::optional<Round> round;
  std::vector<std::string> notes;

  static Audit failure(Reason reason, std::string message) {
    return {Status::failed, reason, std::move(message)};
  }
  static Audit without(Reason reason, std::string message) {
    return {Status::unavailable, reason, std::move(message)};
  }

  bool failed() const { return status == Status::failed; }
};

inline std::string_view nameOf(Audit::Status status) {
  return status == Audit::Status::passed   ? "passed"
         : status == Audit::Status::failed ? "failed"
                                           : "unavailable";
}

}  // namespace ki
