import { count, el, note, swatch, table } from "report/dom";

export function showSummary({ name, about, answer, caveat, settings, census }, regimes) {
  document.title = name;
  const header = el(
    "header",
    {},
    el("h1", {}, name),
    note(`A dragsweep report · ${about}`),
    el("p", { id: "answer", className: "answer" }, answer),
    caveat && el("p", { className: "warning" }, `Warning: ${caveat}.`),
    el("div", { className: "columns" }, settingsTable(settings), census.length > 0 && censusTable(census, regimes)),
  );
  document.querySelector("main").append(header);
}

function settingsTable(settings) {
  const named = ({ name, meaning }) => el("span", { title: meaning }, name);
  const swept = settings.filter((setting) => setting.count > 1);
  const fixed = settings.filter((setting) => setting.count === 1);
  const rows = swept.map((setting) => [named(setting), setting.values, setting.unit, count(setting.count)]);
  const values = fixed.map(({ name, values, unit }) => `${name} = ${values} ${unit}`.trim());
  return el(
    "div",
    { id: "settings" },
    rows.length > 0 && table(["swept", "values", "unit", "count"], rows),
    note(values.length > 0 && `Fixed: ${values.join(", ")}. `, "Every other parameter has its default."),
  );
}

function censusTable(census, regimes) {
  const share = (runs, rank) => el("span", { style: `flex: ${runs}; background: ${regimes[rank].colour}` });
  const rows = census.map(({ stepper, counts }) => [
    [stepper, el("div", { className: "bar" }, counts.map(share))],
    ...counts.map(count),
  ]);
  const heads = regimes.map(({ label, colour }) => [swatch(colour), label]);
  return el(
    "div",
    { id: "census" },
    table(["runs", ...heads], rows, "numbers"),
    note(
      "A ringing run overshoots and then settles; a stalled one settles at a wrong speed; ",
      "an unstable one keeps oscillating or grows; a diverged one blows up.",
    ),
  );
}
