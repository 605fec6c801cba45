#include "catalog/forms/forms.h"
#include "schema/violation.h"

namespace ki {

const Run* readBundle(Intake& intake, Node bundle, const std::string& pointer) {
  static const std::vector<std::string_view> kFields = {"run", "protocol", "environment"};
  if (!checkFields(intake, bundle, pointer, kFields)) return nullptr;

  const auto readPart = [&](std::string_view key, Kind kind) -> std::optional<Occurrence> {
    if (!bundle[key]) {
      intake.report(missingField(pointer, key, fmt::format("a run bundle holds its {} here", nameOf(kind))),
                    {kind});
    } else if (intake.manifest(bundle[key], fmt::format("{}/{}", pointer, key), {kind}) != nullptr) {
      return intake.out().occurrences.back();
    }
    return {};
  };
  const auto run = readPart("run", Kind::run);
  const auto compare = [&](size_t slot, const std::optional<Occurrence>& bundled) {
    if (!run || !bundled || run->record->references[slot].digest == bundled->record->digest) return;
    intake.out().bundleMismatches.push_back(
        {run->origin, run->record->digest, slot, bundled->origin, bundled->record->digest});
  };
  compare(Run::kProtocol, readPart("protocol", Kind::protocol));
  compare(Run::kEnvironment, readPart("environment", Kind::environment));
  return run ? run->record->as<Run>() : nullptr;
}

}  // namespace ki
