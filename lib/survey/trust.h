#pragma once

#include <string>

#include "survey/survey.h"

namespace ki {

/// Whether a reader may rely on a run, in one plain sentence.
struct Trust {
  enum class Level : uint8_t { none, doubtful, unchecked, sound };

  Level level = Level::unchecked;
  std::string sentence;
};

Trust trustIn(const SurveyedRun& one);

/// "retracted (REASON)" or "not passed: timeout". Empty for a run that passed, and was not withdrawn.
std::string faultOf(const AnyRun& run);

}  // namespace ki
