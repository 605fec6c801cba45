#include "analysis/time_floor.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "analysis/respelling.h"
#include "base/strings.h"
#include "identity/sha256.h"

namespace ki {
namespace {

using Shape = std::vector<double>;

bool holdsAny(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return contains(text, word); });
}

double elementsOf(const Shape& shape) {
  return std::accumulate(shape.begin(), shape.end(), 1.0, std::multiplies<>());
}

Shape withoutUnitBatch(Shape shape) {
  if (shape.size() > 2) shape.erase(std::remove(shape.begin() + 2, shape.end(), 1.0), shape.end());
  return shape;
}

/// 2·|A|·N, for the smallest N of the layouts that the two shapes fit; 0 if they fit none.
double gemmFlops(const Shape& a, const Shape& b) {
  const auto isInnerOfA = [&](double k) { return a.back() == k || (a.size() > 1 && a[a.size() - 2] == k); };
  double n = HUGE_VAL;
  const double rows = b.size() > 1 ? b[b.size() - 2] : 1;
  if (isInnerOfA(b.back())) n = std::min(n, rows);
  if (b.size() > 1 && isInnerOfA(rows)) n = std::min(n, b.back());
  if (a.size() == 3 && b.size() == 3 && a[1] == b[1] && a[2] == b[2])
    n = std::min(n, b[0]);  // The batch is last.
  return std::isinf(n) ? 0 : 2 * elementsOf(a) * n;
}

/// Whether the tensors begin as those of addmm do: a bias of N, A with K columns, and B of K by N.
bool startsWithBias(const std::vector<Shape>& shapes) {
  if (shapes.size() < 3 || shapes[1].size() < 2 || shapes[2].size() != 2) return false;
  const double n = shapes[0].back();
  return elementsOf(shapes[0]) == n && std::ranges::is_permutation(shapes[2], Shape{shapes[1].back(), n});
}

double flopsOfProduct(const std::vector<Shape>& shapes) {
  const size_t first = startsWithBias(shapes) ? 1 : 0;
  return shapes.size() < 2 ? 0
                           : gemmFlops(withoutUnitBatch(shapes[first]), withoutUnitBatch(shapes[first + 1]));
}

int arithmeticBits(std::string_view words) {
  if (holdsAny(words, {"fp4", "float4", "int4"})) return 4;
  return holdsAny(words, {"fp8", "float8", "int8", "fp6", "float6"}) ? 8 : 16;
}

bool saysSkipsInput(std::string_view name) {
  return holdsAny(replaceAll(replaceAll(name, "_", "-"), ".", "-"),
                  {"diagonal", "triangular", "symmetric", "sparse", "group-gemm", "grouped-gemm", "masked",
                   "embedding", "gather", "paged", "moe", "backward"});
}

/// Whether one input may pick the parts of another that are read.
bool indexesInput(const Operation& operation) {
  const auto isIndex = [](const Operation::Argument& input) {
    const std::string_view dtype = canonicalDtype(input.dtype);
    return !input.shape.empty() && (dtype == "int32" || dtype == "int64" || dtype == "bool");
  };
  const auto isTensor = [](const Operation::Argument& input) { return !input.shape.empty(); };
  return std::ranges::count_if(operation.inputs, isTensor) > 1 &&
         std::ranges::any_of(operation.inputs, isIndex) &&
         replaceAll(operation.family, "_", "-") != "cross-entropy";
}

/// In seconds. `bits` is the width of the arithmetic by the operation's name.
Figure caseFloor(const Workload& workload, const Workload::Case& given, const AxisSolver& solver,
                 const GpuPeaks& gpu, int bits) {
  const Operation& operation = *workload.operation();
  const AxisValues solved = solver.solve(given);
  std::unordered_map<std::string_view, const Workload::Tensor*> stated;
  for (const Workload::Tensor& tensor : workload.tensors) stated[tensor.name] = &tensor;

  std::vector<Shape> shapes;
  double bytes = 0;
  for (const Operation::Argument& input : operation.inputs) {
    if (input.shape.empty()) continue;
    Shape& shape = shapes.emplace_back();
    std::string_view dtype = input.dtype == "float" ? "fp4" : input.dtype.view();
    if (const auto tensor = stated.find(input.name); tensor != stated.end()) {
      shape.assign(tensor->second->shape.begin(), tensor->second->shape.end());
      if (input.dtype == "float") dtype = tensor->second->dtype;
    }
    for (size_t index = shape.empty() ? 0 : input.shape.size(); index < input.shape.size(); ++index) {
      const auto size = solver.sizeOf(input.shape[index], solved);
      if (!size) return {};
      shape.push_back(static_cast<double>(*size));
    }
    bytes += elementsOf(shape) * bitsOf(dtype) / 8;
    bits = std::min(bits, arithmeticBits(canonicalDtype(dtype)));
  }
  const double flops = canonicalFamily(operation.family) == "gemm" ? flopsOfProduct(shapes) : 0;
  const double peak = bits == 4 ? gpu.peak4 : bits == 8 ? gpu.peak8 : gpu.peak16;
  return std::max({0.0, (bytes - gpu.cacheBytes) / gpu.bytesPerSecond, flops / peak});
}

bool hasAllForFloor(const Run& run) {
  return run.workload() != nullptr && run.workload()->operation() != nullptr && run.environment() != nullptr;
}

std::string_view statisticOfCases(const Run& run) {
  return run.workload()->isSuite() ? canonicalStatistic(run.primary().value_or(Run::Primary{}).statistic)
                                   : "";
}

}  // namespace

TimeFloors::TimeFloors(const Catalog& catalog, const Catalog* base, const GpuTable& gpus) : gpus_(gpus) {
  for (const Catalog* names : {base, &catalog}) {
    if (names == nullptr) continue;
    for (const Occurrence& at : names->contents().occurrences) {
      if (at.record->kind != Kind::operation) continue;
      const auto [key, isNew] = keys_.try_emplace(at.record);
      if (isNew) key->second = sha256(looseSpec(*at.record->as<Operation>()));
      Naming& naming = (names == base ? namingsAtBase_ : namings_)[key->second];
      naming.skipsInput = naming.skipsInput && saysSkipsInput(at.name);
      naming.bits = std::max(naming.bits, arithmeticBits(at.name));
    }
  }
}

bool TimeFloors::isRenamed(const Operation& operation) const {
  const auto before = namingsAtBase_.find(keys_.at(&operation));
  if (before == namingsAtBase_.end() || indexesInput(operation) || saysSkipsInput(operation.family))
    return false;
  const Naming& now = namings_.at(before->first);
  return now.skipsInput != before->second.skipsInput ||
         (now.bits != before->second.bits && canonicalFamily(operation.family) == "gemm");
}

TimeFloor TimeFloors::of(const Run& run) const {
  if (!run.primaryNs()) return {{}, "the value is no time"};
  const Workload* workload = run.workload();
  if (!hasAllForFloor(run)) return {{}, "a manifest is not loaded"};
  const std::string_view statistic = statisticOfCases(run);
  const std::scoped_lock lock(mutex_);
  const auto [entry, isNew] = floors_.try_emplace({workload, run.environment(), statistic});
  if (isNew) entry->second = computeAsNamed(*workload, *run.environment(), statistic);
  return entry->second;
}

Figure TimeFloors::ignoringNames(const Run& run) const {
  if (!hasAllForFloor(run) || indexesInput(*run.workload()->operation())) return {};
  const std::scoped_lock lock(mutex_);
  return compute(*run.workload(), *run.environment(), statisticOfCases(run), 16).nanoseconds;
}

const TimeFloors::Hardware& TimeFloors::hardwareOf(const Environment& environment) const {
  const auto [entry, isNew] = hardware_.try_emplace(&environment);
  Hardware& hardware = entry->second;
  if (!isNew) return hardware;
  const std::vector<const Gpu*> cards = gpus_.candidates(environment.product, environment.formFactor);
  for (const Gpu* card : cards) hardware.peaks.widen(card->peaks);
  if (cards.empty()) hardware = {gpus_.best(), true};
  GpuPeaks& peaks = hardware.peaks;
  for (double* figure : {&peaks.bytesPerSecond, &peaks.cacheBytes, &peaks.peak16, &peaks.peak8, &peaks.peak4})
    *figure *= environment.count.orElse(1);
  return hardware;
}

TimeFloor TimeFloors::computeAsNamed(const Workload& workload, const Environment& environment,
                                     std::string_view statistic) const {
  const Operation& operation = *workload.operation();
  const Digest& key = keys_.at(&operation);
  const Naming& naming = (namingsAtBase_.contains(key) ? namingsAtBase_ : namings_).at(key);
  if (indexesInput(operation) || saysSkipsInput(operation.family))
    return {{}, "the operation need not read all its input"};
  if (naming.skipsInput) return {{}, "the operation is exempt by its name alone"};
  return compute(workload, environment, statistic, naming.bits);
}

TimeFloor TimeFloors::compute(const Workload& workload, const Environment& environment,
                              std::string_view statistic, int bits) const {
  constexpr TimeFloor kUnsized = {{}, "a size is unknown"};
  if (!isSolvable(workload)) return kUnsized;

  const Hardware& hardware = hardwareOf(environment);
  const AxisSolver& solver = solvers_.of(*workload.operation());
  double sum = 0;
  double logSum = 0;
  double least = HUGE_VAL;
  for (const Workload::Case& given : workload.cases) {
    const Figure floor = caseFloor(workload, given, solver, hardware.peaks, bits);
    if (!floor) return kUnsized;
    sum += *floor;
    logSum += std::log(*floor);
    least = std::min(least, *floor);
  }
  const auto count = static_cast<double>(workload.cases.size());
  const double seconds = statistic == "mean"      ? sum / count
                         : statistic == "geomean" ? std::exp(logSum / count)
                                                  : least;
  if (hardware.unknown) return {seconds * 1e9, "the GPU is unknown, and can be added with --gpus", true};
  return {seconds * 1e9, seconds > 0 ? "" : "the input fits in the cache"};
}

}  // namespace ki
