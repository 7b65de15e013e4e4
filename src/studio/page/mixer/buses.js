// The tree of buses, a row for each.
import { box, button, el, fill, panel, setText } from "../dom.js";
import { formatDb, quote, toDb } from "../format.js";
import { FLOOR_DB, makeMeter, shareOf } from "../meter.js";
import { followInField, makeSlider } from "../slider.js";
import { saveGain } from "./mix_file.js";

/** @typedef {import("../link.js").Bus} Bus */

const LOWPASS_OPEN = 20000;

/**
 * Each after its parent.
 * @param {Bus[]} buses
 * @param {string | null} parent
 * @returns {{bus: Bus, depth: number}[]}
 */
function inTreeOrder(buses, parent = null, depth = 0) {
  return buses
    .filter((bus) => bus.parent === parent)
    .flatMap((bus) => [{ bus, depth }, ...inTreeOrder(buses, bus.name, depth + 1)]);
}

/**
 * All that is acting on it beyond its own gain and its fader.
 * @param {Bus} bus
 */
function influencesOn(bus) {
  const snapshotDb = bus.gain_db - bus.own_gain_db;
  return [
    bus.paused && ["warning", "paused"],
    bus.duck_db < -0.05 && ["duck", `duck ${formatDb(bus.duck_db)}`],
    Math.abs(snapshotDb) > 0.05 && ["snapshot", `snapshot ${formatDb(snapshotDb)}`],
    bus.lowpass < LOWPASS_OPEN && ["snapshot", `low-pass ${bus.lowpass} Hz`],
  ].filter((influence) => influence !== false);
}

/**
 * @param {import("../studio.js").Studio} studio
 * @param {string} name
 */
function makeVolume(studio, name) {
  let volume = 1;
  let unmuted = 1;
  const set = (/** @type {number} */ value) =>
    studio.run(`set ${quote(`bus.${name}.volume`)} ${(volume = value)}`);
  const fader = makeSlider(`${name} volume`, { min: FLOOR_DB, max: 0, step: 0.5 }, (db) =>
    set(db > FLOOR_DB ? 10 ** (db / 20) : 0),
  );
  fader.root.ondblclick = () => set(1);
  const readout = box("number");
  const mute = button("M", () => set(volume > 0 ? 0 : unmuted), "mute");
  mute.title = mute.ariaLabel = `Mute ${name}`;
  return {
    cells: [fader.root, readout, mute],
    /** @param {number} value */
    follow(value) {
      volume = value;
      unmuted = value || unmuted;
      fader.follow(toDb(value));
      setText(readout, formatDb(toDb(value)));
      fader.root.ariaValueText = `${readout.textContent} dB`;
      mute.ariaPressed = String(value === 0);
    },
  };
}

/**
 * @param {import("../studio.js").Studio} studio
 * @param {string} name
 * @param {number} depth
 */
function makeRow(studio, name, depth) {
  const spec = studio.link.latest.project?.buses.find((bus) => bus.name === name);
  const routing = [...(spec?.effects ?? []), ...(spec?.sends ?? []).map((to) => `→ ${to}`)].join(
    " · ",
  );
  const title = box(
    "name",
    box("clip", name),
    routing && el("div", { className: "clip dim", title: routing }, routing),
  );
  title.style.marginLeft = `${14 * Math.min(depth, 5)}px`;
  const meter = makeMeter(`${name} level`);
  const peak = box("number dim");
  const volume = makeVolume(studio, name);
  const gain = el("input", {
    type: "number",
    step: "any",
    required: true,
    "aria-label": `${name} gain_db`,
    onchange: () =>
      gain.validity.valid && saveGain(studio.link, name, gain.valueAsNumber).catch(studio.fail),
  });
  const acting = box("acting");
  return {
    root: box("bus", title, meter.root, peak, ...volume.cells, gain, acting),
    /** @param {Bus} bus */
    follow(bus) {
      const heldDb = meter.set(bus.peak_db);
      setText(peak, heldDb > FLOOR_DB ? formatDb(heldDb) : "");
      peak.classList.toggle("error", heldDb > 0);
      volume.follow(bus.volume);
      followInField(gain, bus.own_gain_db);
      fill(acting, ...influencesOn(bus).map(([kind, text]) => box(`chip ${kind}`, text)));
    },
  };
}

function makeHead() {
  const ticks = [-48, -36, -24, -12, 0].map((db) => {
    const tick = el("span", {}, db ? `−${-db}` : "0");
    tick.style.left = `${100 * shareOf(db)}%`;
    return tick;
  });
  const fader = el(
    "div",
    { title: "The setting bus.NAME.volume. It lasts for this run" },
    "Fader, dB (not saved)",
  );
  const gain = el("div", { className: "number", title: "Saved in mix.toml" }, "gain_db");
  return box(
    "bus head",
    box("", "Bus"),
    box("scale", ...ticks),
    box("number", "Peak"),
    fader,
    box(""),
    box(""),
    gain,
    box("acting", "Acting now"),
  );
}

/** @param {import("../studio.js").Studio} studio */
export function makeBuses(studio) {
  const list = box("buses");
  const edit = button("Edit mix.toml", () => studio.go("sounds", { path: "mix.toml" }));
  /** @type {Map<string, ReturnType<typeof makeRow>>} */
  let rows = new Map();
  let shape = "";
  return {
    root: panel("Buses", [edit], list),
    /** @param {import("../link.js").Mix} mix */
    follow({ buses }) {
      const now = JSON.stringify([
        buses.map((bus) => [bus.name, bus.parent]),
        studio.link.latest.project?.buses,
      ]);
      if (now !== shape) {
        const focused = list.contains(document.activeElement) && document.activeElement?.ariaLabel;
        rows = new Map(
          inTreeOrder(buses).map(({ bus, depth }) => [bus.name, makeRow(studio, bus.name, depth)]),
        );
        fill(list, makeHead(), ...[...rows.values()].map((row) => row.root));
        [...list.querySelectorAll("input")].find((input) => input.ariaLabel === focused)?.focus();
        shape = now;
      }
      for (const bus of buses) rows.get(bus.name)?.follow(bus);
    },
  };
}
