#include "rerun/measure/request.h"

#include <array>
#include "document/json_writer.h"
#include "rerun/measure/installation.h"
#include "rerun/measure/tensor_data.h"

namespace ki {
namespace {

void writeSizes(JsonWriter& json, std::string_view key, const std::vector<int64_t>& sizes) {
  json.key(key).beginArray();
  for (const int64_t size : sizes) json.number(static_cast<double>(size));
  json.end();
}

/// The operation's inputs, in order, for a worker that makes them from the workload.
void writeArguments(JsonWriter& json, const Job& job) {
  json.key("arguments").beginArray();
  for (const std::string& name : job.parameters) {
    const auto tensor = std::ranges::find(job.data.tensors, name, &TensorSpec::name);
    const auto scalar = std::ranges::find(job.data.scalars, name, &ScalarSpec::name);
    if (tensor != job.data.tensors.end()) {
      json.beginObject().key("name").string(name).key("dtype").string(tensor->dtype);
      writeSizes(json, "shape", tensor->shape);
      writeSizes(json, "strides", stridesOf(*tensor));
      json.key("bytes").count(storageBytes(*tensor)).end();
    } else if (scalar != job.data.scalars.end()) {
      json.beginObject().key("name").string(name).key("dtype").string(scalar->dtype);
      json.key("value").number(scalar->value).end();
    }
  }
  json.end();
}

/// `outputs` leaves out the results that are inputs too.
void writeResults(JsonWriter& json, const Job& job) {
  json.key("mutates").boolean(!job.mutation.empty() && job.mutation != "none").key("results").beginArray();
  for (const TensorSpec& result : job.results) json.string(result.name);
  json.end().key("outputs").beginObject();
  for (const TensorSpec& result : job.results) {
    if (!job.isOutput(result.name) || result.dtype.empty()) continue;
    json.key(result.name).beginObject().key("dtype").string(result.dtype);
    writeSizes(json, "shape", result.shape);
    json.end();
  }
  json.end();
}

}  // namespace

std::string encodeRequest(const WorkerRequest& request, int device) {
  constexpr std::array kSources{"workload", "reference", "file"};
  const Job& job = request.job;
  JsonWriter json;
  json.beginObject().key("version").count(kWorkerProtocolVersion);
  json.key("task")
      .string(request.task)
      .key("code")
      .string(request.code)
      .key("reference")
      .string(request.reference);
  json.key("device").number(device).key("timerLibrary").string(installedPart("libkitimer.so"));
  json.key("nativeWorker").string(installedPart("kiverify-worker")).key("interface").string(job.interface);
  json.key("symbol").string(job.symbol).key("amount").number(request.amount).key("uuid").string(request.uuid);
  json.key("inputsFrom").string(kSources.at(static_cast<size_t>(job.inputsFrom)));
  json.key("precision").string(job.precision).key("withoutTf32").boolean(request.withoutTf32);
  if (job.inputsFrom == InputSource::workload) writeArguments(json, job);
  writeResults(json, job);
  if (!job.workload.empty()) json.key("workload").raw(job.workload);
  if (!request.audit.empty()) json.key("audit").raw(request.audit);
  json.key("timing").beginObject();
  json.key("warmups").number(job.timing.warmups).key("warmupNs").number(job.timing.warmupNs);
  json.key("emptyCache").boolean(job.timing.emptyCache).key("discarded").number(job.timing.discarded);
  json.key("trials").number(job.timing.trials).key("flushBytes").count(job.timing.flushBytes);
  json.key("newInputs").boolean(job.timing.newInputs).key("watchClocks").boolean(job.conditions.clocksLocked);
  return json.finish();
}

}  // namespace ki
