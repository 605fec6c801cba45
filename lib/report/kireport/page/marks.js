// A run's name, with all that speaks for or against it. Every row and every plot shows a run so.
import { badge, element, link } from "./dom.js";

export const standings = {
  unverified: "no trusted runner has confirmed or refuted it",
  reproduced: "one trusted runner measured it again, and its figure held",
  replicated: "several trusted runners measured it again, and its figure held",
  disputed: "trusted runners measured it again, and they disagree",
  refuted: "a trusted runner measured it again, and its figure or its code did not hold",
};

export const standingLegend =
  "A standing is what trusted runners found on measuring a run again: nothing yet (unverified), that it holds (reproduced, or replicated by several), that it does not (refuted), or both (disputed).";

export const cohortLegend =
  "A cohort is the runs that state the same workload, timing method, hardware and software, and only they are ranked together.";

/** "error", "warning", or nothing for a run with no mark against it. */
export function toneOf(run) {
  if (run.fault || /refuted|not-reproduced/.test(run.standing)) return "error";
  if (run.causes.some((cause) => cause.severity === "error")) return "error";
  return run.causes.length > 0 || run.standing === "disputed" ? "warning" : "";
}

export function standingBadge(run) {
  const made = badge(run.isTimeOnly ? `${run.standing} (time only)` : run.standing, run.standing);
  made.title = standings[run.standing] ?? "";
  return made;
}

/** The run's failure or retraction, and a badge for each rule that has a finding on it. */
export function marks(run) {
  const byRule = new Map(run.causes.map((cause) => [cause.rule, cause]));
  const findings = [...byRule.values()].map(({ rule, severity, summary }) =>
    element("span", { class: `badge ${severity}`, title: summary }, rule),
  );
  return [run.fault && badge(run.fault, "error"), ...findings].filter(Boolean).flatMap((one) => [" ", one]);
}

export const marked = (run, isLink = true) => [
  run.digest && isLink ? link(`run/${run.digest}`, run.name) : run.name,
  ...marks(run),
];
