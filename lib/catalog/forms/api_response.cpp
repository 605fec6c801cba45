#include "catalog/forms/claims.h"
#include "catalog/forms/forms.h"

namespace ki {

void readApiResponse(Intake& intake) {
  intake.setForm(Form::apiResponse);
  const Node root = intake.root();
  const Run* run = readBundle(intake, root["manifest"], "/manifest");
  refuseUnread(intake, root["manifest"]);
  if (run == nullptr) return;

  Claims ofRun(intake, "/run", *run);
  ofRun.digest("digest", run->digest);
  ofRun.text("status", run->status);
  ofRun.instant("observedAt", root["manifest"]["run"]["spec"]["observedAt"]);
  Claims(intake, "/workload", *run).digest("digest", run->references[Run::kWorkload].digest);
  Claims(intake, "/cohort", *run).key("comparisonKey", KeyClaim::Key::comparison);
  if (const auto primary = run->primary()) {
    Claims ofPrimary(intake, "/primary", *run);
    ofPrimary.number("value", primary->value);
    ofPrimary.text("unit", primary->unit);
    Claims ofInterval(intake, "/primary/uncertainty", *run);
    ofInterval.number("low", run->timing ? run->timing->low : Figure());
    ofInterval.number("high", run->timing ? run->timing->high : Figure());
  }

  const Node lifecycle = root["lifecycle"];
  const char* withdrawn = lifecycle["retracted"].isObject()        ? "retracted"
                          : lifecycle["supersededById"].isString() ? "superseded"
                                                                   : nullptr;
  intake.out().listings.push_back({run->digest,
                                   intake.pool().store(root["run"]["id"].text()),
                                   {},
                                   withdrawn,
                                   intake.document().file,
                                   intake.document().part});
}

}  // namespace ki
