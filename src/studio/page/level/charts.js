// The panels of figures: the selected source's paths and losses, and the decay at the listener.
import { box, el, fill, panel, setText } from "../dom.js";
import { formatDb } from "../format.js";
import { INK } from "./colours.js";
import { fixed, keyed } from "./widgets.js";

/** @typedef {import("./world.js").World} World */

const OCTAVES = ["125", "250", "500", "1k", "2k", "4k", "8k", "16k"];
const AT_1_KHZ = 3;

/**
 * A bar for each octave, under its figure.
 * @param {string} name
 * @param {string} colour
 * @param {number[]} tops the full heights that it chooses among
 * @param {number} decimals
 */
function octaveChart(name, colour, tops, decimals) {
  const columns = OCTAVES.map((octave) => {
    const [figure, bar] = [
      el("output", { ariaLive: "off", "aria-label": `${name} at ${octave}` }),
      box("fill"),
    ];
    bar.style.background = colour;
    return { figure, bar, root: box("octave", box("well", figure, bar), box("dim", octave)) };
  });
  return {
    root: box("chart", ...columns.map((column) => column.root)),
    /** @param {(number | null)[]} values */
    show(values) {
      const most = Math.max(0, ...values.map(Number));
      const top = tops.find((height) => height >= most) ?? most;
      columns.forEach(({ figure, bar }, i) => {
        const value = values[i] ?? null;
        setText(figure, value === null ? "–" : fixed(value, value < 100 ? decimals : 0));
        bar.style.height = `${(82 * Math.max(value ?? 0, 0)) / top}%`;
      });
    },
  };
}

/** @param {import("./survey.js").Contact} contact */
const nameOf = ({ part, material }) =>
  part && part !== material ? `${part} (${material})` : material;

/**
 * Each has a shape and a colour, what it is, its length and its level against the straight way in the open.
 * @param {import("./survey.js").Paths} paths
 * @returns {["line" | "dashes" | "patch", string, string, string, string][]}
 */
function rowsOf({ metres, walls, detours, echoes }) {
  const length = (/** @type {number} */ value) => `${fixed(value, 1)} m`;
  const loss = (/** @type {number} */ db) => `${fixed(-db, 1)} dB`;
  /** @type {ReturnType<typeof rowsOf>} */
  const rows = walls.length
    ? [["dashes", INK.blocked, "Straight, hidden", length(metres), ""]]
    : [["line", INK.clear, "Straight, in sight", length(metres), loss(0)]];
  for (const wall of walls)
    rows.push(["patch", INK.blocked, `through ${nameOf(wall)}`, "", loss(wall.loss_db[AT_1_KHZ])]);
  for (const { corners, door, metres, loss_db } of detours) {
    const round = `Round ${corners.length} corner${corners.length === 1 ? "" : "s"}`;
    const what = door ? "Through a shut door" : round;
    rows.push(["line", INK.detour, what, length(metres), loss(loss_db[AT_1_KHZ])]);
  }
  // An echo's level is against the source at a metre, and the others' against the straight way.
  const spreading = 20 * Math.log10(Math.max(metres, 1));
  for (const echo of echoes) {
    const what = `Echo off ${nameOf(echo)}, +${fixed(1000 * echo.delay, 1)} ms`;
    rows.push(["line", INK.echo, what, length(echo.metres), loss(-echo.gain_db - spreading)]);
  }
  return rows;
}

/** @param {World} world */
export function makePaths(world) {
  const name = el("span", { className: "clip dim" });
  const list = box("ways");
  const root = panel("Paths", [name], list);
  let shown = "";
  const draw = () => {
    const { selected, paths, level } = world;
    setText(name, selected ? `from ${selected.label}` : "");
    const rows = paths ? rowsOf(paths) : [];
    const excuse = !level.scene
      ? "Load a level to see paths."
      : selected
        ? ""
        : "Add or select a source.";
    const key = JSON.stringify([rows, excuse]);
    if (key === shown) return;
    shown = key;
    const cells = rows.flatMap(([shape, colour, what, length, loss]) => [
      keyed(shape, colour, what),
      box("number dim", length),
      box("number", loss),
    ]);
    const head = [box("dim", "Way"), box("number dim", "Length"), box("number dim", "Level")];
    fill(list, ...(rows.length ? [...head, ...cells] : [box("dim", excuse)]));
  };
  return { root, draw };
}

/** @param {World} world */
export function makeLoss(world) {
  const chart = octaveChart("Loss", INK.blocked, [30, 60, 120], 1);
  const unit = el("span", { className: "dim" }, "dB, by walls and corners");
  return {
    root: panel("Loss per octave", [unit], chart.root),
    draw: () => chart.show(world.paths?.loss_db ?? []),
  };
}

/** @param {World} world */
export function makeDecay(world) {
  const chart = octaveChart("Decay", INK.source, [1, 2, 4, 8], 2);
  const unit = el("span", { className: "dim" }, "T30 in s, at the listener");
  const strength = box("strength dim");
  const draw = () => {
    const { t30 = [], reverb_db = 0 } = world.level.scene ?? {};
    chart.show(t30);
    // Outdoors a tail may be long and yet hardly heard, so its level is given too.
    const level = `Level at 1 kHz: ${formatDb(reverb_db)} dB against the sound at 1 m`;
    setText(strength, t30.some(Boolean) ? level : "There is no tail here.");
  };
  return { root: panel("Decay per octave", [unit], chart.root, strength), draw };
}
