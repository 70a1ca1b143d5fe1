// The results over every swept axis, and the maps that are cut from them. Axis 0 is the stepper.

import { unpack } from "report/packed";

/** Stands for the axis that a map of fewer than two does not have. */
export const NO_AXIS = { column: "", title: "", labels: [""], borders: [0, 1], ticks: [], stride: 1 };

export async function openCube({ axes, layers, idSteps, ...rest }) {
  let stride = 1;
  for (const axis of [...axes].reverse()) {
    axis.stride = stride;
    stride *= axis.labels.length;
  }
  const ids = await unpack(idSteps);
  for (let cell = 1; cell < ids.length; cell++) ids[cell] += ids[cell - 1];
  for (const layer of layers) layer.values = await unpack(layer.values);
  return { ...rest, axes, layers, ids };
}

export const binOf = (axis, cell) => Math.floor(cell / axis.stride) % axis.labels.length;

/** The place of a cube's cell in a view's panels, or -1 if the view's slice leaves it out. */
export function placeOf(cube, { x, y, fixed }, cell) {
  for (const [axis, bin] of fixed) {
    if (binOf(axis, cell) !== bin) return -1;
  }
  return (binOf(cube.axes[0], cell) * y.labels.length + binOf(y, cell)) * x.labels.length + binOf(x, cell);
}

/** For each place, the cell with the worst value of a layer, which is the one farthest from 0; -1 if it has none. */
export function cut(cube, view, { values }) {
  const regimes = cube.layers[0].values;
  const worst = new Int32Array(cube.axes[0].labels.length * view.y.labels.length * view.x.labels.length).fill(-1);
  const size = (cell) => (Number.isNaN(values[cell]) ? -1 : Math.abs(values[cell]));
  for (let cell = 0; cell < values.length; cell++) {
    const place = Number.isNaN(regimes[cell]) ? -1 : placeOf(cube, view, cell);
    if (place >= 0 && (worst[place] < 0 || size(cell) > size(worst[place]))) worst[place] = cell;
  }
  return worst;
}

export function colourOf({ classes, scale }, value) {
  if (value === undefined || Number.isNaN(value)) return "#ffffff";
  if (!scale) return classes[value].colour;
  return scale.colours.at(scale.limits.findIndex((limit) => value <= limit));
}
