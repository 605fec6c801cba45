#include "report/kiverify/json.h"

#include <cmath>

#include "document/json_writer.h"
#include "rerun/measure/gaps.h"
#include "rerun/measure/inspection.h"

namespace ki {
namespace {

/// A versioned document with the pieces that kiverify's have in common.
class RerunWriter : public JsonWriter {
 public:
  explicit RerunWriter(Style style) : JsonWriter(style) {
    beginObject().key("version").count(kRerunFormatVersion);
  }

  /// Null for no text.
  void text(std::string_view name, std::string_view content) {
    content.empty() ? key(name).null() : key(name).string(content);
  }

  void time(std::string_view name, Figure nanoseconds) {
    key(name).number(nanoseconds ? std::round(*nanoseconds) : Figure());
  }

  void texts(std::string_view name, const std::vector<std::string>& items) {
    key(name).beginArray();
    for (const std::string& item : items) string(item);
    end();
  }

  void numbers(std::string_view name, const std::vector<double>& items) {
    key(name).beginArray();
    for (const double item : items) number(item);
    end();
  }

  void table(std::string_view name, const std::map<std::string, std::string>& entries) {
    key(name).beginObject();
    for (const auto& [entry, value] : entries) key(entry).string(value);
    end();
  }

  void gaps(const GapSummary& summary) {
    key("gaps").beginObject();
    time("emptyNs", summary.emptyNs);
    time("medianNs", summary.medianNs);
    time("overrunNs", summary.overrunNs);
    time("marginNs", summary.marginNs);
    end();
  }

  void cause(const Outcome& outcome) {
    text("reason", nameOf(outcome.reason));
    key("message").string(outcome.message);
    text("log", outcome.log);
  }

  void device(const std::optional<Device>& card) {
    if (!card) return text("device", "");
    key("device").beginObject().key("name").string(card->name).key("uuid").string(card->uuid);
    key("architecture").string(card->architecture).key("memoryBytes").number(card->memoryBytes);
    text("driver", card->driver);
    end();
  }
};

void writeJob(RerunWriter& json, const std::optional<Job>& job) {
  json.text("interface", job ? job->interface : "");
  json.text("source", job ? job->sourcePath : "");
  if (!job) return json.text("timing", "");
  const TimingPlan& timing = job->timing;
  json.key("timing").beginObject();
  json.text("profile", timing.profile.name);
  json.key("warmups").number(timing.warmups).key("warmupNs").number(timing.warmupNs);
  json.key("discarded").number(timing.discarded).key("trials").number(timing.trials);
  json.key("flushBytes").count(timing.flushBytes).key("newInputs").boolean(timing.newInputs).end();
}

/// Writes `calibration`, with what `writeKernel` says of each kernel each time. The caller closes the object.
template <typename Write>
void writeCalibrations(RerunWriter& json, const CalibrationRecord& record, const Write& writeKernel) {
  json.key("calibration").beginObject();
  for (const auto& [name, calibration] :
       {std::pair{"first", record.first}, {"before", record.before}, {"after", record.after}}) {
    if (!calibration) {
      json.key(name).null();
      continue;
    }
    json.key(name).beginObject();
    for (size_t kernel = 0; kernel < kCalibrationKernels.size(); ++kernel) writeKernel(*calibration, kernel);
    json.end();
  }
}

void writeConditions(RerunWriter& json, const Verification& one) {
  json.key("variables").beginObject();
  json.texts("removed", one.removedVariables);
  json.table("set", one.job ? one.job->variables : Variables());
  json.end();
  const Round* first = one.firstRound();
  if (first == nullptr || first->precision.before.empty()) {
    json.key("precision").null();
  } else {
    json.key("precision").beginObject();
    json.table("before", first->precision.before);
    json.table("after", first->precision.after);
    json.end();
  }
  std::optional<GapSummary> worst;
  for (const Round& round : one.rounds) {
    const GapSummary gaps = summarizeGaps(round);
    if (round.device && (!worst || gaps.overrunNs > worst->overrunNs)) worst = gaps;
  }
  worst ? json.gaps(*worst) : json.text("gaps", "");
  if (!one.calibration) return json.text("calibration", "");
  writeCalibrations(json, *one.calibration, [&](const Calibration& calibration, size_t kernel) {
    json.time(std::string(kCalibrationKernels[kernel]) + "Ns", calibration.timeOf(kernel));
  });
  const double percent = std::round(one.calibration->drift() * 1e4) / 100;
  json.key("driftPercent").number(one.calibration->after ? percent : Figure()).end();
}

void writeAudit(RerunWriter& json, const std::optional<Audit>& audit) {
  if (!audit) return json.text("audit", "");
  json.key("audit").beginObject().key("status").string(nameOf(audit->status));
  json.cause({.reason = audit->reason, .message = audit->message, .log = audit->log});
  const auto& errors = audit->errors;
  json.key("maximumAbsoluteError").number(errors ? errors->absolute : Figure());
  json.key("maximumRelativeError").number(errors ? errors->relative : Figure());
  json.key("matchedRatio").number(errors ? errors->matchedRatio : Figure()).end();
}

void writeComparison(RerunWriter& json, const PairVerification& pair) {
  json.beginObject();
  json.text("comparison", pair.comparison ? pair.comparison->text() : "");
  json.key("name").string(pair.name).key("verdict").string(nameOf(pair.outcome.verdict));
  json.cause(pair.outcome);
  json.key("runs").beginArray();
  for (const Verification& run : pair.runs) run.run ? json.string(run.run->text()) : json.null();
  json.end().key("reportedSpeedup").number(pair.speedup);
  json.text("fastest", pair.fastest ? pair.runs[*pair.fastest].run->text() : "");
  json.key("measuredSpeedup").number(pair.measured);
  pair.interval ? json.numbers("interval", {pair.interval->low, pair.interval->high})
                : json.text("interval", "");
  json.key("rounds").count(pair.timesNs.size()).key("timesNs").beginArray();
  for (const std::vector<double>& turn : pair.timesNs) {
    json.beginArray();
    for (const double time : turn) json.number(std::round(time));
    json.end();
  }
  json.end();
  json.texts("notes", pair.notes);
  json.device(pair.device);
  json.text("directory", pair.directory);
  json.end();
}

void writeResult(RerunWriter& json, const Verification& one) {
  json.beginObject();
  json.text("run", one.run ? one.run->text() : "");
  json.key("name").string(one.name).key("verdict").string(nameOf(one.outcome.verdict));
  json.cause(one.outcome);
  json.time("reportedNs", one.reportedNs);
  json.time("measuredNs", one.measuredNs);
  if (one.intervalNs) {
    json.numbers("intervalNs", {std::floor(one.intervalNs->low), std::ceil(one.intervalNs->high)});
  } else {
    json.key("intervalNs").null();
  }
  json.key("rounds").count(one.rounds.size());
  writeAudit(json, one.audit);
  json.texts("notes", one.notes);
  writeJob(json, one.job);

  const Round none;
  const Round& round = one.firstRound() == nullptr ? none : *one.firstRound();
  json.device(round.device);
  json.key("torch").beginObject();
  json.text("record", one.recordedTorch);
  json.text("local", round.toolchain.torch);
  json.end().key("compiledGraphs").number(round.graphs);
  writeConditions(json, one);
  json.text("directory", one.directory);
  json.end();
}

void writeReading(RerunWriter& json, const DeviceReading& reading) {
  json.beginObject().key("smClockMHz").number(reading.smClockMHz);
  json.key("memoryClockMHz").number(reading.memoryClockMHz).key("temperatureC").number(reading.temperatureC);
  json.key("powerLimitWatts").number(reading.powerLimitWatts).key("processes").number(reading.processes);
  json.key("clockReasons").number(reading.clockReasons);
  json.texts("slowdowns", clockReasonNames(reading));
  json.end();
}

void writeRound(RerunWriter& json, const Round& round) {
  json.beginObject();
  json.numbers("samplesNs", round.samplesNs);
  json.numbers("hostNs", round.hostNs);
  json.numbers("gapsNs", round.gapsNs);
  json.numbers("emptyGapsNs", round.emptyGapsNs);
  json.numbers("fillsNs", round.fillsNs);
  json.text("refused", nameOf(round.refusal));
  json.device(round.device);
  json.key("before").beginObject().key("utilizationPercent").number(round.before.utilizationPercent);
  json.key("usedBytes").number(round.before.usedBytes).end();
  json.key("readings").beginArray();
  for (const DeviceReading& reading : round.readings) writeReading(json, reading);
  json.end().end();
}

void writeRounds(RerunWriter& json, const Verification& verification) {
  json.key("rounds").beginArray();
  for (const Round& round : verification.rounds) writeRound(json, round);
  json.end();
}

void writeResults(RerunWriter& json, const Verifications& all) {
  json.key("results").beginArray();
  for (const Verification& one : all.runs) writeResult(json, one);
  json.end().key("comparisons").beginArray();
  for (const PairVerification& pair : all.pairs) writeComparison(json, pair);
  json.end().key("summary").beginObject();
  for (const Verdict verdict : kVerdicts) json.key(nameOf(verdict)).count(countOf(all.runs, verdict));
  json.end();
}

}  // namespace

std::string rerunJson(const Verifications& all) {
  RerunWriter json(JsonWriter::Style::indented);
  writeResults(json, all);
  return json.finish();
}

std::string recordingJson(const Verifications& recording) {
  RerunWriter json(JsonWriter::Style::indented);
  writeResults(json, recording);
  writeRounds(json, recording.runs.front());
  return json.finish();
}

std::string rerunSamplesJson(const Verification& verification) {
  RerunWriter json(JsonWriter::Style::line);
  json.key("runDigest").string(verification.run->text());
  writeRounds(json, verification);
  json.key("auditRound");
  if (verification.audit && verification.audit->round) {
    writeRound(json, *verification.audit->round);
  } else {
    json.null();
  }
  if (!verification.calibration) return json.key("calibration").null().finish();
  writeCalibrations(json, *verification.calibration, [&](const Calibration& calibration, size_t kernel) {
    json.key(kCalibrationKernels[kernel]);
    writeRound(json, calibration.rounds[kernel]);
  });
  return json.finish();
}

std::string selfTestJson(const SelfTest& test) {
  RerunWriter json(JsonWriter::Style::indented);
  json.key("passed").boolean(test.exitCode() == 0);
  json.cause(test.obstacle.value_or(Outcome()));
  json.device(test.device);
  json.texts("notes", test.notes);
  json.key("checks").beginArray();
  for (const SelfCheck& check : test.checks) {
    json.beginObject().key("name").string(check.name).key("passed").boolean(check.passed);
    json.key("message").string(check.message);
    json.time("measuredNs", check.measuredNs);
    json.gaps(summarizeGaps(check.round));
    json.key("round");
    writeRound(json, check.round);
    json.end();
  }
  return json.finish();
}

}  // namespace ki
