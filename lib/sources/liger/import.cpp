#include "sources/liger/import.h"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "authoring/parts.h"
#include "base/number.h"
#include "base/strings.h"
#include "base/wording.h"
#include "document/csv.h"
#include "document/json.h"
#include "model/latency.h"
#include "model/slug.h"
#include "schema/instant.h"
#include "sources/collector.h"
#include "sources/liger/kernels.h"

namespace ki::liger {
namespace {

/// Whose code a row's provider is. `providers` are separated by spaces.
struct Publisher {
  std::string_view providers;
  std::string_view slug;
  std::string_view name;
  std::string_view repository;
  std::string_view licence;
};

constexpr std::array<Publisher, 5> kPublishers = {{
    {"liger liger_fused_add_rms_norm liger_rms_norm liger_in_place liger_tiled", "liger-kernel",
     "Liger-Kernel", "linkedin/Liger-Kernel", "BSD-2-Clause"},
    {"huggingface", "transformers", "Hugging Face Transformers", "huggingface/transformers", "Apache-2.0"},
    {"deepspeed_tiled", "deepspeed", "DeepSpeed", "deepspeedai/DeepSpeed", "Apache-2.0"},
    {"torch torch_compile", "pytorch", "PyTorch", "pytorch/pytorch", "BSD-3-Clause"},
    {"megatron megatron-fused megatron-unfused", "megatron-lm", "NVIDIA Megatron-LM", "NVIDIA/Megatron-LM",
     "BSD-3-Clause"},
}};

/// The registry takes only these cards. The built-in table spells them as it does.
constexpr std::array<std::string_view, 6> kCards = {"NVIDIA H100 80GB HBM3",   "NVIDIA H100 PCIe",
                                                    "NVIDIA A100-SXM4-80GB",   "NVIDIA B200",
                                                    "NVIDIA GeForce RTX 3090", "NVIDIA GeForce RTX 4090"};

/// Separated by spaces.
constexpr std::string_view kColumns =
    "kernel_name kernel_provider kernel_operation_mode metric_name x_name x_value y_value_50 y_value_20 "
    "y_value_80 extra_benchmark_config_str gpu_name timestamp";

/// What a `kernel_operation_mode` times, in the registry's words.
const std::map<std::string_view, std::string_view> kPasses = {
    {"forward", "the module forward pass"},
    {"full", "the forward pass plus the backward pass"},
    {"backward", "the backward pass of the module output given a random upstream gradient"}};

ManifestRef protocolManifest(std::string_view pass) {
  return seal(draft::Protocol{
      .metadata = {fmt::format("liger-bench-do-bench-{}", pass)},
      .harness = "Liger-Kernel benchmark scripts",
      .repository = "https://github.com/linkedin/Liger-Kernel",
      .timer = "cuda_events",
      .statistic = "median",
      .family = "liger_kernel_bench",
      .notes = fmt::format(
          "Timed: {}, via triton.testing.do_bench with quantiles 0.5/0.2/0.8 (median with p20/p80 spread). "
          "The upstream CSV records no CUDA, driver, or torch version; the Liger release rides each run's "
          "labels. Comparable only within one kernel, workload, timed pass, and GPU.",
          kPasses.at(pass))});
}

ManifestRef implementationManifest(const Kernel& kernel, const Publisher& publisher,
                                   std::string_view provider) {
  const bool isLiger = &publisher == kPublishers.data();
  return seal(draft::Implementation{
      .metadata = draft::titled({kernel.slug(), provider}, fmt::format("{}, {}", kernel.slug(), provider)),
      .operation = kernel.operation()->digest,
      .callable = {isLiger ? "triton" : "python"},
      .pipPackage = isLiger ? "liger-kernel" : "",
      .declaredLicence = publisher.licence,
      .concludedLicence = isLiger ? publisher.licence : ""});
}

ManifestRef environmentManifest(std::string_view card) {
  return seal(draft::Environment{draft::titled({"liger", card}, card),
                                 hardwareOf(*GpuTable::builtIn()->named(card))});
}

class CsvImporter {
 public:
  explicit CsvImporter(const CsvText& table) : table_(table) {}

  OrObstacle<Import> run(const std::string& path) {
    const OrObstacle<> read = table_.forEachRow([&](const CsvRow& row) {
      row_ = &row;
      if (width_ == 0) return readHeader();
      if (const auto imported = importRow(); !imported) collector_.skipLine(path, row.line, imported.error());
      return OrObstacle<>();
    });
    if (!read) return tl::unexpected(read.error());
    if (width_ == 0) return obstacle("it is empty");
    return std::move(collector_.import);
  }

 private:
  OrObstacle<> readHeader() {
    for (const std::string& name : row_->cells) {
      if (!columns_.emplace(name, width_++).second && !name.empty())
        return obstacle("it has two columns named {}", quote(name));
    }
    std::vector<std::string> missing;
    for (const std::string_view name : split(kColumns, ' ')) {
      if (!columns_.contains(name)) missing.emplace_back(name);
    }
    if (missing.empty()) return {};
    return obstacle("its first row does not name {}, as Liger-Kernel's CSV does", listOf(missing));
  }

  std::string_view cell(std::string_view column) const {
    const auto found = columns_.find(column);
    return found == columns_.end() ? std::string_view() : row_->cells[found->second];
  }

  /// A spreadsheet that separates by semicolons may write decimal commas.
  Figure number(std::string_view column) const {
    return readNumber(table_.separator == ';' ? replaceAll(cell(column), ",", ".") : cell(column));
  }

  tl::unexpected<std::string> badCell(std::string_view column, std::string_view words) const {
    return obstacle("its {} {} {}", column, quote(cell(column)), words);
  }

  const OrObstacle<Case>& caseOf(const Kernel& kernel, int64_t x) {
    const std::string_view config = cell("extra_benchmark_config_str");
    const auto [known, isNew] =
        cases_.try_emplace({&kernel, x, std::string(config)}, obstacle("its configuration is not JSON"));
    if (Tree tree; isNew && !parseJson(config, tree)) known->second = kernel.bind(x, tree.root());
    return known->second;
  }

  OrObstacle<> importRow() {
    constexpr std::string_view kUnknown = "is not in the registry's table";
    if (row_->cells.size() != width_)
      return obstacle("it has {}, and the header has {}", counted(row_->cells.size(), "cell"), width_);
    if (cell("metric_name") != "speed") return badCell("metric_name", "is not speed");
    const std::string_view pass = cell("kernel_operation_mode");
    if (!kPasses.contains(pass)) return badCell("kernel_operation_mode", "is not forward, backward or full");
    const Kernel* kernel = Kernel::find(cell("kernel_name"), cell("x_name"));
    if (kernel == nullptr)
      return badCell("kernel_name", fmt::format("with the x_name {} {}", quote(cell("x_name")), kUnknown));
    const std::string_view provider = cell("kernel_provider");
    const auto* publisher = std::ranges::find_if(kPublishers, [&](const Publisher& one) {
      return std::ranges::count(split(one.providers, ' '), provider) > 0;
    });
    if (publisher == kPublishers.end()) return badCell("kernel_provider", kUnknown);
    const std::string_view card = cell("gpu_name");
    if (std::ranges::count(kCards, card) == 0) return badCell("gpu_name", kUnknown);
    const double x = number("x_value").orElse(0);
    if (x < 1 || !isSafeInteger(x)) return badCell("x_value", "is not a positive integer");
    const auto& bound = caseOf(*kernel, static_cast<int64_t>(x));
    if (!bound) return tl::unexpected(bound.error());
    if (number("y_value_50").orElse(0) <= 0) return badCell("y_value_50", "is not a positive number");
    const std::optional<ToolTime> time = ToolTime::parse(cell("timestamp"));
    if (!time || cell("timestamp").size() < 19)
      return badCell("timestamp", "is not like 2024-09-03 15:31:39");

    const std::string id =
        fmt::format("{}/{}/{}/{}/{}/{}", cell("kernel_name"), pass, provider, slugOf(lowercase(card)),
                    bound->key, slugOf(lowercase(cell("timestamp"))));
    if (!ids_.insert(id).second)
      return obstacle("an earlier row has the same kernel, provider, GPU, case and time");
    RunManifests parts{
        kernel->operation(), bound->workload,
        once({kernel, provider}, [&] { return implementationManifest(*kernel, *publisher, provider); }),
        once({&kPasses, pass}, [&] { return protocolManifest(pass); }),
        once({&kCards, card}, [&] { return environmentManifest(card); })};
    parts.run = runManifest(parts, id, time->instant);
    if (auto valid = parts.checkValid(); !valid) return valid;
    collector_.add(parts, once({publisher, ""}, [&] {
                     return libraryProject(publisher->slug, publisher->name, publisher->repository);
                   }));
    return {};
  }

  ManifestRef runManifest(const RunManifests& parts, const std::string& id, std::string_view instant) const {
    std::vector<std::string_view> name = split(id, '/');
    name.insert(name.begin(), "liger");
    const std::string benchmark = fmt::format("{}/{}", name[1], name[2]);
    const Figure median = number("y_value_50");
    const Figure low = number("y_value_20");
    const Figure high = number("y_value_80");
    draft::Run made{.metadata = draft::titled(name, fmt::format("{}, {}", benchmark, name[3]),
                                              {{"liger_version", cell("liger_version")}}),
                    .parts = parts,
                    .timing = draft::Timing{.statistic = "median", .median = toNanoseconds(*median)},
                    .sourceNative =
                        draft::SourceNative{
                            kSourceName, benchmark, id, {{"ms_50", median}, {"ms_20", low}, {"ms_80", high}}},
                    .observedAt = instant};
    if (low && high) made.measurements = {{"p20", toNanoseconds(*low)}, {"p80", toNanoseconds(*high)}};
    return seal(made);
  }

  /// A manifest that many rows share, made for the first.
  template <typename Make>
  ManifestRef once(std::pair<const void*, std::string_view> key, const Make& make) {
    ManifestRef& made = shared_[{key.first, std::string(key.second)}];
    if (!made) made = make();
    return made;
  }

  const CsvText& table_;
  std::map<std::string, size_t, std::less<>> columns_;
  size_t width_ = 0;
  const CsvRow* row_ = nullptr;
  std::map<std::tuple<const Kernel*, int64_t, std::string>, OrObstacle<Case>> cases_;
  std::map<std::pair<const void*, std::string>, ManifestRef> shared_;
  std::unordered_set<std::string> ids_;
  Collector collector_;
};

}  // namespace

Import importCsv(std::string_view text, const std::string& path) {
  auto import =
      CsvText::open(text).and_then([&](const CsvText& table) { return CsvImporter(table).run(path); });
  return import ? std::move(*import) : Import{.skips = {{{path, "", import.error()}, 0}}};
}

}  // namespace ki::liger
