// The least dt at which each regime begins, from the table that `boundary` writes.

import { axis, figure } from "report/charts";
import { count, el, note, number, picker, section, table } from "report/dom";
import { unpack } from "report/packed";

const AXIS_TYPES = { LINEAR: "value", LOG: "log", LISTED: "category" };
const SYMBOLS = {
  dt_ringing: "circle",
  dt_stalled: "rect",
  dt_unstable: "emptyRect",
  dt_diverged: "triangle",
  dt_inaccurate: "diamond",
  dt_theory: "emptyCircle",
};

export async function showBoundaries({ columns, steppers, profiles }, regimes) {
  const rows = steppers.map(({ stepper, least, bodies, censored, islands }) => [
    stepper,
    ...least.map(number),
    ...[bodies, censored, islands].map(count),
  ]);
  const controls = el("div", { className: "controls" });
  const home = section(
    "boundaries",
    "The boundaries",
    table(["least over all bodies (s)", ...columns, "bodies", "censored", "with islands"], rows, "numbers"),
    note(
      "A dash means never, in the sweep's range of dt. A censored body had already failed at the range's low end. ",
      "One with islands recovers at some larger dt.",
    ),
    controls,
  );
  if (profiles.length === 0) return;
  for (const profile of profiles) profile.least = await Promise.all(profile.least.map(unpack));

  const plot = figure(home, "The step at which each regime begins");
  const failing = steppers.findIndex(({ least }) => least.some(Number.isFinite));
  const chosen = { stepper: Math.max(0, failing), profile: 0 };
  const choice = (key, label, names) =>
    picker(`boundary-${key}`, label, names, chosen[key], (index) => {
      chosen[key] = index;
      draw();
    });
  controls.append(
    choice(
      "stepper",
      "stepper",
      steppers.map(({ stepper }) => stepper),
    ),
    choice(
      "profile",
      "against",
      profiles.map(({ title }) => title),
    ),
  );

  function draw() {
    const { title, spacing, labels, values, least } = profiles[chosen.profile];
    const listed = spacing === "LISTED";
    const series = columns.map((name, column) => ({
      type: "line",
      name,
      color:
        regimes.find(({ label }) => name === `dt_${label}`)?.colour ?? (name === "dt_theory" ? "#1c1c22" : "#0072b2"),
      // Nothing lies between two listed values. The symbols differ, since limits often coincide.
      lineStyle: { type: name === "dt_theory" ? "dashed" : "solid", width: listed ? 0 : 2 },
      symbol: SYMBOLS[name],
      symbolSize: listed ? 11 : 5,
      showAllSymbol: true,
      data: labels.map((_, bin) => [listed ? bin : values[bin], least[column][chosen.stepper * labels.length + bin]]),
    }));
    const reached = series.filter(({ data }) => data.some(([, dt]) => dt > 0));
    plot.show(reached.length > 0 ? "Each point is the least over the other axes." : "This stepper meets no boundary.", {
      xAxis: axis(title, { type: AXIS_TYPES[spacing], ...(listed && { data: labels }) }),
      slanted: listed && labels.join("").length > 80,
      yAxis: axis("dt (s)", { type: "log" }),
      series: reached,
    });
  }
  draw();
}
