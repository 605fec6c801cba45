#pragma once

#include <string>
#include <vector>

#include "rerun/verify/pipeline.h"
#include "rerun/verify/selftest.h"

namespace ki {

/// Of every JSON document that kiverify prints or keeps.
constexpr int kRerunFormatVersion = 1;

/// {version, results, comparisons, summary}.
std::string rerunJson(const Results& all);

/// The same for --record, which keeps no evidence, and so adds the first result's `rounds`.
std::string recordingJson(const Results& recording);

/// One run's samples, round by round, with the state of the device.
std::string rerunSamplesJson(const RunResult& result);

std::string selfTestJson(const SelfTest& test);

}  // namespace ki
