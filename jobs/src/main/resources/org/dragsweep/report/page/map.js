// The map with its pickers. A view is the two axes, the layer that colours them, and the bins fixed on other axes.

import { binOf, colourOf, cut, NO_AXIS, openCube, placeOf } from "report/cube";
import { el, note, picker, section } from "report/dom";
import { legendOf, showTooltip } from "report/legend";
import { createPanel, THEORY_LINES } from "report/panel";
import { createPlayer } from "report/replay";

export async function showMap(data) {
  const cube = await openCube(data.cube);
  const [steppers, ...axes] = cube.axes;
  const [x = NO_AXIS, y = NO_AXIS] = cube.firstAxes.map((name) => axes.find(({ column }) => column === name));
  const view = { x, y, layer: cube.layers[0], fixed: new Map() };
  const layerNamed = (name) => cube.layers.find(({ column }) => column === name);
  const freeAxes = () => axes.filter((axis) => axis !== view.x && axis !== view.y);

  const controls = el("div", { className: "controls" });
  const legend = el("div", { className: "legend" });
  const grid = el("div", { className: "panels" });
  const caption = el("p", { id: "caption", className: "note" });
  const tooltip = el("div", { id: "tooltip", hidden: true });
  const leftOut =
    cube.leftOut.length > 0 && note(`The page has no room for ${cube.leftOut.join(", ")}; use “map --color”.`);
  const home = section("map", "The map", controls, legend, grid, caption, leftOut, tooltip);
  const player = createPlayer(home, data);
  const marked = el("input", { id: "marked", type: "checkbox", checked: true, onchange: () => change({}) });
  let panels = [];
  let chosenCell;

  const spot = (cell) => ({ i: binOf(view.x, cell), j: binOf(view.y, cell) });
  const isShown = (cell, panel) => binOf(steppers, cell) === panel && placeOf(cube, view, cell) >= 0;

  function draw() {
    panels.forEach((panel, index) => {
      panel.draw(chosenCell !== undefined && isShown(chosenCell, index) && spot(chosenCell));
    });
  }

  function change(changes) {
    const focused = document.activeElement?.id;
    Object.assign(view, changes);
    view.fixed.delete(view.x);
    view.fixed.delete(view.y);
    controls.replaceChildren(...pickers());

    const worst = cut(cube, view, view.layer);
    const theory = layerNamed("theory_regime");
    const predicted = theory && Array.from(cut(cube, view, theory), (cell) => theory.values[cell]);
    panels = steppers.labels.map((name, index) => panelOf(name, index, worst, predicted));
    const columns = view.y.column ? Math.min(panels.length, panels.length === 4 ? 2 : 3) : 1;
    grid.style.gridTemplateColumns = `repeat(auto-fit, minmax(min(100%, max(300px, ${90 / columns}%)), 1fr))`;
    grid.style.maxWidth = panels.length === 1 && view.y.column ? "760px" : "";
    grid.replaceChildren(...panels.map(({ canvas }) => canvas));
    const holes = worst.some((cell) => cell < 0 || Number.isNaN(view.layer.values[cell]));
    const lines = THEORY_LINES.filter(
      ({ rank }) => predicted?.some((regime) => regime < rank) && predicted.some((regime) => regime >= rank),
    );
    legend.replaceChildren(...legendOf(view.layer, { holes, theory: lines, marks: data.replays.length > 0 && marked }));
    caption.textContent = describe();
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    draw();
  }

  function panelOf(name, index, worst, predicted) {
    const place = (i, j) => (index * view.y.labels.length + j) * view.x.labels.length + i;
    // Where trajectories share a place, the worst comes first and is the one that plays.
    const marks = data.replays
      .filter(({ cell }) => marked.checked && isShown(cell, index))
      .sort((a, b) => b.regime - a.regime)
      .map((replay) => ({ ...spot(replay.cell), replay, colour: data.regimes[replay.regime].colour }));
    const panel = createPanel(name, view.x, view.y, {
      colour: (i, j) => colourOf(view.layer, view.layer.values[worst[place(i, j)]]),
      theory: (i, j) => predicted?.[place(i, j)],
      marks,
    });
    const pointed = (event) => {
      const at = panel.cellAt(event);
      const replay = at && marks.find(({ i, j }) => i === at.i && j === at.j)?.replay;
      return { replay, cell: replay?.cell ?? (at ? worst[place(at.i, at.j)] : -1) };
    };
    panel.canvas.onmouseleave = () => tooltip.toggleAttribute("hidden", true);
    panel.canvas.onmousemove = (event) => {
      const { cell } = pointed(event);
      if (cell < 0) tooltip.hidden = true;
      else showTooltip(tooltip, cube, cell, event);
    };
    panel.canvas.onclick = (event) => {
      const { cell, replay } = pointed(event);
      if (cell < 0) return;
      chosenCell = cell;
      draw();
      if (replay) player.play(replay);
      else player.offerTrace(cube.ids[cell]);
    };
    return panel;
  }

  function pickers() {
    const titles = (items) => items.map(({ title }) => title);
    const axisPicker = (key, other, label) =>
      picker(`pick-${key}`, label, titles(axes), axes.indexOf(view[key]), (index) =>
        change({ [key]: axes[index], [other]: view[other] === axes[index] ? view[key] : view[other] }),
      );
    const slicePicker = (axis) =>
      picker(
        `slice-${axis.column}`,
        axis.title,
        ["worst of all", ...axis.labels],
        (view.fixed.get(axis) ?? -1) + 1,
        (index) => {
          if (index === 0) view.fixed.delete(axis);
          else view.fixed.set(axis, index - 1);
          change({});
        },
      );
    return [
      ...(axes.length > 1 ? [axisPicker("x", "y", "across"), axisPicker("y", "x", "up")] : []),
      picker("pick-colour", "colour", titles(cube.layers), cube.layers.indexOf(view.layer), (index) =>
        change({ layer: cube.layers[index] }),
      ),
      ...freeAxes().map(slicePicker),
    ];
  }

  function describe() {
    const { column, meaning, scale } = view.layer;
    const names = (some) => new Intl.ListFormat("en-GB").format(some.map((axis) => axis.column));
    const free = freeAxes().filter((axis) => !view.fixed.has(axis));
    const merged = axes.filter((axis) => axis.merged);
    const shown = scale ? `the ${column} farthest from 0` : `its worst ${column}`;
    return [
      `The colour is ${column} (${meaning}).`,
      free.length > 0 && `Each cell shows ${shown} over ${names(free)}.`,
      merged.length > 0 &&
        `To fit the page, neighbouring values of ${names(merged)} share a cell, which shows ${shown}.`,
      "Point at a cell for its values, and click it to replay it.",
    ]
      .filter(Boolean)
      .join(" ");
  }

  // The page opens, if it can, on a trajectory that goes wrong, stays in sight, and has the colour of its cell.
  const shown = cut(cube, view, view.layer);
  const interest = ({ regime, cell }) =>
    [1, 3, 2, 4, 0][regime] + (view.layer.values[shown[placeOf(cube, view, cell)]] === regime ? 1.5 : 0);
  const [first] = [...data.replays].sort((a, b) => interest(b) - interest(a));
  chosenCell = first?.cell;
  change({});
  addEventListener("resize", draw);
  if (first) await player.show(first);
  return {
    has: (column) => Boolean(layerNamed(column)),
    colourBy(column) {
      change({ layer: layerNamed(column) });
      home.scrollIntoView({ behavior: "smooth" });
    },
  };
}
