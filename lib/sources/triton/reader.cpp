#include "sources/triton/reader.h"

#include <algorithm>

#include "analysis/unstated_cache.h"
#include "base/number.h"
#include "base/strings.h"
#include "base/wording.h"
#include "model/vocabulary.h"
#include "sources/timing_files/heading.h"
#include "sources/timing_files/import.h"
#include "sources/timing_files/words.h"
#include "sources/triton/report.h"

namespace ki::triton {
namespace {

constexpr TimingMethod kMethod = {"triton.testing.perf_report", "https://github.com/triton-lang/triton",
                                  kTritonFamily,
                                  "Each run is one figure of a report. The author states which statistic it "
                                  "is. The number of calls and their spread are not stated."};

/// Triton writes a size of 1024 as 1024.000000.
std::string sizeText(const std::string& cell) {
  const Figure number = numberInCell(cell);
  return number ? formatNumber(*number) : cell;
}

size_t significantDigits(std::string_view cell) {
  cell = cell.substr(0, cell.find_first_of("eE"));
  return std::ranges::count_if(cell.substr(std::min(cell.find_first_of("123456789"), cell.size())), isDigit);
}

class ReportReader {
 public:
  ReportReader(const Report& report, const ImportRequest& request) : report_(report), request_(request) {}

  BenchmarkFile read() {
    std::vector<std::string> sizes;
    for (size_t index = 0; index < report_.sizes; ++index)
      sizes.push_back(quote(report_.columns[index].header));
    if (sizes.size() > 1)
      file_.notes.push_back(
          fmt::format("{} were taken for sizes, and the other columns for providers", listOf(sizes)));
    // The providers of one plot have one unit, so a doubt about one is a doubt about all.
    const double scale = nanosecondsPer(request_.flags.one(kUnitFlag)).value_or(0);
    for (size_t index = report_.sizes; index < report_.columns.size(); ++index) {
      const Heading heading(report_.columns[index].header);
      looksLikeRates_ =
          looksLikeRates_ || (heading.unit && heading.unit->empty() && hardlyGrows(index, scale));
    }
    for (size_t index = report_.sizes; index < report_.columns.size(); ++index) {
      const OrObstacle<std::string_view> unit = unitOf(index);
      if (!unit) {
        file_.benchmarks.push_back(
            {.name = report_.columns[index].header, .times = tl::unexpected(unit.error())});
        continue;
      }
      for (const CsvRow& row : report_.rows) file_.benchmarks.push_back(readFigure(row, index, *unit));
    }
    return std::move(file_);
  }

 private:
  /// An obstacle if a header names another statistic than `--statistic` does.
  OrObstacle<> checkStatistic(const ProviderHeader& header) const {
    if (header.name == "Diff") return obstacle("it is the difference of two providers");
    std::vector<NameWord> words = nameWordsOf(header.label.value_or(""));
    // Elsewhere, as in torch.max, such a word is a part of the provider's name.
    if (header.name.ends_with("-min") || header.name.ends_with("-max") || Heading(header.name).namesTime)
      std::ranges::copy(nameWordsOf(header.name), std::back_inserter(words));
    const std::string& given = request_.flags.one(kStatisticFlag);
    for (const NameWord& word : words) {
      const std::string_view statistic = canonicalStatistic(word.text);
      if (statistic != "mean" && !percentOf(statistic)) continue;
      if (!given.empty() && statistic != given)
        return obstacle("its header says {}, and --statistic says {}", word.text, given);
    }
    return {};
  }

  /// The unit of a provider's figures, or an obstacle if they are no times.
  OrObstacle<std::string_view> unitOf(size_t index) {
    constexpr std::string_view kAdvice = "have the benchmark return its time, with ylabel=\"ms\"";
    const std::string& text = report_.columns[index].header;
    const ProviderHeader header(text);
    if (const OrObstacle<> same = checkStatistic(header); !same) return tl::unexpected(same.error());
    // A label with a unit settles it, whatever the provider is called.
    auto unit = Heading(fmt::format("({})", header.label.value_or(""))).unit;
    if (unit && unit->empty()) unit = Heading(text).unit;
    if (const auto own = Heading(header.name); own.namesRate) unit = own.unit;
    if (!unit) return obstacle("it {}; {}", unit.error(), kAdvice);
    const std::string& given = request_.flags.one(kUnitFlag);
    if (!unit->empty()) {
      if (!given.empty() && nanosecondsPer(given) != nanosecondsPer(*unit))
        file_.notes.push_back(fmt::format("{} is in {}, whatever --unit says", quote(text), *unit));
      return unit;
    }
    if (report_.columns[index].numbers.empty()) return obstacle("it holds no figures");
    const Heading plot(fmt::format("{} {}", plotName_, report_.comments));
    if (plot.namesRate) return obstacle("the file's name or comment says that it holds rates; {}", kAdvice);
    if (plot.unit && !plot.unit->empty() && !given.empty() &&
        nanosecondsPer(*plot.unit) != nanosecondsPer(given))
      return obstacle("the file's name or comment says {}, and --unit says {}", *plot.unit, given);
    if (looksLikeRates_)
      return obstacle(
          "the file's figures hardly grow with the size, as is so of rates such as GB/s; if they are times, "
          "end the header with \" ({})\"",
          given);
    file_.needsUnit = true;
    file_.notes.push_back(
        fmt::format("the file does not say what its figures are, so they were taken for times in {}", given));
    return std::string_view(given);
  }

  /// A time of several milliseconds is not the cost of a launch, so it grows when the work grows fourfold.
  bool hardlyGrows(size_t index, double nanosecondsEach) const {
    std::vector<std::pair<double, double>> points;
    for (const CsvRow& row : report_.rows) {
      double work = 1;
      for (size_t size = 0; size < report_.sizes; ++size) work *= numberInCell(row.cells[size]).orElse(1);
      if (const Figure figure = numberInCell(row.cells[index]); figure && work > 0)
        points.emplace_back(work, *figure);
    }
    if (points.size() < 3) return false;
    const std::pair<double, double> largest = std::ranges::max(points);
    return largest.second * nanosecondsEach >= 5e6 && std::ranges::any_of(points, [&](const auto& point) {
             return 4 * point.first <= largest.first && 1.5 * point.second >= largest.second;
           });
  }

  Benchmark readFigure(const CsvRow& row, size_t index, std::string_view unit) const {
    const std::string& text = report_.columns[index].header;
    const ProviderHeader header(text);
    // Without a unit in it, what stands in brackets may be a part of the provider's name.
    const bool isLabelled = header.label && (header.label->empty() || Heading(*header.label).namesTime);
    Benchmark benchmark{.function = std::string(isLabelled ? header.name : text)};
    std::string sizes;
    for (size_t size = 0; size < report_.sizes; ++size) {
      const BenchmarkParameter& made = benchmark.parameters.emplace_back(
          BenchmarkParameter{report_.columns[size].header, sizeText(row.cells[size])});
      sizes += fmt::format("{}{}={}", size > 0 ? " " : "", made.name, made.value);
    }
    benchmark.name = fmt::format("{} [{}]", benchmark.function, sizes);
    benchmark.label = fmt::format("{} {}", header.label.value_or(""), plotName_);
    const std::string& cell = row.cells[index];
    const double time = *numberInCell(cell) * nanosecondsPer(unit).value_or(1);
    if (time > 0 && time <= kMaxSafeInteger) {
      benchmark.times->unnamed = time;
    } else {
      benchmark.times = obstacle("line {}: {} is not a time", row.line, quote(cell));
    }
    if (significantDigits(cell) < 2)
      benchmark.notes.emplace_back(
          "some figures have only one digit, so their ranks mean little; raise save_precision");
    return benchmark;
  }

  const Report& report_;
  const ImportRequest& request_;
  /// Triton names the file after the plot, and its name often holds the type.
  std::string plotName_ = Path(request_.path).stem();
  bool looksLikeRates_ = false;
  BenchmarkFile file_{.method = kMethod, .needsStatistic = true, .hasOnlySizes = true};
};

}  // namespace

OrObstacle<BenchmarkFile> readReport(std::string_view text, const ImportRequest& request) {
  if (trim(text).starts_with('{') || trim(text).starts_with('[')) {
    Tree tree;
    const OrObstacle<Node> parsed = parseOutputOf("triton", text, tree);
    return parsed ? obstacle("it is JSON, and perf_report writes a CSV file")
                  : tl::unexpected(parsed.error());
  }
  return Report::read(text, request.flags.all(kAxisFlag)).map([&](const Report& report) {
    return ReportReader(report, request).read();
  });
}

}  // namespace ki::triton

namespace ki {
extern const Source kTritonReport = timingFileSource<triton::readReport>("triton");
}  // namespace ki
