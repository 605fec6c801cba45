#include "rerun/measure/watched_call.h"

#include <algorithm>

namespace ki {
namespace {

std::vector<SeenOutput> readSeenOutputs(Node list) {
  std::vector<SeenOutput> outputs;
  for (const Node output : list.items()) {
    outputs.push_back(
        {.tensor = readTensorSpec("", output),
         .bytes = static_cast<uint64_t>(std::clamp(output["bytes"].figure().orElse(0), 0.0, 0x1p53)),
         .checksum = output["checksum"].figure().orElse(0),
         .opaque = std::string(output["opaque"].text()),
         .late = output["late"].isTrue()});
  }
  return outputs;
}

}  // namespace

std::vector<WatchedCall> readWatchedCalls(Node calls) {
  std::vector<WatchedCall> read;
  for (const Node call : calls.items()) {
    WatchedCall& one = read.emplace_back();
    one.outputs = readSeenOutputs(call["outputs"]);
    if (call["again"]) one.again = readSeenOutputs(call["again"]);
    for (const Node name : call["changedInputs"].items()) one.changedInputs.emplace_back(name.text());
    one.overrun = call["overrun"].text();
    one.inputs = call["inputs"].text();
  }
  return read;
}

}  // namespace ki
