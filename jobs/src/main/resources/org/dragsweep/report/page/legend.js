// What a map's colours mean, and the values of the cell under the pointer.

import { binOf } from "report/cube";
import { count, el, number, swatch } from "report/dom";

export function legendOf({ title, classes, scale }, { holes, theory, marks }) {
  const item = (...parts) => el("span", {}, ...parts);
  const key = (kind, text) => item(el("span", { className: `key ${kind}` }), text);
  return [
    el("b", {}, title),
    ...classes.map(({ label, colour }) => item(swatch(colour), label)),
    scale && colourBar(scale),
    holes && item(swatch("#fff"), "no value"),
    ...theory.map(({ label, dashes }) => key(dashes.length > 0 ? "dashed" : "", label)),
    marks && el("label", {}, marks, key("dot", "stored trajectories, in the colours of their regimes")),
  ].filter(Boolean);
}

function colourBar({ colours, ticks }) {
  const labels = ticks.map(({ at, label }) => el("span", { style: `left: ${100 * at}%` }, label));
  return el("div", { className: "scale", style: `background: linear-gradient(to right, ${colours})` }, labels);
}

export function showTooltip(tooltip, cube, cell, { clientX, clientY }) {
  const shown = ({ classes, whole, values }) => classes[values[cell]]?.label ?? (whole ? count : number)(values[cell]);
  const pairs = [
    ...cube.axes.map((axis) => [axis.title, el("b", {}, axis.labels[binOf(axis, cell)])]),
    ["config_id", String(cube.ids[cell])],
    ...cube.layers.filter(({ values }) => !Number.isNaN(values[cell])).map((layer) => [layer.title, shown(layer)]),
  ];
  const half = Math.ceil(pairs.length / 2);
  const list = (part) =>
    el(
      "dl",
      {},
      part.flatMap(([name, value]) => [el("dt", {}, name), el("dd", {}, value)]),
    );
  const lists = pairs.length > 16 ? [pairs.slice(0, half), pairs.slice(half)] : [pairs];
  tooltip.replaceChildren(el("div", { style: "display: flex; gap: 20px; align-items: start" }, lists.map(list)));
  tooltip.hidden = false;
  const { offsetWidth: width, offsetHeight: height } = tooltip;
  const left = clientX + 18 + width < innerWidth ? clientX + 18 : clientX - 18 - width;
  tooltip.style.left = `${Math.max(0, left)}px`;
  tooltip.style.top = `${Math.max(0, Math.min(clientY + 12, innerHeight - height - 4))}px`;
}
