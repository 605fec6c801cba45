// Values and their 95% intervals, on one scale.

import { badge, element, link } from "./dom.js";

/** Gives a function that draws the row of one of the entries. `own` is the one that the view is about. */
export function plotRow(entries, own) {
  const ends = entries.flatMap(({ value, low, high }) => [value, low ?? value, high ?? value]);
  const least = ends.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
  const most = ends.reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY);
  // Times that are orders of magnitude apart would otherwise crowd at one end.
  const isLogarithmic = least > 0 && most > 20 * least;
  const scale = isLogarithmic ? Math.log : (value) => value;
  const percent = (value) =>
    most > least ? (100 * (scale(value) - scale(least))) / (scale(most) - scale(least)) : 50;

  const draw = (one) => {
    const [bar, dot] = [element("span", { class: "bar" }), element("span", { class: "dot" })];
    dot.style.left = `${percent(one.value)}%`;
    bar.style.left = `${percent(one.low ?? one.value)}%`;
    bar.style.right = `${100 - percent(one.high ?? one.value)}%`;
    bar.hidden = one.low === null;
    const name = one.digest && one !== own ? link(`run/${one.digest}`, one.name) : one.name;
    return element(
      "div",
      { class: one === own ? "plotted own" : "plotted" },
      element("span", { class: "rank" }, one.rank || ""),
      element("span", { class: "name" }, name, " ", badge(one.standing)),
      element("span", { class: "value" }, one.shown),
      element("span", { class: "track", "aria-hidden": "true" }, bar, dot),
    );
  };
  const kind = isLogarithmic ? "a logarithmic scale" : "a scale that does not start at zero";
  return { draw, caption: `A dot is a value and a bar its 95% interval, where that is known, on ${kind}.` };
}
