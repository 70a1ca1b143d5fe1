// Builds elements. Strings become text nodes, so nothing in a sweep is ever read as markup.

export function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export const note = (...text) => el("p", { className: "note" }, ...text);

export const swatch = (colour) => el("span", { className: "swatch", style: `background: ${colour}` });

/** Adds a section to the page, where its charts can measure their size. */
export function section(id, title, ...children) {
  return document.querySelector("main").appendChild(el("section", { id }, el("h2", {}, title), ...children));
}

export function table(heads, rows, className = "") {
  const line = (cells, tag) =>
    el(
      "tr",
      {},
      cells.map((cell) => el(tag, {}, cell)),
    );
  const body = el(
    "tbody",
    {},
    rows.map((cells) => line(cells, "td")),
  );
  return el("div", { className: "scrolls" }, el("table", { className }, el("thead", {}, line(heads, "th")), body));
}

/** A labelled list, which hands the index of a choice to `pick`. */
export function picker(id, label, choices, chosen, pick) {
  const options = choices.map((choice, index) => el("option", { selected: index === chosen }, choice));
  return el("label", {}, label, el("select", { id, onchange: (event) => pick(event.target.selectedIndex) }, options));
}

/** Four significant digits. JSON has no NaN, so it may arrive as a string. */
export function number(value) {
  const size = Math.abs(value);
  if (Number.isNaN(size)) return "–";
  const rounded = Number(Number(value).toPrecision(4));
  const text = size !== 0 && (size < 1e-4 || size >= 1e6) ? rounded.toExponential() : String(rounded);
  return text.replace("e+", "e").replace(/^-/, "−");
}

export const count = (value) => value.toLocaleString("en-US");

/** Clears a canvas, and gives it a pixel for each of the screen's. Drawing is then in CSS pixels. */
export function surface(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "12px system-ui, sans-serif";
  pen.textBaseline = "middle";
  return { pen, width, height };
}

export function line(pen, x, y, toX, toY) {
  pen.beginPath();
  pen.moveTo(x, y);
  pen.lineTo(toX, toY);
  pen.stroke();
}
