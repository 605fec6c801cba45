#include "model/extract.h"

#include <algorithm>

#include "base/strings.h"
#include "identity/canonical.h"
#include "identity/keys.h"
#include "model/serving_records.h"
#include "model/vocabulary.h"
#include "schema/instant.h"

namespace ki {
namespace {

template <typename Source, typename Convert>
auto convertAll(std::span<const Source> sources, const Convert& convert) {
  std::vector<decltype(convert(sources.front()))> converted;
  converted.reserve(sources.size());
  for (const Source& source : sources) converted.push_back(convert(source));
  return converted;
}

int64_t wholeNumber(Node node) {
  return node.json().GetInt64();
}

class Extractor {
 public:
  Extractor(Node manifest, SymbolPool& pool)
      : metadata_(manifest["metadata"]), spec_(manifest["spec"]), pool_(pool) {}

  template <typename T>
  std::unique_ptr<Record> make() {
    auto record = std::make_unique<T>();
    if constexpr (std::is_base_of_v<Described, T>) record->spec = pool_.store(canonical(spec_));
    if constexpr (!std::is_same_v<Record, T>) fill(*record);
    return record;
  }

 private:
  Symbol word(Node node) { return pool_.intern(node.text()); }
  std::vector<Symbol> words(Node list) {
    return convertAll(list.items(), [&](Node item) { return word(item); });
  }

  std::vector<Operation::Argument> arguments(Node list) {
    return convertAll(list.items(), [&](Node argument) {
      const Node tensor = argument["tensor"];
      return Operation::Argument{word(argument["name"]),
                                 word((tensor ? tensor : argument["scalar"])["dtype"]),
                                 convertAll(tensor["shape"].items(), [&](Node size) {
                                   return Operation::Dimension{word(size), size.figure()};
                                 })};
    });
  }

  Workload::Case workloadCase(Node node) {
    return {word(node["externalId"]), convertAll(node["axes"].fields(), [&](Field axis) {
              return Workload::Binding{pool_.intern(axis.key), wholeNumber(axis.value)};
            })};
  }

  void fill(Operation& operation) {
    operation.family = word(spec_["family"]);
    operation.referenceUri = word(spec_["reference"]["artifact"]["uri"]);
    operation.referenceDigest = word(spec_["reference"]["artifact"]["digest"]);
    operation.axes = convertAll(spec_["axes"].fields(), [&](Field field) {
      const Node axis = field.value;
      return Operation::Axis{pool_.intern(field.key), word(axis["role"]),       word(axis["expression"]),
                             axis["value"].figure(),  axis["minimum"].figure(), axis["maximum"].figure()};
    });
    std::sort(operation.axes.begin(), operation.axes.end(),
              [](const auto& a, const auto& b) { return a.name.view() < b.name.view(); });
    operation.inputs = arguments(spec_["inputs"]);
    operation.outputs = arguments(spec_["outputs"]);
  }

  void fill(Workload& workload) {
    workload.cases = convertAll(spec_["cases"].items(), [&](Node node) { return workloadCase(node); });
    if (workload.cases.empty()) workload.cases.push_back(workloadCase(spec_));
    workload.tensors = convertAll(spec_["tensors"].fields(), [&](Field tensor) {
      return Workload::Tensor{pool_.intern(tensor.key), word(tensor.value["dtype"]),
                              convertAll(tensor.value["shape"].items(), wholeNumber)};
    });
    const Node correctness = spec_["correctness"];
    workload.correctnessKey = correctnessKey(correctness);
    workload.comparator = word(correctness["comparator"]);
    workload.maxAbsoluteError = correctness["maxAbsoluteError"].figure();
    workload.maxRelativeError = correctness["maxRelativeError"].figure();
    workload.requiredMatchedRatio = correctness["requiredMatchedRatio"].figure();
    workload.aggregationMetric = word(spec_["aggregation"]["metric"]);
    workload.aggregationStatistic = word(spec_["aggregation"]["statistic"]);
  }

  void fill(Implementation& implementation) {
    implementation.architectures = pool_.store(words(spec_["support"]["hardwareArchitectures"]));
    implementation.dtypes = pool_.store(words(spec_["support"]["dtypes"]));
    const Node revision = spec_["projectRevision"];
    implementation.commit = word(revision["commit"]);
    implementation.code = Digest::parse(spec_["source"]["contentDigest"].text());
    implementation.fileName = word(spec_["source"]["fileName"]);
    implementation.tree = word(revision["treeDigest"]);
    const Node callable = spec_["callable"];
    implementation.interface = word(callable["interface"]);
    if (implementation.code) {
      const Node builds = spec_["buildVariants"];
      implementation.variant = pool_.intern(
          fmt::format("{} {}", callable["symbol"].text(), builds.items().empty() ? "" : canonical(builds)));
    }
    implementation.hasSource = spec_["source"] || revision["commit"];
    implementation.pinsCode = implementation.hasSource || revision["treeDigest"] || revision["version"];
  }

  void fill(Protocol& protocol) {
    protocol.primaryStatistic = word(spec_["measurement"]["primaryStatistic"]);
    protocol.samples = spec_["measurement"]["samples"].figure();
    protocol.comparator = word(spec_["correctness"]["comparator"]);
    protocol.family = word(spec_["comparability"]["family"]);
  }

  void fill(Environment& environment) {
    const Node hardware = spec_["hardware"];
    environment.vendor = word(hardware["vendor"]);
    environment.product = word(hardware["product"]);
    environment.architecture = word(hardware["architecture"]);
    environment.formFactor = word(hardware["formFactor"]);
    environment.count = hardware["count"].figure();
  }

  void fillShared(AnyRun& run, Node native) {
    run.status = word(spec_["status"]);
    run.source = word(native["source"]);
    run.externalId = pool_.store(native["externalId"].text());
    run.observedAtText = word(spec_["observedAt"]);
    run.observedAt = parseInstant(run.observedAtText).value_or(0);
    run.measurements = pool_.store(convertAll(spec_["measurements"].items(), [&](Node node) {
      return Measurement{word(node["metric"]), word(node["statistic"]), word(node["unit"]),
                         *node["value"].figure(), node["sampleCount"].figure()};
    }));
  }

  void fill(Run& run) {
    const Node native = spec_["sourceNative"];
    fillShared(run, native);
    run.benchmark = word(native["benchmark"]);
    const Node labels = metadata_["labels"];
    for (const std::string_view label : kHostLabels) {
      if (labels && run.host.empty()) run.host = pool_.intern(trim(labels[label].text()));
    }
    const Node timing = spec_["timing"];
    run.hasRawSamples = timing["rawSamples"] || spec_["evidence"]["rawSamples"];
    if (timing) {
      const Node ns = timing["latencyNs"];
      const Node interval = ns["confidence95"];
      run.timing = Timing{word(timing["primaryStatistic"]),
                          timing["samples"].figure(),
                          ns["median"].figure(),
                          ns["mean"].figure(),
                          ns["p05"].figure(),
                          ns["p95"].figure(),
                          ns["minimum"].figure(),
                          ns["maximum"].figure(),
                          interval.item(0).figure(),
                          interval.item(1).figure(),
                          ns["mad"].figure()};
    }
    run.nativeMetrics = pool_.store(convertAll(native["metrics"].fields(), [&](Field metric) {
      return Run::NativeMetric{pool_.intern(metric.key), *metric.value.figure()};
    }));
    const Node correctness = spec_["correctness"];
    run.comparator = word(correctness["comparator"]);
    run.absoluteError = correctness["maximumAbsoluteError"].figure();
    run.relativeError = correctness["maximumRelativeError"].figure();
    run.matchedRatio = correctness["matchedRatio"].figure();
  }

  void fill(Model& model) {
    if (const Node name = spec_["tokenizer"]["name"]) model.tokenizer = word(name);
  }

  void fill(ServingWorkload& workload) {
    workload.streaming = spec_["streaming"].isTrue();
    workload.loadGeneration = word(spec_["loadGeneration"]);
  }

  void fill(ServingRun& run) {
    fillShared(run, spec_["sourceNative"]);
    run.harnessKey = pool_.intern(harnessKey(spec_));
    run.topologyKey = pool_.intern(topologyKey(spec_));
    run.metricSetKey = pool_.intern(metricSetKey(spec_));
    run.accelerator = word(spec_["topology"]["acceleratorModel"]);
    run.qualityPolicy = word(spec_["qualityPolicy"]);
  }

  void fill(Comparison& comparison) {
    comparison.runs = words(spec_["runs"]);
    if (spec_["fastest"]) comparison.fastest = word(spec_["fastest"]);
    comparison.speedup = spec_["speedup"].figure();
  }

  void fill(VerificationRecord& verification) {
    verification.verdict = word(spec_["verdict"]);
    verification.reason = word(spec_["reason"]);
    verification.audit = word(spec_["audit"]);
    verification.device = word(spec_["device"]["name"]);
    verification.driver = word(spec_["device"]["driver"]);
    verification.cudaVersion = word(spec_["cudaVersion"]);
    verification.frameworkVersion = word(spec_["frameworkVersion"]);
    verification.isolation = word(spec_["isolation"]);
    const std::string_view message = spec_["message"].text();
    verification.isExcusedMiss = message.starts_with("the rerun took ") &&
                                 !contains(message, ", but the card's clock stayed ") &&
                                 !contains(message, " W, and its default is ");
    verification.observedAt = parseInstant(spec_["observedAt"].text()).value_or(0);
    verification.observedAtText = word(spec_["observedAt"]);
    verification.reportedNs = *spec_["reportedNs"].figure();
    verification.measuredNs = spec_["measuredNs"].figure();
    verification.lowNs = spec_.at("/intervalNs/0").figure();
    verification.highNs = spec_.at("/intervalNs/1").figure();
    verification.tolerancePercent = *spec_["tolerancePercent"].figure();
  }

  Node metadata_;
  Node spec_;
  SymbolPool& pool_;
};

/// Calls `make` for the type that keeps manifests of a kind.
template <typename Make>
std::unique_ptr<Record> makeTyped(Kind kind, const Make& make) {
  if (kind == Kind::run) return make(std::type_identity<Run>());
  if (kind == Kind::operation) return make(std::type_identity<Operation>());
  if (kWorkloadKinds.has(kind)) return make(std::type_identity<Workload>());
  if (kind == Kind::implementation) return make(std::type_identity<Implementation>());
  if (kind == Kind::protocol) return make(std::type_identity<Protocol>());
  if (kind == Kind::environment) return make(std::type_identity<Environment>());
  if (kind == Kind::model) return make(std::type_identity<Model>());
  if (kind == Kind::servingWorkload) return make(std::type_identity<ServingWorkload>());
  if (kind == Kind::servingRun) return make(std::type_identity<ServingRun>());
  if (kind == Kind::comparison) return make(std::type_identity<Comparison>());
  if (kind == Kind::verification) return make(std::type_identity<VerificationRecord>());
  return make(std::type_identity<Record>());
}

}  // namespace

std::unique_ptr<Record> extractRecord(Kind kind, Node manifest, SymbolPool& pool) {
  std::unique_ptr<Record> record =
      makeTyped(kind, [&]<typename T>(std::type_identity<T>) { return Extractor(manifest, pool).make<T>(); });
  record->kind = kind;
  record->references = convertAll(slotsOf(kind), [&](const Slot& slot) {
    return Reference{Digest::parse(manifest.at(slot.pointer).text()).value_or(Digest{})};
  });
  return record;
}

std::unique_ptr<Record> copyOf(const Record& record) {
  return makeTyped(record.kind, [&]<typename T>(std::type_identity<T>) {
    return std::make_unique<T>(static_cast<const T&>(record));
  });
}

}  // namespace ki
