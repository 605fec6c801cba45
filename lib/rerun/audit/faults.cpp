#include "rerun/audit/faults.h"

#include <fmt/format.h>

#include "base/wording.h"

namespace ki {
namespace {

std::string signaturesOf(const std::vector<Capture>& outputs, bool hasKeys) {
  std::vector<std::string> texts;
  texts.reserve(outputs.size());
  for (const Capture& output : outputs)
    texts.push_back((hasKeys ? quote(output.spec.name) + ": " : "") + signatureOf(output.spec));
  return texts.empty() ? "no tensor" : listOf(texts);
}

bool isKeyed(const std::vector<Capture>& outputs) {
  return std::ranges::any_of(outputs, [](const Capture& output) { return !output.spec.name.empty(); });
}

bool haveOneForm(const Capture& one, const Capture& other, bool isAllocated) {
  // A manifest has no tensor without dimensions, so an output that it calls [1] may be a single value.
  return one.spec.dtype == other.spec.dtype && one.bytes == other.bytes &&
         (one.spec.shape == other.spec.shape || (isAllocated && one.elements() == 1));
}

bool isAsDeclared(const Job& job, const std::vector<Capture>& outputs) {
  return std::ranges::equal(
      job.operands.results, outputs, [](const TensorSpec& declared, const Capture& output) {
        return declared.dtype == output.spec.dtype && declared.shape == output.spec.shape;
      });
}

}  // namespace

std::string outputName(const Job& job, const std::vector<Capture>& outputs, size_t index) {
  if (isKeyed(outputs) && !job.takesOutputs) return "the output " + quote(outputs[index].spec.name);
  if (outputs.size() == job.operands.results.size()) return "the output " + job.operands.results[index].name;
  return outputs.size() == 1 ? "the output" : fmt::format("output {}", index + 1);
}

std::optional<Audit> findOwnFault(const Job& job, const WatchedCall& call) {
  if (!call.overrun.empty()) {
    return Audit::failure(
        Reason::wrongOutput,
        fmt::format("the code wrote outside the tensor {}, over its guard bytes", call.overrun));
  }
  for (size_t index = 0; index < call.outputs.size(); ++index) {
    const std::string name = outputName(job, call.outputs, index);
    if (const std::string& type = call.outputs[index].opaque; !type.empty()) {
      return Audit::failure(
          Reason::deferredWork,
          fmt::format("{} is a {} and no plain tensor, so its work may be done after the timer has stopped",
                      name, quote(type)));
    }
    if (call.late == index) {
      return Audit::failure(Reason::deferredWork,
                            name + " changed after the call had returned and the device was idle");
    }
  }
  return {};
}

std::optional<Audit> findChangedInput(const Job& job, const WatchedCall& call,
                                      const std::vector<std::string>& allowed) {
  for (const std::string& name : call.changedInputs) {
    if (job.operands.mutation != "none" || std::ranges::count(allowed, name) > 0) continue;
    return Audit::failure(
        Reason::inputChanged,
        fmt::format("the code changed its input {}, and the operation's mutation is none", name));
  }
  return {};
}

std::optional<Audit> pairOutputs(const Job& job, std::vector<Capture>& found,
                                 const std::vector<Capture>& expected) {
  const bool hasKeys = isKeyed(found) && isKeyed(expected) && !job.takesOutputs;
  const auto keyOf = [](const Capture& output) { return output.spec.name; };
  if (hasKeys) {
    std::ranges::stable_sort(found, {}, [&](const Capture& output) {
      return std::ranges::find(expected, output.spec.name, keyOf) - expected.begin();
    });
  }
  const auto fits = [&](const Capture& one, const Capture& other) {
    return haveOneForm(one, other, job.takesOutputs) && (!hasKeys || keyOf(one) == keyOf(other));
  };
  if (std::ranges::equal(found, expected, fits)) return {};
  const std::string ours = signaturesOf(found, hasKeys);
  const std::string theirs = signaturesOf(expected, hasKeys);
  if (job.takesOutputs ||
      (job.form == kWorkloadForm && isAsDeclared(job, found) && !isAsDeclared(job, expected))) {
    return Audit::without(Reason::referenceFailed,
                          fmt::format("the reference gives {}, but the operation has {}", theirs, ours));
  }
  return Audit::failure(Reason::wrongOutput,
                        fmt::format("the code gives {}, but the reference gives {}", ours, theirs));
}

bool haveSameSizes(const std::vector<Capture>& left, const std::vector<Capture>& right) {
  return std::ranges::equal(left, right, {}, &Capture::elements, &Capture::elements);
}

}  // namespace ki
