#include "rerun/audit/outputs.h"

#include <fmt/format.h>
#include "base/wording.h"
#include "rerun/audit/reference.h"

namespace ki {
namespace {

/// Code is not blamed for an error that is under this many times the reference's own scatter.
constexpr double kScatterFactor = 4;

std::string signaturesOf(const std::vector<Capture>& outputs) {
  std::vector<std::string> texts;
  texts.reserve(outputs.size());
  for (const Capture& output : outputs) texts.push_back(signatureOf(output.spec));
  return texts.empty() ? "no tensor" : listOf(texts);
}

bool haveOneForm(const std::vector<Capture>& left, const std::vector<Capture>& right,
                 bool isAllocated = false) {
  return std::ranges::equal(left, right, [&](const Capture& one, const Capture& other) {
    // A manifest has no tensor without dimensions, so an output that it calls [1] may be a single value.
    const auto isSingle = [](const TensorSpec& tensor) {
      return std::ranges::count(tensor.shape, 1) == std::ssize(tensor.shape);
    };
    return one.spec.dtype == other.spec.dtype && one.bytes == other.bytes &&
           (one.spec.shape == other.spec.shape ||
            (isAllocated && isSingle(one.spec) && isSingle(other.spec)));
  });
}

bool isAsDeclared(const Job& job, const std::vector<Capture>& outputs) {
  return std::ranges::equal(
      job.operands.results, outputs, [](const TensorSpec& declared, const Capture& output) {
        return declared.dtype == output.spec.dtype && declared.shape == output.spec.shape;
      });
}

class OutputJudge {
 public:
  OutputJudge(const Job& job, const WatchedCalls& calls)
      : job_(job), calls_(calls), distinct_(distinctChecks(calls.checks)) {}

  Audit judge() {
    if (auto unfit = outputObstacle(calls_.reference)) return Audit::without(Reason::referenceFailed, *unfit);
    const std::optional<std::string> scatter = compareReferenceWithItself();
    if (auto fault = hasOneForm_ ? compareForms() : std::nullopt) return *fault;
    if (scatter) return random(*scatter);
    Audit audit = compareValues();
    audit.referenceErrors = scatter_;
    if (audit.failed() && scatter_.absolute > 0 && isFinite_ &&
        audit.errors->absolute <= kScatterFactor * scatter_.absolute) {
      return random(fmt::format("two of its calls differ by up to {:.3g}, about as much as the code does",
                                scatter_.absolute));
    }
    return audit;
  }

 private:
  static Audit random(std::string_view how) {
    return Audit::without(Reason::randomReference,
                          fmt::format("the reference disagrees with itself: {}", how));
  }

  size_t referenceOf(size_t call) const {
    return std::ranges::find(distinct_, calls_.checks[call].seed, &Check::seed) - distinct_.begin();
  }

  OutputDifference compare(const Capture& found, size_t reference, size_t index) const {
    const Capture& output = calls_.reference[reference].outputs[index];
    OutputDifference difference(output.spec, job_.tolerance);
    std::string leftBlock(BlockView::kBlockBytes, '\0');
    std::string rightBlock = leftBlock;
    uint64_t offset = 0;
    distinct_[reference].view.forEachBlock(output.bytes, [&](uint64_t start, uint64_t bytes) {
      found.file->readAt(found.offset + offset, leftBlock.data(), bytes);
      output.file->readAt(output.offset + offset, rightBlock.data(), bytes);
      difference.add(start, {leftBlock.data(), bytes}, {rightBlock.data(), bytes});
      offset += bytes;
    });
    return difference;
  }

  std::optional<std::string> compareReferenceWithItself() {
    std::optional<std::string> first;
    for (size_t call = 0; call < calls_.reference.size(); ++call) {
      const WatchedCall& seen = calls_.reference[call];
      if (!seen.again) continue;
      hasOneForm_ = haveOneForm(seen.outputs, *seen.again);
      if (!hasOneForm_)
        return fmt::format("it gave {}, and then {}", signaturesOf(seen.outputs), signaturesOf(*seen.again));
      for (size_t index = 0; index < seen.outputs.size() && !first; ++index) {
        const OutputDifference difference = compare(seen.again->at(index), call, index);
        scatter_.include(difference.errors());
        if (difference.fault())
          first = fmt::format("two calls with the same inputs differ in {}",
                              outputName(job_, index, seen.outputs.size()));
      }
    }
    return first;
  }

  std::optional<Audit> compareForms() const {
    for (size_t call = 0; call < calls_.subject.size(); ++call) {
      const std::vector<Capture>& found = calls_.subject[call].outputs;
      const std::vector<Capture>& expected = calls_.reference[referenceOf(call)].outputs;
      if (haveOneForm(found, expected, job_.takesOutputs)) continue;
      if (job_.takesOutputs ||
          (isAsDeclared(job_, found) && !isAsDeclared(job_, expected) && job_.form == kWorkloadForm)) {
        return Audit::without(Reason::referenceFailed,
                              fmt::format("the reference gives {}, but the operation has {}",
                                          signaturesOf(expected), signaturesOf(found)));
      }
      return Audit::failure(Reason::wrongOutput, fmt::format("the code gives {}, but the reference gives {}",
                                                             signaturesOf(found), signaturesOf(expected)));
    }
    return {};
  }

  Audit compareValues() {
    Audit audit{.status = Audit::Status::passed, .errors = OutputErrors()};
    for (size_t call = 0; call < calls_.subject.size(); ++call) {
      const size_t count = calls_.subject[call].outputs.size();
      for (size_t index = 0; index < count; ++index) {
        const OutputDifference difference =
            compare(calls_.subject[call].outputs[index], referenceOf(call), index);
        const std::string name = outputName(job_, index, count);
        if (const auto fault = difference.referenceFault())
          return Audit::without(Reason::referenceFailed,
                                fmt::format("in the reference, {} {}", name, *fault));
        audit.errors->include(difference.errors());
        isFinite_ = isFinite_ && !difference.breaksPolicy();
        const auto fault = difference.fault();
        if (!fault || audit.failed()) continue;
        const Check& check = calls_.checks[call];
        audit.status = Audit::Status::failed;
        audit.reason = Reason::wrongOutput;
        audit.message =
            fmt::format("in trial {}, with {}, {} {}", check.trial + 1, check.describe(), name, *fault);
      }
    }
    if (!audit.failed()) {
      audit.message = fmt::format("{} gave the reference's outputs, with errors up to {:.2g}",
                                  counted(calls_.subject.size(), "call"), audit.errors->absolute);
    }
    return audit;
  }

  const Job& job_;
  const WatchedCalls& calls_;
  std::vector<Check> distinct_;
  OutputErrors scatter_;
  bool hasOneForm_ = true;
  bool isFinite_ = true;
};

}  // namespace

std::vector<Check> distinctChecks(const std::vector<Check>& checks) {
  std::vector<Check> distinct;
  for (const Check& check : checks) {
    if (std::ranges::count(distinct, check.seed, &Check::seed) == 0) distinct.push_back(check);
  }
  return distinct;
}

std::string outputName(const Job& job, size_t index, size_t count) {
  if (count == job.operands.results.size()) return "the output " + job.operands.results[index].name;
  return count == 1 ? "the output" : fmt::format("output {}", index + 1);
}

Audit compareOutputs(const Job& job, const WatchedCalls& calls) {
  return OutputJudge(job, calls).judge();
}

}  // namespace ki
