#pragma once

#include <tl/expected.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/digest.h"
#include "base/place.h"

namespace ki {

enum class Severity : uint8_t { warning, error };

constexpr std::string_view nameOf(Severity severity) {
  return severity == Severity::error ? "error" : "warning";
}

/// A second place that explains a finding.
struct Note {
  std::string text;
  Place place;
  std::string path;
  Position position;
};

/// A value that `kilint --fix` should change.
struct Edit {
  Place place;
  /// A digest or a number, or else the obstacle to knowing it.
  tl::expected<std::string, std::string> value;
};

struct Finding {
  /// The message, led by the name of the run that it is about.
  std::string statement() const { return isAboutRun ? std::string(name) + ": " + message : message; }

  std::string_view rule;
  Severity severity = Severity::error;
  Place place;
  /// The digest of what the finding is about, where one can be computed.
  std::optional<Digest> subject;
  std::string message;
  std::string help;
  std::shared_ptr<Note> note;
  /// What mends it, in every copy of its subject that an author writes.
  std::vector<Edit> fix;

  /// Worked out from `place` once all rules have run.
  std::string path;
  Position position;
  /// The name of the subject, where that is a manifest.
  std::string_view name;
  bool isAboutRun = false;
  /// A change gave new cause for it, so neither the base nor the baseline hides it.
  bool causedByChange = false;
};

}  // namespace ki
