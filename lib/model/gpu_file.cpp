#include "model/gpu_file.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>

#include "base/error.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "base/wording.h"

namespace ki {
namespace {

constexpr std::string_view kGpuVersionLine = "# version ";
constexpr std::array<std::string_view, 12> kGpuColumns = {
    "name",     "vendor",    "architecture", "product",     "formFactor",  "otherNames",
    "GB_per_s", "cache_MiB", "tflops_16bit", "tflops_8bit", "tflops_4bit", "source"};

/// A spreadsheet may put quotes around a cell.
std::string unquoted(std::string_view cell) {
  cell = trim(cell);
  if (cell.size() < 2 || !cell.starts_with('"') || !cell.ends_with('"')) return std::string(cell);
  return replaceAll(cell.substr(1, cell.size() - 2), "\"\"", "\"");
}

class GpuFileReader {
 public:
  explicit GpuFileReader(std::string_view path) : path_(path) {}

  std::vector<GpuRow> read(std::string_view text) {
    takePrefix(text, kUtf8Bom);
    std::vector<GpuRow> rows;
    std::map<std::string, size_t> lines;
    for (; !text.empty(); ++line_) {
      std::string_view line = takeLine(text);
      if (contains(line, "\r"))
        throw fault("a carriage return ends this line; save the file with LF or CRLF line ends");
      if (takePrefix(line, kGpuVersionLine)) {
        if (trim(line) != "1")
          throw fault("this is version {}, and this kitools reads version 1", quote(line));
      } else if (!trim(line).empty() && !line.starts_with('#')) {
        cells_ = split(line, '\t');
        if (columns_.empty()) {
          readHeader();
          continue;
        }
        rows.push_back({readRow(), line_});
        const auto [first, isNew] = lines.try_emplace(lowercase(rows.back().gpu.name), line_);
        if (!isNew) throw fault("{} is in line {} too", quote(rows.back().gpu.name), first->second);
      }
    }
    if (columns_.empty()) throw Error("{}:1: there is no line that names the columns", path_);
    return rows;
  }

 private:
  template <typename... Args>
  Error fault(fmt::format_string<Args...> format, Args&&... args) const {
    return Error("{}:{}: {}", path_, line_, fmt::format(format, std::forward<Args>(args)...));
  }

  void readHeader() {
    if (cells_.size() == 1) throw fault("the first line must name the columns, with tabs between them");
    width_ = cells_.size();
    for (size_t index = 0; index < width_; ++index) {
      const std::string name = lowercase(unquoted(cells_[index]));
      const auto* column = std::ranges::find(kGpuColumns, name, lowercase);
      if (column != kGpuColumns.end()) {
        if (!columns_.try_emplace(*column, index).second)
          throw fault("the column {} is there twice", *column);
      } else if (const std::string guess = didYouMean(name, kGpuColumns); !name.empty() && !guess.empty()) {
        throw fault("there is no column {}; {}", quote(cells_[index]), guess);
      }
    }
    for (const char* needed : {"vendor", "architecture", "GB_per_s", "cache_MiB", "tflops_16bit"}) {
      if (!columns_.contains(needed)) throw fault("the column {} is missing", needed);
    }
    if (!columns_.contains("name") && !columns_.contains("product"))
      throw fault("the column name is missing");
  }

  std::string cell(std::string_view column) const {
    const auto found = columns_.find(column);
    const std::string text = found == columns_.end() ? "" : unquoted(cells_[found->second]);
    return text == "-" ? "" : text;
  }

  std::string token(std::string_view column) const {
    std::string text = lowercase(cell(column));
    const auto fits = [](char c) { return isLower(c) || isDigit(c) || c == '_'; };
    if (text.empty() || !isLower(text.front()) || !std::ranges::all_of(text, fits))
      throw fault("{} is {}, and must be one word, such as nvidia or sm_90", column, quote(text));
    return text;
  }

  /// `fallback` stands for an empty cell, and is also the least result.
  double number(std::string_view column, double unit, double fallback = 0) const {
    const std::string text = cell(column);
    if (text.empty() && fallback > 0) return fallback;
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !(value > 0) ||
        !std::isfinite(value * unit))
      throw fault("{} is {}, and must be a number over 0", column, quote(text));
    return std::max(value * unit, fallback);
  }

  Gpu readRow() const {
    if (cells_.size() != width_) {
      throw fault("this row has {}, and the first line names {}; cells have tabs between them",
                  counted(cells_.size(), "cell"), width_);
    }
    Gpu gpu{cell("name"), token("vendor"), chipOf(token("architecture")), cell("product"),
            cell("formFactor")};
    if (gpu.name.empty()) gpu.name = trim(gpu.product + " " + gpu.formFactor);
    if (gpu.product.empty()) gpu.product = gpu.name;
    if (gpu.name.empty()) throw fault("this row has no name");
    gpu.spellings = {GpuName(gpu.name), GpuName(gpu.product, gpu.formFactor)};
    const std::string others = cell("otherNames");
    for (const std::string_view other : split(others, ';')) {
      if (!trim(other).empty()) gpu.spellings.emplace_back(other);
    }
    if (std::ranges::count(gpu.spellings, "", &GpuName::model) > 0)
      throw fault("each name must hold a model, such as H100");
    gpu.peaks = {number("GB_per_s", 1e9), number("cache_MiB", 0x1p20), number("tflops_16bit", 1e12)};
    gpu.peaks.peak8 = number("tflops_8bit", 1e12, gpu.peaks.peak16);
    gpu.peaks.peak4 = number("tflops_4bit", 1e12, gpu.peaks.peak8);
    return gpu;
  }

  std::string_view path_;
  size_t line_ = 1;
  size_t width_ = 0;
  std::map<std::string_view, size_t> columns_;
  std::vector<std::string_view> cells_;
};

}  // namespace

std::vector<GpuRow> readGpuFile(std::string_view path, std::string_view text) {
  return GpuFileReader(path).read(text);
}

}  // namespace ki
