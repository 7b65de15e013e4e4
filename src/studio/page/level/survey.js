// Asking the engine about its level. The routes are in src/studio/level.h.
import { RequestError } from "../link.js";

/**
 * @typedef {import("../link.js").Point} Point
 * @typedef {import("../link.js").Link} Link
 * @typedef {object} Scene
 * @property {number} version changes when anything in it does
 * @property {Point} low
 * @property {Point} high
 * @property {Point} start somewhere to stand
 * @property {{y: number, material: string, kind: string}} [floor] under the listener
 * @property {number} reverb_db at 1 kHz, against a sound beside the listener as heard at 1 m
 * @property {(number | null)[]} t30 at the listener; null for an octave with no tail
 * @typedef {{name: string, rotation: Point}} Part
 * @typedef {{levels: string[], failed: string | null, parts: Part[], emitters: {name: string, voice: number}[], scene?: Scene}} Level
 * @typedef {{at: Point, material: string, part: string | null}} Contact
 * @typedef {object} Paths
 * @property {Point} source
 * @property {Point} listener
 * @property {number} metres
 * @property {number[]} loss_db
 * @property {(Contact & {loss_db: number[]})[]} walls
 * @property {{metres: number, loss_db: number[], door: boolean, corners: Point[]}[]} detours
 * @property {(Contact & {metres: number, delay: number, gain_db: number})[]} echoes
 * @typedef {{material: string, kind: string, part: string | null}} Surface
 * @typedef {{x: number, y: number, z: number, cell: number, columns: number, rows: number}} Area
 * @typedef {object} Cut
 * @property {Area} area
 * @property {Uint8Array} cells the surface and the light of each
 * @property {Float32Array} walls the two ends, in cells, and the surface of each
 * @property {Surface[]} surfaces the first is number 1
 */

export const WALL_FLOATS = 5;
const LONGEST_REST_MS = 2000;

/**
 * @param {Link} link
 * @param {string} route
 * @param {Record<string, number>} numbers
 */
const get = (link, route, numbers = {}) =>
  link.request(
    "GET",
    route,
    Object.fromEntries(Object.entries(numbers).map(([key, value]) => [key, String(value)])),
  );

/**
 * @param {Link} link
 * @returns {Promise<Level>}
 */
export const fetchLevel = async (link) => (await get(link, "level")).json();

/**
 * @param {Link} link
 * @param {Point} source
 * @returns {Promise<Paths | null>}
 */
export const fetchPaths = async (link, [x, y, z]) =>
  (await get(link, "level/paths", { x, y, z })).json();

/**
 * @param {Link} link
 * @param {Area} area
 * @returns {Promise<Cut>}
 */
export async function fetchCut(link, area) {
  const bytes = await (await get(link, "level/plan", area)).arrayBuffer();
  const cellsEnd = 2 * area.columns * area.rows;
  const wallsEnd = cellsEnd + 4 + 4 * WALL_FLOATS * new DataView(bytes).getUint32(cellsEnd, true);
  return {
    area,
    cells: new Uint8Array(bytes, 0, cellsEnd),
    walls: new Float32Array(bytes.slice(cellsEnd + 4, wallsEnd)),
    surfaces: JSON.parse(new TextDecoder().decode(bytes.slice(wallsEnd))),
  };
}

/**
 * Runs `step` again and again while `isWanted`. It rests for at least as long as each step took,
 * so that a heavy level or a busy machine is asked less often.
 * @param {() => boolean} isWanted
 * @param {number} restMs
 * @param {() => Promise<unknown>} step
 * @returns {() => void} starts it, unless it is running
 */
export function repeater(isWanted, restMs, step) {
  let isRunning = false;
  return async () => {
    if (isRunning) return;
    for (isRunning = true; isWanted();) {
      const began = performance.now();
      await step().catch((error) => {
        // The page's banner tells of a lost connection.
        if (!(error instanceof RequestError && error.status === 0)) reportError(error);
      });
      const rest = Math.max(restMs, Math.min(performance.now() - began, LONGEST_REST_MS));
      await new Promise((resolve) => setTimeout(resolve, rest));
    }
    isRunning = false;
  };
}
