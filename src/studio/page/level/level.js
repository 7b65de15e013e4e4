// The Level view: its layout, its keys, and keeping it up to date while it is shown.
import { box, button, el, panel } from "../dom.js";
import { makeDecay, makeLoss, makePaths } from "./charts.js";
import { makeChooser, makeListener, makeParts } from "./controls.js";
import { Plan } from "./plan.js";
import { makeSources, NUDGE_METRES, selectOn } from "./sources.js";
import { repeater } from "./survey.js";
import { Walker } from "./walk.js";
import { World } from "./world.js";

const REST_MS = { survey: 100, ground: 60, files: 2000 };
const ZOOM = 1.5;

const HINTS = [
  ["W A S D", "walk"],
  ["Shift", "run"],
  ["Q E", "turn"],
  ["R F", "up, down"],
  ["[ ]", "choose a source"],
  ["I J K L", "move it"],
];

/**
 * @param {Plan} plan
 * @param {number} factor
 */
function zoom(plan, factor) {
  plan.camera.zoom(factor);
  plan.world.changed();
}

/**
 * What each key does, by its place on the keyboard or else by its character.
 * @param {Plan} plan
 * @returns {Partial<Record<string, () => unknown>>}
 */
function shortcutsFor(plan) {
  const { world } = plan;
  /** @param {() => void} act */
  const inView = (act) => () => {
    act();
    if (world.selected) plan.camera.reveal(world.selected.handle.at);
  };
  return {
    KeyI: inView(() => world.nudgeSource(0, -NUDGE_METRES)),
    KeyK: inView(() => world.nudgeSource(0, NUDGE_METRES)),
    KeyJ: inView(() => world.nudgeSource(-NUDGE_METRES, 0)),
    KeyL: inView(() => world.nudgeSource(NUDGE_METRES, 0)),
    "[": inView(() => selectOn(world, -1)),
    "]": inView(() => selectOn(world, 1)),
    Delete: () => world.removeSource(),
    "+": () => zoom(plan, ZOOM),
    "=": () => zoom(plan, ZOOM),
    "-": () => zoom(plan, 1 / ZOOM),
    0: () => plan.fit(),
  };
}

/**
 * @param {HTMLElement} root
 * @param {Plan} plan
 * @param {Walker} walker
 */
function followKeys(root, plan, walker) {
  const shortcuts = shortcutsFor(plan);
  addEventListener("keydown", (event) => {
    const { target, code, key } = event;
    if (root.hidden || event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey)
      return;
    // A slider needs only its arrows, so one can swing a door and walk on.
    const takers = code.startsWith("Arrow") ? "input, select" : "input:not([type=range]), select";
    if (target instanceof Element && (target.matches(takers) || target.closest("dialog"))) return;
    const shortcut = shortcuts[code] ?? shortcuts[key];
    shortcut?.();
    if (shortcut || walker.press(event)) event.preventDefault();
  });
}

/**
 * @param {Plan} plan
 * @param {ReturnType<typeof makeChooser>} choice
 */
function planPanel(plan, { root: chooser, reset }) {
  const tools = [
    chooser,
    reset,
    Object.assign(
      button("−", () => zoom(plan, 1 / ZOOM)),
      { ariaLabel: "Zoom out", title: "−" },
    ),
    Object.assign(
      button("+", () => zoom(plan, ZOOM)),
      { ariaLabel: "Zoom in", title: "+" },
    ),
    Object.assign(
      button("Fit", () => plan.fit()),
      { title: "0" },
    ),
  ];
  // A level that is picked from the open list can be walked at once. Arrows still step through it.
  let isByMouse = false;
  chooser.onpointerdown = () => (isByMouse = true);
  chooser.onkeydown = () => void (isByMouse = false);
  chooser.addEventListener("change", () => isByMouse && plan.marks.focus());
  const hints = HINTS.map(([keys, meaning]) => el("span", {}, el("kbd", {}, keys), meaning));
  return panel("Plan", tools, plan.root, plan.legend, box("hints dim", ...hints));
}

/**
 * @param {import("../link.js").ProjectFile[]} files
 * @param {string[]} roles
 */
const namesOf = (files, ...roles) =>
  [...new Set(files.filter((file) => roles.includes(file.role)).map((file) => file.name))].sort();

/**
 * @param {import("../studio.js").Studio} studio
 * @returns {import("../studio.js").View}
 */
export function makeLevel(studio) {
  const { link } = studio;
  let frame = 0;
  const world = new World(studio, () => {
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      for (const piece of [plan, chooser, ...left, ...right]) piece.draw();
    });
  });
  const plan = new Plan(world);
  const walker = new Walker(world, () => plan.camera.reveal(world.listener.at));
  const [chooser, sources] = [makeChooser(world), makeSources(world)];
  const left = [makeListener(world), sources, makeParts(world)];
  const right = [makePaths(world), makeLoss(world), makeDecay(world)];
  const root = box(
    "level",
    box("column", ...left.map((piece) => piece.root)),
    planPanel(plan, chooser),
    box("column figures", ...right.map((piece) => piece.root)),
  );
  followKeys(root, plan, walker);

  const isLive = () => !root.hidden && !document.hidden && link.latest.link === "open";
  const repeaters = [
    repeater(isLive, REST_MS.survey, () => world.survey()),
    repeater(isLive, REST_MS.ground, () => plan.update()),
    repeater(isLive, REST_MS.files, async () => {
      const files = await link.listFiles();
      chooser.offer(namesOf(files, "level"));
      sources.offer(namesOf(files, "sound", "audio"));
    }),
  ];
  const wake = () => repeaters.forEach((start) => start());
  document.addEventListener("visibilitychange", wake);
  link.on("link", wake);
  link.on("run", () => {
    plan.ground.forget();
    world.noteVoices([]);
  });
  link.on("log", (line) => isLive() && world.noteLog(line));
  link.on("mix", (mix) => isLive() && world.noteMix(mix));
  link.on("voices", ({ voices }) => isLive() && world.noteVoices(voices));
  return { root, show: wake, hide: () => walker.stop() };
}
