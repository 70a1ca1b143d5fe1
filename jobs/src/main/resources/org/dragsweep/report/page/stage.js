// Draws a body in its box, seen along y, at the same scale on both axes.

import { line, number, surface } from "report/dom";

const MARGIN = 34;
const TRAIL = 40;
const LARGEST_BODY = 28;

/** What must be in sight: the walls, the floor, and the path up to a sample. */
function sight({ radius, floor, width }, { x, z }, last) {
  const xs = [...x.subarray(0, last + 1), ...(width > 0 ? [radius, width - radius] : [])];
  const zs = [...z.subarray(0, last + 1), ...(floor ? [radius] : [])];
  return {
    left: Math.min(...xs) - radius,
    right: Math.max(...xs) + radius,
    bottom: Math.min(...zs) - radius,
    top: Math.max(...zs) + radius,
  };
}

/** A body that blows up would shrink its box to a point, so there the view grows with the path. */
export function drawStage(canvas, replay, samples, now, { colour, follows }) {
  const { pen, width, height } = surface(canvas);
  const { left, right, bottom, top } = sight(replay, samples, follows ? now : samples.x.length - 1);
  const fitted = Math.min(
    (width - 2 * MARGIN) / (right - left),
    (height - 2 * MARGIN) / (top - bottom),
    LARGEST_BODY / replay.radius,
  );
  const scale = Number.isFinite(fitted) ? fitted : 100;
  const across = (x) => width / 2 + (x - (left + right) / 2) * scale;
  const up = (z) => height / 2 - (z - (bottom + top) / 2) * scale;

  pen.fillStyle = "#d5d9e2";
  if (replay.floor) pen.fillRect(0, up(0), width, height);
  if (replay.width > 0) {
    pen.fillRect(0, 0, across(0), height);
    pen.fillRect(across(replay.width), 0, width, height);
  }

  const trace = (from, to, style, thickness) => {
    pen.beginPath();
    for (let i = from; i <= to; i++) pen.lineTo(across(samples.x[i]), up(samples.z[i]));
    Object.assign(pen, { strokeStyle: style, lineWidth: thickness, lineJoin: "round" }).stroke();
  };
  trace(0, follows ? now : samples.x.length - 1, "#b9c0cf", 1);
  trace(Math.max(0, now - TRAIL), now, "#0b63a8", 2);

  Object.assign(pen, { fillStyle: colour, strokeStyle: "#1c1c22", lineWidth: 1.5 }).beginPath();
  pen.arc(across(samples.x[now]), up(samples.z[now]), Math.max(5, replay.radius * scale), 0, 2 * Math.PI);
  pen.fill();
  pen.stroke();

  const ruler = 10 ** Math.floor(Math.log10(140 / scale));
  line(pen, 14, height - 14, 14 + ruler * scale, height - 14);
  pen.fillStyle = "#1c1c22";
  pen.fillText(`${number(ruler)} m`, 22 + ruler * scale, height - 14);
  canvas.ariaLabel = `x = ${number(samples.x[now])} m, z = ${number(samples.z[now])} m`;
  pen.fillText(canvas.ariaLabel, 14, 16);
}
