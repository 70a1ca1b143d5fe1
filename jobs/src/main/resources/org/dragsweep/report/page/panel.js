// One stepper's map on a canvas. The positions of its bins and ticks, from 0 to 1, come ready made.

import { el, line, surface } from "report/dom";

const INK = "#1c1c22";
const MARK_RADIUS = 3;
const MARK_REACH = 6;
const LABEL_PITCH = 15;

/** The rank of regime from which each of theory's lines is drawn, and its dashes. */
export const THEORY_LINES = [
  { label: "theory: ringing", rank: 1, dashes: [5, 4] },
  { label: "theory: unstable", rank: 3, dashes: [] },
];

/**
 * `colour(i, j)` and `theory(i, j)` give a cell's colour and predicted regime, and `marks` are the trajectories,
 * each with its `i`, `j` and `colour`.
 */
export function createPanel(title, x, y, { colour, theory, marks }) {
  const canvas = el("canvas", { role: "img", ariaLabel: `The map of ${title}` });
  const box = {};
  const across = (at) => box.left + at * box.width;
  const up = (at) => box.top + (1 - at) * box.height;
  const middle = ({ i, j }) => [
    across((x.borders[i] + x.borders[i + 1]) / 2),
    up((y.borders[j] + y.borders[j + 1]) / 2),
  ];

  function draw(chosen) {
    const labelled = LABEL_PITCH * y.ticks.filter(({ label }) => label).length + 28 + 46;
    canvas.style.height = `${y.column ? Math.max(labelled, Math.min(500, 0.74 * canvas.clientWidth + 20)) : 130}px`;
    const { pen, width, height } = surface(canvas);
    const left = y.column
      ? 34 + Math.max(0, ...y.ticks.map(({ label }) => Math.ceil(pen.measureText(label).width)))
      : 24;
    Object.assign(box, { left, top: 28, width: width - left - 16, height: height - 28 - 46 });
    drawCells(pen);
    pen.strokeStyle = INK;
    pen.fillStyle = INK;
    drawAxes(pen);
    for (const { rank, dashes } of THEORY_LINES) drawTheory(pen, rank, dashes);
    for (const mark of marks) drawMark(pen, mark, MARK_RADIUS, mark.colour);
    if (chosen) drawMark(pen, chosen, 2 * MARK_RADIUS, "#1e90ff");
  }

  function drawCells(pen) {
    const snap = (pixels) => Math.round(pixels * devicePixelRatio) / devicePixelRatio;
    const xs = x.borders.map((at) => snap(across(at)));
    const ys = y.borders.map((at) => snap(up(at)));
    for (let j = 0; j < y.labels.length; j++) {
      for (let i = 0; i < x.labels.length; i++) {
        pen.fillStyle = colour(i, j);
        pen.fillRect(xs[i], ys[j], xs[i + 1] - xs[i], ys[j + 1] - ys[j]);
      }
    }
  }

  function drawAxes(pen) {
    pen.strokeRect(box.left, box.top, box.width, box.height);
    pen.textAlign = "right";
    let above = Infinity;
    for (const { at, label } of y.ticks) {
      line(pen, box.left - (label ? 6 : 3), up(at), box.left, up(at));
      if (!label || up(at) > above) continue;
      pen.fillText(label, box.left - 9, up(at));
      above = up(at) - 13;
    }
    pen.textAlign = "center";
    let free = -Infinity;
    for (const { at, label } of x.ticks) {
      line(pen, across(at), up(0), across(at), up(0) + (label ? 6 : 3));
      const half = pen.measureText(label).width / 2;
      if (!label || across(at) - half < free) continue;
      pen.fillText(label, across(at), up(0) + 16);
      free = across(at) + half + 8;
    }
    pen.font = "13px system-ui, sans-serif";
    pen.fillText(x.title, across(0.5), up(0) + 36);
    pen.rotate(-Math.PI / 2);
    pen.fillText(y.title, -up(0.5), 9);
    pen.rotate(Math.PI / 2);
    pen.font = "bold 14px system-ui, sans-serif";
    pen.textAlign = "left";
    pen.fillText(title, box.left, 14);
  }

  /** Along the borders between cells on whose two sides theory says different things. */
  function drawTheory(pen, rank, dashes) {
    const differ = (a, b) => Math.min(a, b) < rank && Math.max(a, b) >= rank;
    const path = new Path2D();
    const add = (i, j, toI, toJ) => {
      path.moveTo(across(x.borders[i]), up(y.borders[j]));
      path.lineTo(across(x.borders[toI]), up(y.borders[toJ]));
    };
    // Dashes restart with each piece, so in a fine map it is whole pieces that are left out.
    const fine = dashes.length > 0 && box.width / x.labels.length < 12;
    for (let j = 0; j < y.labels.length; j++) {
      for (let i = 0; i < x.labels.length; i++) {
        const along = across(x.borders[i]) + up(0) - up(1 - y.borders[j]);
        const gap = fine && y.column && box.height / y.labels.length < 12 && along % 16 < 7;
        if (!gap && i > 0 && differ(theory(i - 1, j), theory(i, j))) add(i, j, i, j + 1);
        if (!gap && j > 0 && differ(theory(i, j - 1), theory(i, j))) add(i, j, i + 1, j);
      }
    }
    pen.save();
    pen.setLineDash(dashes);
    for (const [style, width] of [
      ["#fff", 3],
      [INK, 1.5],
    ]) {
      Object.assign(pen, { strokeStyle: style, lineWidth: width }).stroke(path);
    }
    pen.restore();
  }

  function drawMark(pen, cell, radius, fill) {
    pen.beginPath();
    pen.arc(...middle(cell), radius, 0, 2 * Math.PI);
    Object.assign(pen, { strokeStyle: "#fff", lineWidth: 3 }).stroke();
    Object.assign(pen, { fillStyle: fill }).fill();
    Object.assign(pen, { strokeStyle: INK, lineWidth: 1 }).stroke();
  }

  /** The cell under the pointer. A mark draws the pointer to itself, since it can be larger than its cell. */
  function cellAt({ offsetX, offsetY }) {
    const distance = (mark) => Math.hypot(middle(mark)[0] - offsetX, middle(mark)[1] - offsetY);
    const [near] = marks.filter((mark) => distance(mark) <= MARK_REACH).sort((a, b) => distance(a) - distance(b));
    const i = x.borders.findIndex((at) => across(at) > offsetX) - 1;
    const j = y.borders.findIndex((at) => up(at) < offsetY) - 1;
    return near ?? (i >= 0 && j >= 0 ? { i, j } : undefined);
  }

  return { canvas, draw, cellAt };
}
