// What the stages look at. All share one camera, so that their bodies can be compared.

import { valueIn } from "report/engine/parameters";
import { rangeOf, UNSTABLE } from "report/race/range";

/** @import { Values } from "report/engine/parameters" */
/** @import { Runner } from "report/race/range" */

/** @typedef {{xs: number[], zs: number[], radius: number, floor: boolean, width: number}} Scene In metres. */
/** @typedef {ReturnType<typeof cameraOn>} Camera */

const MARGIN = { left: 16, right: 16, top: 22, bottom: 34 };
const BODY_PIXELS = { least: 5, greatest: 26 };

/** A path that would be flatter than this share of the stage has its heights stretched. */
const FLATTEST = 0.12;

/**
 * @param {Runner[]} runners
 * @param {Values} values
 * @returns {Scene}
 */
export function sceneOf(runners, values) {
  const [radius, width] = [valueIn(values, "radius"), valueIn(values, "width")];
  const floor = valueIn(values, "floor") === 1;
  const zs = rangeOf("z", runners, floor ? [radius] : []);
  return {
    xs: width > 0 ? [radius, width - radius] : rangeOf("x", runners),
    zs: floor ? [radius, zs[1]] : zs,
    radius,
    floor,
    width,
  };
}

/**
 * Widened, in large steps, wherever a sound body has left it.
 * @type {(scene: Scene, runners: Runner[], index: number) => Scene}
 */
export function following(scene, runners, index) {
  const widened = (/** @type {number[]} */ [low, high], /** @type {string} */ axis) => {
    const now = runners.filter(({ regime }) => regime < UNSTABLE).map(({ samples }) => samples[axis][index] ?? low);
    const [least, greatest] = [Math.min(...now), Math.max(...now)];
    const spare = Math.max(high - low, scene.radius) / 2;
    return [least < low - spare / 10 ? least - spare : low, greatest > high + spare / 10 ? greatest + spare : high];
  };
  const [xs, zs] = [widened(scene.xs, "x"), widened(scene.zs, "z")];
  return String([xs, zs]) === String([scene.xs, scene.zs]) ? scene : { ...scene, xs, zs };
}

/**
 * @param {Scene} scene
 * @param {number} width
 * @param {number} height
 */
export function cameraOn({ xs, zs, radius, floor }, width, height) {
  const room = [width - MARGIN.left - MARGIN.right, height - MARGIN.top - MARGIN.bottom];
  const spans = [xs[1] - xs[0], zs[1] - zs[0]];
  const fits = spans.map((span, d) => room[d] / (span + 2 * radius));
  const fitted = Math.min(...fits, BODY_PIXELS.greatest / radius);
  const scale = Number.isFinite(fitted) ? fitted : 100;
  const flat = spans[1] > Math.max(radius, 1e-7 * spans[0]) && spans[1] * scale < FLATTEST * room[1];
  const stretch = flat ? Math.max(1, Number(((0.85 * fits[1]) / scale).toPrecision(1))) : 1;
  const centre = [MARGIN.left + room[0] / 2, MARGIN.top + room[1] / 2];
  const middle = [(xs[0] + xs[1]) / 2, floor ? zs[0] - radius + room[1] / scale / stretch / 2 : (zs[0] + zs[1]) / 2];
  return {
    scale,
    stretch,
    body: Math.max(BODY_PIXELS.least, radius * scale),
    /** @type {(x: number, z: number) => number[]} */
    pixelOf: (x, z) => [centre[0] + (x - middle[0]) * scale, centre[1] - (z - middle[1]) * scale * stretch],
    placeOf: (/** @type {number[]} */ [across, down]) => [
      middle[0] + (across - centre[0]) / scale,
      middle[1] - (down - centre[1]) / scale / stretch,
    ],
  };
}
