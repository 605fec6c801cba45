#include "report/kiverify/json.h"

#include <cmath>

#include "document/json_writer.h"
#include "rerun/judge/gaps.h"
#include "rerun/judge/inspection.h"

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
    key("device").beginObject().key("name").string(card->name);
    key("architecture").string(card->architecture).key("memoryBytes").number(card->memoryBytes);
    text("driver", card->driver);
    end();
  }
};

void writeJob(RerunWriter& json, const std::optional<Job>& job) {
  json.text("interface", job ? job->interface : "");
  json.text("source", job ? job->code.path : "");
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

void writeConditions(RerunWriter& json, const RunResult& one) {
  json.key("variables").beginObject();
  json.texts("removed", one.plan.removedVariables);
  json.table("set", one.plan.job ? one.plan.job->variables : Variables());
  json.end();
  const Round* first = one.measured.firstRound();
  if (first == nullptr || first->claimed.precisionBefore.empty()) {
    json.key("precision").null();
  } else {
    json.key("precision").beginObject();
    json.table("before", first->claimed.precisionBefore);
    json.table("after", first->claimed.precisionAfter);
    json.end();
  }
  std::optional<GapSummary> worst;
  for (const Round& round : one.measured.rounds) {
    const GapSummary gaps = summarizeGaps(round.claimed);
    if (round.observed.device && (!worst || gaps.overrunNs > worst->overrunNs)) worst = gaps;
  }
  worst ? json.gaps(*worst) : json.text("gaps", "");
  const CalibrationRecord* record = one.measured.calibrationRecord();
  if (record == nullptr) return json.text("calibration", "");
  writeCalibrations(json, *record, [&](const Calibration& calibration, size_t kernel) {
    json.time(std::string(kCalibrationKernels[kernel]) + "Ns", calibration.timeOf(kernel));
  });
  const double percent = std::round(record->drift() * 1e4) / 100;
  json.key("driftPercent").number(record->after ? percent : Figure()).end();
}

void writeAudit(RerunWriter& json, const std::optional<Audit>& audit) {
  if (!audit) return json.text("audit", "");
  json.key("audit").beginObject().key("status").string(nameOf(audit->status));
  json.cause({.reason = audit->reason, .message = audit->message, .log = audit->log});
  const auto& errors = audit->errors;
  json.key("maximumAbsoluteError").number(errors ? errors->absolute : Figure());
  json.key("maximumRelativeError").number(errors ? errors->relative : Figure());
  json.key("matchedRatio").number(errors ? errors->matchedRatio : Figure());
  audit->seed ? json.key("seed").count(*audit->seed) : json.key("seed").null();
  json.texts("operators", audit->operators);
  json.key("caveats").beginArray();
  for (const auto& [name, message] : audit->caveats)
    json.beginObject().key("name").string(name).key("message").string(message).end();
  json.end().end();
}

void writeComparison(RerunWriter& json, const PairResult& result) {
  const PairPlan& pair = result.plan;
  const PairJudgement& judgement = result.judgement;
  json.beginObject();
  json.text("comparison", pair.comparison ? pair.comparison->text() : "");
  json.key("name").string(pair.name).key("verdict").string(nameOf(judgement.outcome.verdict));
  json.cause(judgement.outcome);
  json.key("runs").beginArray();
  for (const RunPlan& run : pair.runs) run.run ? json.string(run.run->text()) : json.null();
  json.end().key("reportedSpeedup").number(pair.speedup);
  json.text("fastest", pair.fastest ? pair.runs[*pair.fastest].run->text() : "");
  json.key("measuredSpeedup").number(judgement.measured);
  judgement.interval ? json.numbers("interval", {judgement.interval->low, judgement.interval->high})
                     : json.text("interval", "");
  json.key("rounds").count(judgement.timesNs.size()).key("timesNs").beginArray();
  for (const std::vector<double>& turn : judgement.timesNs) {
    json.beginArray();
    for (const double time : turn) json.number(std::round(time));
    json.end();
  }
  json.end();
  json.texts("notes", judgement.notes);
  json.device(result.device());
  json.text("directory", result.directory);
  json.end();
}

void writeResult(RerunWriter& json, const RunResult& one) {
  json.beginObject();
  json.text("run", one.plan.run ? one.plan.run->text() : "");
  json.key("name").string(one.plan.name).key("verdict").string(nameOf(one.judgement.outcome.verdict));
  json.cause(one.judgement.outcome);
  json.time("reportedNs", one.plan.reportedNs);
  json.time("measuredNs", one.judgement.measured);
  if (one.judgement.interval) {
    json.numbers("intervalNs",
                 {std::floor(one.judgement.interval->low), std::ceil(one.judgement.interval->high)});
  } else {
    json.key("intervalNs").null();
  }
  json.key("rounds").count(one.measured.rounds.size());
  writeAudit(json, one.measured.audit);
  json.text("isolation", one.measured.isolation ? one.measured.isolation->name() : "");
  json.texts("notes", one.judgement.notes);
  writeJob(json, one.plan.job);

  const Round none;
  const Round& round = one.measured.firstRound() == nullptr ? none : *one.measured.firstRound();
  json.device(round.observed.device);
  json.key("torch").beginObject();
  json.text("record", one.plan.software.torch);
  json.text("local", round.claimed.toolchain.torch);
  json.end().key("compiledGraphs").number(round.claimed.graphs);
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
  json.numbers("samplesNs", round.claimed.samplesNs);
  json.numbers("hostNs", round.claimed.hostNs);
  json.numbers("gapsNs", round.claimed.gapsNs);
  json.numbers("emptyGapsNs", round.claimed.emptyGapsNs);
  json.numbers("fillsNs", round.claimed.fillsNs);
  json.numbers("cyclesNs", round.observed.cyclesNs);
  json.numbers("emptyCyclesNs", round.observed.emptyCyclesNs);
  json.text("refused", nameOf(findEscapedWork(round.claimed).value_or(Outcome()).reason));
  json.device(round.observed.device);
  json.text("torch", round.claimed.toolchain.torch);
  json.text("cuda", round.claimed.toolchain.cuda);
  json.text("compiler", round.claimed.toolchain.compiler);
  json.key("recompiled")
      .boolean(round.claimed.recompiled)
      .key("inputsRepeat")
      .boolean(round.observed.inputsRepeat);
  const CardAtRest& before = round.observed.before;
  json.key("before").beginObject().key("utilizationPercent").number(before.utilizationPercent);
  json.key("usedBytes").number(before.usedBytes).key("highestSmClockMHz").number(before.highestSmClockMHz);
  json.key("defaultPowerLimitWatts").number(before.defaultPowerLimitWatts);
  json.key("display").boolean(before.drivesDisplay).key("numaNode").boolean(before.isNumaNode).key("ecc");
  (before.ecc ? json.boolean(*before.ecc) : json.null()).end();
  json.key("readings").beginArray();
  for (const DeviceReading& reading : round.observed.readings) writeReading(json, reading);
  json.end().end();
}

void writeRounds(RerunWriter& json, const RunResult& result) {
  json.key("rounds").beginArray();
  for (const Round& round : result.measured.rounds) writeRound(json, round);
  json.end();
}

void writeResults(RerunWriter& json, const Results& all) {
  json.key("results").beginArray();
  for (const RunResult& one : all.runs) writeResult(json, one);
  json.end().key("comparisons").beginArray();
  for (const PairResult& pair : all.pairs) writeComparison(json, pair);
  json.end().key("summary").beginObject();
  for (const Verdict verdict : kVerdicts) json.key(nameOf(verdict)).count(all.countOf(verdict));
  json.end();
}

}  // namespace

std::string rerunJson(const Results& all) {
  RerunWriter json(JsonWriter::Style::indented);
  writeResults(json, all);
  return json.finish();
}

std::string recordingJson(const Results& recording) {
  RerunWriter json(JsonWriter::Style::indented);
  writeResults(json, recording);
  writeRounds(json, recording.runs.front());
  return json.finish();
}

std::string rerunSamplesJson(const RunResult& result) {
  RerunWriter json(JsonWriter::Style::line);
  json.key("runDigest").string(result.plan.run->text());
  writeRounds(json, result);
  const std::optional<Audit>& audit = result.measured.audit;
  writeAudit(json, audit);
  json.key("auditRound");
  const bool isTimed = audit && audit->round && !audit->round->claimed.samplesNs.empty();
  isTimed ? writeRound(json, *audit->round) : static_cast<void>(json.null());
  const CalibrationRecord* record = result.measured.calibrationRecord();
  if (record == nullptr) return json.key("calibration").null().finish();
  writeCalibrations(json, *record, [&](const Calibration& calibration, size_t kernel) {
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
    json.gaps(summarizeGaps(check.round.claimed));
    json.key("round");
    writeRound(json, check.round);
    json.end();
  }
  return json.finish();
}

}  // namespace ki
