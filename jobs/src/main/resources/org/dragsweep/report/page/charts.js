// ECharts, in the page's one style.

import { el, number } from "report/dom";

const INK = "#1c1c22";

/** Okabe and Ito's colours, which survive colour blindness. Past the seventh, the symbols tell lines apart. */
const COLOURS = ["#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6b6b6b"];
const SYMBOLS = ["circle", "triangle", "rect", "diamond"];

/** ECharts' own log axis has a tick only every ten decades once it spans ten, so the exponents are plotted. */
const EXPONENT_AXIS = {
  type: "value",
  scale: true,
  minInterval: 1,
  axisLabel: { color: INK, formatter: (exponent) => number(10 ** exponent) },
};

export const styleOf = (index) => ({ color: COLOURS[index % COLOURS.length], symbol: SYMBOLS[index % SYMBOLS.length] });

export function axis(name, options = {}) {
  const ends = { showMinLabel: options.min !== "dataMin", showMaxLabel: options.max !== "dataMax" };
  return {
    type: "value",
    name,
    nameLocation: "middle",
    nameTextStyle: { color: INK, fontSize: 13 },
    axisLine: { show: true, onZero: false },
    axisTick: { show: true },
    axisLabel: { color: INK, hideOverlap: true, ...ends, ...(options.type !== "category" && { formatter: number }) },
    splitLine: { lineStyle: { color: "#eceef2" } },
    ...options,
  };
}

/** Adds a chart to an element that is already in the page. */
export function chart(parent) {
  const instance = globalThis.echarts.init(parent.appendChild(el("div", { className: "chart" })));
  addEventListener("resize", () => instance.resize());
  return {
    show({ xAxis, yAxis, series, legend = false }) {
      instance.resize();
      const log = yAxis.type === "log";
      const point = ({ seriesName, value: [x, y] }) =>
        `${seriesName}\n${typeof x === "string" ? x : number(x)}, ${number(log ? 10 ** y : y)}`;
      const options = {
        animation: false,
        textStyle: { fontFamily: "system-ui, sans-serif" },
        grid: { left: 76, right: 22, top: legend ? 38 : 12, bottom: 46 },
        legend: { show: legend, type: "scroll", top: 4, itemHeight: 9 },
        // Drawn on the canvas, so that a case's name is never read as markup.
        tooltip: { renderMode: "richText", formatter: point },
        xAxis: { nameGap: 28, ...xAxis },
        yAxis: { nameGap: 58, ...yAxis, ...(log && EXPONENT_AXIS) },
        series: log ? series.map((one) => ({ ...one, data: one.data.map(([x, y]) => [x, Math.log10(y)]) })) : series,
      };
      instance.setOption(options, { notMerge: true });
    },
    update: (options) => instance.setOption(options),
  };
}

/** A chart under a heading, with a caption that `show` sets. */
export function figure(parent, title) {
  const frame = parent.appendChild(el("figure", {}, el("h3", {}, title)));
  const plot = chart(frame);
  const caption = frame.appendChild(el("figcaption", { className: "note" }));
  return {
    show(text, options) {
      caption.textContent = text;
      plot.show({ legend: true, ...options });
    },
  };
}
