// Values with their 95% intervals on one axis, and a board's record over time.
import { element } from "./dom.js";
import { marked, standingBadge, toneOf } from "./marks.js";

/** A few round values between two others. */
function roundTicks(low, high) {
  const least = (high - low) / 4;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= least);
  const first = Math.ceil(low / step);
  return [0, 1, 2, 3, 4].map((index) => (first + index) * step).filter((tick) => tick <= high);
}

function powerTicks(low, high) {
  const [first, last] = [Math.ceil(Math.log10(low)), Math.floor(Math.log10(high))];
  const stride = Math.ceil((last - first + 1) / 4);
  const powers = [0, 1, 2, 3].map((index) => 10 ** (first + index * stride)).filter((tick) => tick <= high);
  const thirds = [powers[0] * 0.3, ...powers.map((tick) => tick * 3)];
  return powers.length > 2 ? powers : [...powers, ...thirds.filter((tick) => tick >= low && tick <= high)];
}

function tickLabel(value, unit) {
  const rounded = (number) =>
    Number(number.toPrecision(4)).toLocaleString("en-US", { maximumFractionDigits: 9 });
  if (unit !== "ns") return rounded(value);
  const power = Math.max(0, Math.min(3, Math.floor(Math.log10(value) / 3)));
  return value === 0 ? "0" : `${rounded(value / 1000 ** power)} ${["ns", "µs", "ms", "s"][power]}`;
}

function scaleOf(entries) {
  const ends = entries.flatMap(({ value, low, high }) => [value, low ?? value, high ?? value]);
  const least = ends.reduce((a, b) => Math.min(a, b));
  const most = ends.reduce((a, b) => Math.max(a, b));
  // Times that are orders of magnitude apart would otherwise crowd at one end.
  const isLogarithmic = least > 0 && most > 20 * least;
  // The axis spans a fifth of the values at least, so that a small gap looks small.
  const margin = Math.max(0, (Math.abs(most) / 5 || 1) - (most - least)) / 2;
  const [low, high] = [least > 0 && most > 2 * least && !isLogarithmic ? 0 : least - margin, most + margin];
  const warp = isLogarithmic ? Math.log : (value) => value;
  return {
    isLogarithmic,
    percent: (value) => (100 * (warp(value) - warp(low))) / (warp(high) - warp(low)),
    ticks: (isLogarithmic ? powerTicks : roundTicks)(low, high),
  };
}

function placedAt(percent, kind, ...content) {
  const made = element("span", { class: kind }, ...content);
  made.style.left = `${percent}%`;
  return made;
}

/** Gives an axis, and a function that draws the row of one of the entries. `own` is the view's subject. */
export function intervalPlot(entries, own) {
  const { isLogarithmic, percent, ticks } = scaleOf(entries);
  const [{ unit, isRate }] = entries;
  const draw = (one) => {
    const bar = placedAt(percent(one.low ?? one.value), one.isDerived ? "bar derived" : "bar");
    bar.style.right = `${100 - percent(one.high ?? one.value)}%`;
    bar.hidden = one.low === null;
    const rules = ticks.map((tick) => placedAt(percent(tick), "rule"));
    const dot = placedAt(percent(one.value), `dot ${toneOf(one)}`);
    return element(
      "div",
      { class: one === own ? "plotted own" : "plotted" },
      element("span", { class: "rank" }, one.rank || ""),
      element("span", { class: "name" }, marked(one, one !== own), " ", standingBadge(one)),
      element("span", { class: "value" }, one.shown),
      element("span", { class: "track", "aria-hidden": "true" }, rules, bar, dot),
    );
  };
  const labels = ticks.map((tick) => placedAt(percent(tick), "tick", tickLabel(tick, unit)));
  const caption = [
    `${isRate ? "Higher" : "Lower"} is better${unit === "ns" ? "" : `, in ${unit}`}${isLogarithmic ? ", on a logarithmic axis" : ""}.`,
    "A dot is a value, and a bar its 95% interval, where that is known.",
    entries.some((one) => one.isDerived) && "A dashed bar is not the run's own: kireport worked it out.",
  ];
  return {
    draw,
    axis: element("div", { class: "plotted axis" }, element("span", { class: "track" }, labels)),
    caption: caption.filter(Boolean).join(" "),
  };
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.flat());
  return made;
}

/** The best time of a board after each rerun that changed it, up to its newest rerun. */
export function recordPlot({ steps, ranking, newestAt }) {
  const start = steps[0].at;
  const top = 1.15 * steps.reduce((most, step) => Math.max(most, step.value), 0);
  const x = (at) => `${newestAt > start ? 3 + (94 * (at - start)) / (newestAt - start) : 3}%`;
  const y = (value) => `${100 - (100 * value) / top}%`;
  const date = (at) =>
    new Date(at)
      .toISOString()
      .slice(0, newestAt - start < 864e5 ? 16 : 10)
      .replace("T", " ");
  const rules = roundTicks(0, top).flatMap((tick) => [
    shape("line", { class: "rule", x1: 0, x2: "100%", y1: y(tick), y2: y(tick) }),
    shape("text", { x: -8, y: y(tick), dy: 4, "text-anchor": "end" }, tickLabel(tick, "ns")),
  ]);
  const marks = steps.flatMap(({ at, value, shown, holder }, index) => {
    const next = steps[index + 1];
    const end = next ? x(next.at) : "100%";
    const { run } = ranking[holder];
    const title = shape("title", {}, `${date(at)}: ${shown} by ${run.name}`);
    return [
      shape("line", { x1: x(at), x2: end, y1: y(value), y2: y(value) }),
      shape("line", { x1: end, x2: end, y1: y(value), y2: y(next?.value ?? value) }),
      shape("circle", { class: toneOf(run), cx: x(at), cy: y(value), r: 4 }, title),
    ];
  });
  const dates = [
    shape("text", { x: 0, y: "100%", dy: 18 }, date(start)),
    shape("text", { x: "100%", y: "100%", dy: 18, "text-anchor": "end" }, date(newestAt)),
  ];
  const label = `The best time went from ${steps[0].shown} on ${date(start)} to ${steps.at(-1).shown}.`;
  const drawing = shape("svg", { role: "img", "aria-label": label }, rules, marks, dates);
  return element("div", { class: "record" }, drawing);
}
