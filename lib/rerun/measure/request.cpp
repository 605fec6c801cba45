#include "rerun/measure/request.h"

#include "document/json_writer.h"

namespace ki {

std::string encodeRequest(const WorkerRequest& request, int device, const std::string& timerLibrary) {
  const Job& job = request.job;
  JsonWriter json;
  json.beginObject().key("version").count(kWorkerProtocolVersion);
  json.key("task").string(request.task).key("code").string(request.code);
  json.key("device").number(device).key("timerLibrary").string(timerLibrary);
  json.key("interface").string(job.interface);
  json.key("symbol").string(job.symbol).key("amount").number(request.amount);
  json.key("uuid").string(request.uuid).key("outputs").beginArray();
  for (const std::string& name : job.outputs) json.string(name);
  json.end();
  if (!job.workload.empty()) json.key("workload").raw(job.workload);
  json.key("timing").beginObject();
  json.key("warmups").number(job.timing.warmups).key("warmupNs").number(job.timing.warmupNs);
  json.key("emptyCache").boolean(job.timing.emptyCache).key("discarded").number(job.timing.discarded);
  json.key("trials").number(job.timing.trials).key("flushBytes").count(job.timing.flushBytes);
  json.key("newInputs").boolean(job.timing.newInputs).key("watchClocks").boolean(job.conditions.clocksLocked);
  return json.finish();
}

}  // namespace ki
