#include "analysis/time_floor.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <unordered_map>

#include "base/strings.h"

namespace ki {
namespace {

using Shape = std::vector<double>;

bool holdsAny(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return contains(text, word); });
}

/// The first number in a dtype is its width in bits. One that says nothing counts for nothing.
double bytesPerElement(std::string_view dtype) {
  if (dtype == "bool" || dtype.ends_with("_x2")) return 1;
  dtype.remove_prefix(std::min(dtype.find_first_of("0123456789"), dtype.size()));
  const std::string_view bits = takeDigits(dtype);
  for (const int known : {4, 6, 8, 16, 32, 64}) {
    if (bits == std::to_string(known)) return known / 8.0;
  }
  return 0;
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

double peakFor(const Operation& operation, const Gpu& gpu) {
  std::string words(operation.name.view());
  for (const Operation::Argument& input : operation.inputs) words.append(" ").append(input.dtype.view());
  if (holdsAny(words, {"fp4", "float4", "int4"})) return gpu.peak4;
  return holdsAny(words, {"fp8", "float8", "int8", "fp6", "float6"}) ? gpu.peak8 : gpu.peak16;
}

Figure caseFloor(const Workload& workload, const Workload::Case& given, const AxisSolver& solver,
                 const Gpu& gpu) {
  const Operation& operation = *workload.operation();
  const AxisValues solved = solver.solve(given);
  std::unordered_map<std::string_view, const Workload::Tensor*> stated;
  for (const Workload::Tensor& tensor : workload.tensors) stated[tensor.name] = &tensor;

  std::vector<Shape> shapes;
  double bytes = 0;
  for (const Operation::Argument& input : operation.inputs) {
    if (input.shape.empty()) continue;
    Shape& shape = shapes.emplace_back();
    if (const auto tensor = stated.find(input.name); tensor != stated.end()) {
      shape.assign(tensor->second->shape.begin(), tensor->second->shape.end());
    }
    for (size_t index = shape.empty() ? 0 : input.shape.size(); index < input.shape.size(); ++index) {
      const auto size = solver.sizeOf(input.shape[index], solved);
      if (!size) return {};
      shape.push_back(static_cast<double>(*size));
    }
    bytes += elementsOf(shape) * bytesPerElement(input.dtype);
  }
  const bool gemm = operation.family == "gemm" && shapes.size() > 1;
  const double flops = gemm ? gemmFlops(withoutUnitBatch(shapes[0]), withoutUnitBatch(shapes[1])) : 0;
  return std::max({0.0, (bytes - gpu.cacheBytes) / gpu.bytesPerSecond, flops / peakFor(operation, gpu)});
}

}  // namespace

bool readsAllInput(const Operation& operation) {
  const auto families = {"gemm",      "gemv", "rmsnorm", "elementwise", "activation",
                         "reduction", "scan", "sort",    "histogram",   "conv"};
  return std::ranges::any_of(families, [&](std::string_view family) { return operation.family == family; }) &&
         !holdsAny(replaceAll(replaceAll(operation.name, "_", "-"), ".", "-"),
                   {"diagonal", "triangular", "symmetric", "sparse", "group-gemm", "grouped-gemm", "masked",
                    "embedding", "gather"});
}

Figure timeFloor(const Workload& workload, const AxisSolver& solver, const Gpu& gpu,
                 std::string_view statistic) {
  double sum = 0;
  double logSum = 0;
  double least = HUGE_VAL;
  for (const Workload::Case& given : workload.cases) {
    const Figure floor = caseFloor(workload, given, solver, gpu);
    if (!floor) return {};
    sum += *floor;
    logSum += std::log(*floor);
    least = std::min(least, *floor);
  }
  const auto count = static_cast<double>(workload.cases.size());
  return statistic == "mean" ? sum / count : statistic == "geomean" ? std::exp(logSum / count) : least;
}

}  // namespace ki
