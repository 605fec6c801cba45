#include "sources/samples/reader.h"

#include <algorithm>

#include "analysis/unstated_cache.h"
#include "base/number.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "base/wording.h"
#include "model/vocabulary.h"
#include "sources/samples/repeats.h"
#include "sources/timing_files/import.h"
#include "sources/timing_files/words.h"

namespace ki::samples {
namespace {

constexpr TimingMethod kMethod = {
    "A list of samples", "", kSampleListFamily,
    "The author gave the time of each call. The warm-up, and the state of the cache, are not stated."};

/// An obstacle if a text of the file says that the values are no times in the unit of `--unit`.
OrObstacle<> checkUnit(std::string_view where, std::string_view text, std::string_view unit) {
  const auto stated = Heading(text).unit;
  if (!stated)
    return obstacle("its {} {} {}; save the time of each call", where, quote(text), stated.error());
  if (!stated->empty() && !unit.empty() && nanosecondsPer(*stated) != nanosecondsPer(unit))
    return obstacle("its {} says {}, and --unit says {}", where, *stated, unit);
  return {};
}

/// Heeds a column that says one thing of every row, such as a unit, a status, a size or a type.
OrObstacle<> readConstant(const Column& column, std::string_view unit, Benchmark& benchmark) {
  const std::vector<NameWord> words = nameWordsOf(column.header);
  const auto has = [&](std::string_view list) {
    return std::ranges::any_of(words, [&](const NameWord& word) { return word.isAmong(list); });
  };
  const auto& [line, text] = *column.first;
  const NameWord value{lowercase(text)};
  if (value.isAmong("failed fail failure incorrect wrong error skipped timeout oom") ||
      (has("passed correct ok success valid") && value.isAmong("false no 0")))
    return obstacle("line {}: {} is {}, so these are not the times of a run that worked", line,
                    quote(column.header), quote(text));
  if (column.notNumber && (has("unit units metric") || nanosecondsPer(text)))
    return checkUnit("unit", text, unit);
  if (!Heading(column.header).namesTime) benchmark.parameters.push_back({column.header, text, true});
  return {};
}

OrObstacle<> checkColumn(const Table& table, const Repeats& repeats, size_t chosen, std::string_view unit,
                         Benchmark& benchmark) {
  const Column& column = table.columns[chosen];
  OrObstacle<> checked = checkUnit("header", column.header, unit)
                             .and_then([&] { return checkUnit("comment", table.comments, unit); })
                             .and_then([&] { return repeats.check(chosen); })
                             .and_then([&] { return column.checkCommas(); });
  for (const Column& other : table.columns) {
    if (checked && &other != &column && other.first && !other.unlikeFirst)
      checked = readConstant(other, unit, benchmark);
  }
  if (!checked) return checked;
  // To leave out a bad value would bias the rest.
  if (const auto& bad = column.notPositive)
    return obstacle("{} {}: {} is not a time", table.isArray ? "item" : "line", bad->place, quote(bad->text));
  if (column.hasGap) return obstacle("line {}: its cell is empty, which is not a time", column.empty->place);
  return {};
}

OrObstacle<BenchmarkTimes> readTimes(std::vector<double> samples, std::string_view unit,
                                     Benchmark& benchmark) {
  const double scale = nanosecondsPer(unit).value_or(1);
  for (double& sample : samples) {
    if (sample * scale > kMaxSafeInteger)
      return obstacle("{} is too large to be a time", formatNumber(sample));
    sample *= scale;
  }
  if (samples.size() == 3 && samples[1] <= samples[0] && samples[0] <= samples[2])
    benchmark.notes.emplace_back(
        "if these three values are do_bench's quantiles, they are no samples; use return_mode=\"all\"");
  return timesOf(std::move(samples));
}

}  // namespace

OrObstacle<BenchmarkFile> readList(std::string_view text, const ImportRequest& request) {
  OrObstacle<Table> table = readTable(text);
  if (!table) return tl::unexpected(table.error());
  std::vector<size_t> lists;
  for (size_t index = table->hasIndex ? 1 : 0; index < table->columns.size(); ++index) {
    if (table->columns[index].filled > 0) lists.push_back(index);
  }
  if (lists.empty()) return obstacle("it holds no samples");
  const std::string& unit = request.flags.one(kUnitFlag);
  const Repeats repeats(*table);
  BenchmarkFile file{.method = kMethod, .isOneList = true, .needsUnit = true, .notes = table->notes};
  for (const size_t index : lists) {
    const std::string& header = table->columns[index].header;
    Benchmark& benchmark = file.benchmarks.emplace_back();
    benchmark.name = header.empty() && !table->isArray ? fmt::format("column {}", index + 1) : header;
    // However one list is saved, it gives the same record. Of several, each is another implementation's.
    if (lists.size() > 1) benchmark.function = benchmark.name;
    benchmark.label = fmt::format("{} {}", header, cutToFit(table->comments, 1000));
    if (const OrObstacle<> checked = checkColumn(*table, repeats, index, unit, benchmark); !checked)
      benchmark.times = tl::unexpected(checked.error());
  }
  // Only now, since the checks of each column read the others' numbers.
  for (size_t index = 0; index < lists.size(); ++index) {
    Benchmark& benchmark = file.benchmarks[index];
    if (benchmark.times)
      benchmark.times = readTimes(std::move(table->columns[lists[index]].numbers), unit, benchmark);
  }
  return file;
}

}  // namespace ki::samples

namespace ki {
extern const Source kSampleList = timingFileSource<samples::readList>("samples");
}  // namespace ki
