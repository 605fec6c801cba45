#include "sources/liger/import.h"

#include <algorithm>
#include <array>

#include "authoring/parts.h"
#include "authoring/run_fields.h"
#include "base/embedded.h"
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

constexpr std::array<std::string_view, 12> kColumns = {"kernel_name",
                                                       "kernel_provider",
                                                       "kernel_operation_mode",
                                                       "metric_name",
                                                       "x_name",
                                                       "x_value",
                                                       "y_value_50",
                                                       "y_value_20",
                                                       "y_value_80",
                                                       "extra_benchmark_config_str",
                                                       "gpu_name",
                                                       "timestamp"};

ManifestRef implementationManifest(const Kernel& kernel, const Publisher& publisher,
                                   std::string_view provider) {
  const bool isLiger = &publisher == kPublishers.data();
  JsonWriter json =
      beginImplementation({kernel.slug(), provider}, fmt::format("{}, {}", kernel.slug(), provider),
                          kernel.operation()->digest, {isLiger ? "triton" : "python"});
  if (isLiger)
    json.key("buildVariants").raw(R"([{"name":"pip","install":{"kind":"pip","package":"liger-kernel"}}])");
  json.key("licensing").beginObject().key("declared").string(publisher.licence);
  json.optional("concluded", isLiger ? publisher.licence : "");
  return sealManifest(json.finish());
}

class CsvImporter {
 public:
  CsvImporter(CsvTable table, const std::string& path) : table_(std::move(table)), path_(path) {}

  Import run() {
    if (const std::string fault = table_.fault.empty() ? readHeader() : table_.fault; !fault.empty()) {
      collector_.skip({path_, "", fault}, 0);
      return std::move(collector_.import);
    }
    for (const CsvRow& row : std::span(table_.rows).subspan(1)) {
      row_ = &row;
      if (const std::string fault = importRow(); !fault.empty()) collector_.skipLine(path_, row.line, fault);
    }
    return std::move(collector_.import);
  }

 private:
  std::string readHeader() {
    if (table_.rows.empty()) return "it is empty";
    for (const std::string& name : table_.rows[0].cells) {
      if (!columns_.emplace(name, width_++).second && !name.empty())
        return "it has two columns named " + quote(name);
    }
    std::vector<std::string> missing;
    for (const std::string_view name : kColumns) {
      if (!columns_.contains(name)) missing.emplace_back(name);
    }
    return missing.empty()
               ? ""
               : "its first row does not name " + listOf(missing) + ", as Liger-Kernel's CSV does";
  }

  std::string_view cell(std::string_view column) const {
    const auto found = columns_.find(column);
    return found == columns_.end() ? std::string_view() : row_->cells[found->second];
  }

  /// A spreadsheet that separates by semicolons may write decimal commas.
  Figure number(std::string_view column) const {
    return readNumber(table_.separator == ';' ? replaceAll(cell(column), ",", ".") : cell(column));
  }

  std::string complaint(std::string_view column, std::string_view words) const {
    return fmt::format("its {} {} {}", column, quote(cell(column)), words);
  }

  const std::variant<Case, std::string>& caseOf(const Kernel& kernel, int64_t x) {
    const std::string_view config = cell("extra_benchmark_config_str");
    const auto [known, isNew] = cases_.try_emplace({&kernel, x, config}, "its configuration is not JSON");
    if (Tree tree; isNew && !parseJson(config, tree)) known->second = kernel.bind(x, tree.root());
    return known->second;
  }

  /// Says why the row gives no run, if it gives none.
  std::string importRow() {
    constexpr std::string_view kUnknown = "is not in the registry's table";
    if (row_->cells.size() != width_)
      return fmt::format("it has {}, and the header has {}", counted(row_->cells.size(), "cell"), width_);
    if (cell("metric_name") != "speed") return complaint("metric_name", "is not speed");
    const Node protocol = protocols_[cell("kernel_operation_mode")];
    if (!protocol) return complaint("kernel_operation_mode", "is not forward, backward or full");
    const Kernel* kernel = Kernel::find(cell("kernel_name"), cell("x_name"));
    if (kernel == nullptr)
      return complaint("kernel_name", fmt::format("with the x_name {} {}", quote(cell("x_name")), kUnknown));
    const std::string_view provider = cell("kernel_provider");
    const auto* publisher = std::ranges::find_if(kPublishers, [&](const Publisher& one) {
      return std::ranges::count(split(one.providers, ' '), provider) > 0;
    });
    if (publisher == kPublishers.end()) return complaint("kernel_provider", kUnknown);
    const std::string_view card = cell("gpu_name");
    if (std::ranges::count(kCards, card) == 0) return complaint("gpu_name", kUnknown);
    const double x = number("x_value").orElse(0);
    if (x < 1 || !isSafeInteger(x)) return complaint("x_value", "is not a positive integer");
    const auto& bound = caseOf(*kernel, static_cast<int64_t>(x));
    if (const auto* fault = std::get_if<std::string>(&bound)) return *fault;
    if (number("y_value_50").orElse(0) <= 0) return complaint("y_value_50", "is not a positive number");
    const std::optional<ToolTime> time = ToolTime::parse(cell("timestamp"));
    if (!time || cell("timestamp").size() < 19)
      return complaint("timestamp", "is not like 2024-09-03 15:31:39");

    const std::string id =
        fmt::format("{}/{}/{}/{}/{}/{}", cell("kernel_name"), cell("kernel_operation_mode"), provider,
                    slugOf(lowercase(card)), std::get<Case>(bound).key, slugOf(lowercase(cell("timestamp"))));
    if (!ids_.insert(id).second) return "an earlier row has the same kernel, provider, GPU, case and time";
    RunManifests parts{
        kernel->operation(), std::get<Case>(bound).workload,
        once({kernel, provider}, [&] { return implementationManifest(*kernel, *publisher, provider); }),
        once({&protocol.json(), ""}, [&] { return sealManifest(protocol); }), once({nullptr, card}, [&] {
          return environmentOf(*GpuTable::builtIn()->named(card), {"liger", card}, card);
        })};
    parts.run = runManifest(parts, id, time->instant);
    if (std::string fault = faultOf(parts); !fault.empty()) return fault;
    collector_.add(parts, once({publisher, ""}, [&] {
                     return libraryProject(publisher->slug, publisher->name, publisher->repository);
                   }));
    return "";
  }

  ManifestRef runManifest(const RunManifests& parts, const std::string& id, std::string_view instant) const {
    std::vector<std::string_view> name = split(id, '/');
    name.insert(name.begin(), "liger");
    const std::string benchmark = fmt::format("{}/{}", name[1], name[2]);
    JsonWriter json = beginManifest(Kind::run, name, fmt::format("{}, {}", benchmark, name[3]),
                                    {{"liger_version", cell("liger_version")}});
    writeDigests(json, parts);
    Latencies figures;
    figures.median = toNanoseconds(*number("y_value_50"));
    writeLatencies(json.key("status").string("passed"), "median", figures);
    const Figure low = number("y_value_20");
    const Figure high = number("y_value_80");
    if (low && high) {
      writeMeasurement(json.key("measurements").beginArray(), "latency", "ns", "p20", toNanoseconds(*low));
      writeMeasurement(json, "latency", "ns", "p80", toNanoseconds(*high));
      json.end();
    }
    json.key("sourceNative")
        .beginObject()
        .key("source")
        .string(kSourceName)
        .key("benchmark")
        .string(benchmark);
    json.key("externalId").string(id).key("metrics").beginObject().key("ms_50").number(number("y_value_50"));
    json.optional("ms_20", low).optional("ms_80", high).end().end().key("observedAt").string(instant);
    return sealManifest(json.finish());
  }

  /// A manifest that many rows share, made for the first.
  template <typename Make>
  ManifestRef once(std::pair<const void*, std::string_view> key, const Make& make) {
    ManifestRef& made = shared_[key];
    if (!made) made = make();
    return made;
  }

  CsvTable table_;
  const std::string& path_;
  Tree tree_;
  Node protocols_ = parseTrustedJson(embeddedFile("lib/sources/liger/protocols.json"), tree_);
  std::map<std::string_view, size_t> columns_;
  size_t width_ = 0;
  const CsvRow* row_ = nullptr;
  std::map<std::tuple<const Kernel*, int64_t, std::string_view>, std::variant<Case, std::string>> cases_;
  std::map<std::pair<const void*, std::string_view>, ManifestRef> shared_;
  std::unordered_set<std::string> ids_;
  Collector collector_;
};

}  // namespace

Import importCsv(std::string_view text, const std::string& path) {
  return CsvImporter(readCsv(text), path).run();
}

}  // namespace ki::liger
