// A program for the real Google Benchmark, whose output test_reader.py imports.

#include <benchmark/benchmark.h>

namespace {

void scale(benchmark::State& state) {
  while (state.KeepRunning()) state.SetIterationTime(static_cast<double>(state.range(0)) * 1e-8);
  state.SetComplexityN(state.range(0));
}

void broken(benchmark::State& state) {
  state.SkipWithError("out of memory");
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  // NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps what is registered.
  auto* sweep = benchmark::RegisterBenchmark("scale", scale);
  sweep->ArgName("elements")->Arg(1000)->Arg(4000)->Iterations(10)->Repetitions(3)->UseManualTime();
  sweep->Unit(benchmark::kMicrosecond)->Complexity();
  benchmark::RegisterBenchmark("broken", broken);
  benchmark::RegisterBenchmark("threaded", scale)->Arg(1)->Iterations(1)->Threads(2);
  // NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)
  benchmark::RunSpecifiedBenchmarks();
}
