#include "survey/trust.h"

#include <algorithm>

#include "base/wording.h"
#include "rules/registry.h"

namespace ki {
namespace {

bool hasPassed(const AnyRun& run) {
  return run.status == (run.kind == Kind::run ? "passed" : "valid");
}

Trust distrustFor(std::string_view why) {
  return {Trust::Level::none, fmt::format("Do not rely on this run: {}.", why)};
}

std::string describeRule(const Finding& finding) {
  return fmt::format("{} ({})", finding.rule, requireRule(finding.rule).summary);
}

}  // namespace

Trust trustIn(const SurveyedRun& one) {
  const AnyRun& run = *one.run;
  if (run.withdrawn != nullptr) return distrustFor(fmt::format("it is {}", run.withdrawn));
  if (!hasPassed(run)) return distrustFor(fmt::format("its status is {}", run.status));
  if (run.standing == Standing::refuted)
    return distrustFor("a trusted runner measured it again, and it did not hold");
  if (run.repeatsRefuted) return distrustFor("it claims again what a trusted runner has refuted");
  const auto grave = std::ranges::find_if(one.findings, [](const Finding* finding) {
    return finding->severity == Severity::error ||
           traitsOf(*finding).verifies == RuleTraits::Verifies::bounds;
  });
  if (grave != one.findings.end()) return distrustFor("it fails the check " + describeRule(**grave));
  if (run.standing == Standing::disputed)
    return {Trust::Level::doubtful, "Doubt this run: the trusted runners who measured it again disagree."};
  const std::string warning =
      one.findings.empty() ? "" : " Mind the warning " + describeRule(*one.findings.front()) + ".";
  if (run.standing == Standing::unverified) {
    return {warning.empty() ? Trust::Level::unchecked : Trust::Level::doubtful,
            "Take this run as its author's word: no check finds an error, but no trusted runner has "
            "confirmed it." +
                warning};
  }
  if (run.isTimeOnly) {
    return {Trust::Level::doubtful,
            "You can rely on this run's time, which a trusted runner confirmed, but not on its outputs." +
                warning};
  }
  return {warning.empty() ? Trust::Level::sound : Trust::Level::doubtful,
          "You can rely on this run: a trusted runner confirmed its time and its outputs." + warning};
}

std::string faultOf(const AnyRun& run) {
  if (run.withdrawn != nullptr) return run.withdrawn;
  return hasPassed(run) ? "" : fmt::format("not passed: {}", run.status);
}

}  // namespace ki
