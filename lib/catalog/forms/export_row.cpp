#include <algorithm>

#include "catalog/forms/claims.h"
#include "catalog/forms/forms.h"
#include "model/serving_records.h"
#include "schema/violation.h"

namespace ki {
namespace {

/// A table of the registry's export that holds manifests.
struct Table {
  std::string_view name;
  KindSet kinds;
  std::string_view digestColumn;
};

constexpr auto kTables = std::to_array<Table>({
    {"benchmark_runs", {Kind::run}, "runDigest"},
    {"workloads", kWorkloadKinds, "workloadDigest"},
    {"implementations", {Kind::implementation}, "implementationDigest"},
    {"operations", {Kind::operation}, "semanticDigest"},
    {"projects", {Kind::project}, ""},
    {"model_revisions", {Kind::model}, "modelDigest"},
    {"serving_stack_revisions", {Kind::servingStack}, "stackDigest"},
    {"serving_configurations", {Kind::servingConfiguration}, "configurationDigest"},
    {"serving_workloads", {Kind::servingWorkload}, "workloadDigest"},
    {"serving_runs", {Kind::servingRun}, "runDigest"},
});

/// A column that is a plain copy of a field of the row's manifest. Display names are not: the registry edits
/// them.
struct Copy {
  Kind kind;
  std::string_view column;
  std::string_view field;
};

constexpr auto kCopies = std::to_array<Copy>({
    {Kind::operation, "family", "/spec/family"},
    {Kind::implementation, "language", "/spec/callable/language"},
    {Kind::implementation, "targetArchitectures", "/spec/support/hardwareArchitectures"},
    {Kind::implementation, "licenseDeclared", "/spec/licensing/declared"},
    {Kind::implementation, "installKind", "/spec/buildVariants/0/install/kind"},
    {Kind::implementation, "installCommand", "/spec/buildVariants/0/install/command"},
    {Kind::model, "tokenizer", "/spec/tokenizer/name"},
    {Kind::model, "parameterCount", "/spec/parameterCount"},
    {Kind::model, "contextLength", "/spec/contextLength"},
    {Kind::model, "license", "/spec/license"},
    {Kind::servingStack, "version", "/spec/revision/version"},
    {Kind::servingConfiguration, "dtype", "/spec/dtype"},
    {Kind::servingConfiguration, "quantization", "/spec/quantization"},
    {Kind::servingConfiguration, "tensorParallel", "/spec/parallelism/tensor"},
    {Kind::servingWorkload, "streaming", "/spec/streaming"},
    {Kind::servingWorkload, "loadGeneration", "/spec/loadGeneration"},
    {Kind::servingRun, "qualityPolicy", "/spec/qualityPolicy"},
    {Kind::servingRun, "acceleratorVendor", "/spec/topology/acceleratorVendor"},
    {Kind::servingRun, "acceleratorModel", "/spec/topology/acceleratorModel"},
    {Kind::servingRun, "acceleratorCount", "/spec/topology/acceleratorsPerNode"},
    {Kind::servingRun, "nodeCount", "/spec/topology/nodeCount"},
});

void checkAnyRun(Intake& intake, Claims& claims, const AnyRun& run, Node spec) {
  claims.value("status", spec["status"]);
  claims.instant("observedAt", spec["observedAt"]);
  const Node row = intake.root()["row"];
  const char* withdrawn = row["retractedAt"].isString() ? "retracted"
                          : row["publishedAt"].isNull() ? "unpublished"
                                                        : nullptr;
  intake.out().listings.push_back({run.digest, intake.pool().store(row["id"].text()),
                                   intake.pool().store(row["supersedesId"].text()), withdrawn,
                                   intake.document().file, intake.document().part});
}

void checkRun(Intake& intake, Claims& claims, const Run& run, Node bundle) {
  checkAnyRun(intake, claims, run, bundle["run"]["spec"]);
  claims.digest("protocolKey", run.references[Run::kProtocol].digest);
  claims.digest("environmentKey", run.references[Run::kEnvironment].digest);
  claims.key("comparisonKey", KeyClaim::Key::comparison);
  claims.key("correctnessKey", KeyClaim::Key::correctness);

  const auto primary = run.primary();
  claims.text("primaryMetric", primary ? primary->metric : "none");
  claims.text("primaryUnit", primary ? std::optional(primary->unit) : std::nullopt);
  claims.text("primaryStatistic", primary ? std::optional(primary->statistic) : std::nullopt);
  claims.number("primaryValue", primary ? primary->value : Figure());
  claims.number("sampleCount", primary ? primary->samples : Figure());
  claims.number("uncertaintyLow", run.timing ? run.timing->low : Figure());
  claims.number("uncertaintyHigh", run.timing ? run.timing->high : Figure());
  claims.flag("sourceNative", !run.source.empty());

  // An environment that is invalid, or is not the run's, has been reported as such.
  if (intake.out().occurrences.back().record->digest != run.references[Run::kEnvironment].digest) return;
  const Node hardware = bundle["environment"]["spec"]["hardware"];
  claims.value("hardwareVendor", hardware["vendor"]);
  claims.value("hardwareModel", hardware["product"]);
  claims.value("hardwareArchitecture", hardware["architecture"]);
}

void checkColumns(Intake& intake, const Table& table, const Record& record, Node manifest) {
  Claims claims(intake, "/row", record);
  if (!table.digestColumn.empty()) claims.digest(table.digestColumn, record.digest);
  claims.text("schemaVersion", kApiVersion);
  for (const Copy& copy : kCopies) {
    // Where the manifest has no command, the registry derives one.
    if (copy.column == "installCommand" && !manifest.at(copy.field)) continue;
    if (copy.kind == record.kind) claims.value(copy.column, manifest.at(copy.field));
  }
  const Node spec = manifest["spec"];
  if (const auto* run = record.as<Run>()) checkRun(intake, claims, *run, manifest);
  if (record.kind == Kind::implementation) {
    const Node revision = spec["projectRevision"];
    claims.value("sourceRevision", revision["commit"] ? revision["commit"] : revision["version"]);
  }
  if (const auto* run = record.as<ServingRun>()) {
    checkAnyRun(intake, claims, *run, spec);
    claims.key("cohortKey", KeyClaim::Key::comparison);
    claims.text("metricSetKey", run->metricSetKey);
    claims.key("protocolKey", KeyClaim::Key::servingProtocol);
    if (const Node scenario = spec["sourceNative"]["scenario"]) claims.value("scenario", scenario);
    claims.number("totalAccelerators", *spec["topology"]["acceleratorsPerNode"].figure() *
                                           *spec["topology"]["nodeCount"].figure());
  }
}

}  // namespace

void readExportRow(Intake& intake) {
  intake.setForm(Form::exportRow);
  const std::string_view name = intake.root()["table"].text();
  const Node row = intake.root()["row"];
  const Node manifest = row["manifest"];
  const auto* table =
      std::find_if(kTables.begin(), kTables.end(), [&](const Table& known) { return known.name == name; });

  Node read = manifest;
  if (table != kTables.end()) {
    if (!manifest)
      return intake.report(missingField("/row", "manifest", fmt::format("each row of {} holds one", name)),
                           table->kinds);
    const Record* record = table->kinds.has(Kind::run)
                               ? readBundle(intake, manifest, "/row/manifest")
                               : intake.manifest(manifest, "/row/manifest", table->kinds);
    if (record != nullptr) checkColumns(intake, *table, *record, manifest);
  } else if (name == "record_events" && row["cause"].text() == "new_run") {
    read = {};
    SymbolPool& pool = intake.pool();
    intake.out().events.push_back({intake.origin("/row"), pool.store(row["runId"].text()),
                                   pool.store(row["previousRunId"].text()),
                                   pool.intern(row["comparisonKey"].text())});
  } else if (parseKind(manifest["kind"].text())) {
    intake.manifest(manifest, "/row/manifest");
  } else if (parseKind(manifest["run"]["kind"].text()) == Kind::run) {
    readBundle(intake, manifest, "/row/manifest");
  } else {
    read = {};
    intake.out().otherRows += intake.document().linted ? 1 : 0;
  }
  refuseUnread(intake, read);
}

}  // namespace ki
