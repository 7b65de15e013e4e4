// The panels for the listener and the named parts, and the choice of a level.
import { box, button, el, fill, panel, setText } from "../dom.js";
import { quote } from "../format.js";
import { spell, Throttle } from "./handle.js";
import { fixed, numberField, pointFields } from "./widgets.js";

/** @typedef {import("./world.js").World} World */

const SWING_SECONDS = 0.2;

/** @param {World} world */
export function makeListener(world) {
  const place = pointFields(
    "Listener",
    () => world.listener.at,
    (at) => world.placeListener(at),
  );
  const heading = numberField("turn °", "Listener heading", 15, (degrees) =>
    world.placeListener(world.listener.at, degrees),
  );
  place.root.append(heading.root);
  const floor = el("span", { className: "clip dim" });
  const draw = () => {
    place.show(world.isDriven);
    heading.show(((Math.round(world.heading) % 360) + 360) % 360, world.isDriven);
    const { scene } = world.level;
    setText(floor, scene?.floor ? `on ${scene.floor.material}` : scene ? "over nothing" : "");
  };
  return { root: panel("Listener", [floor], place.root), draw };
}

/**
 * @param {World} world
 * @param {import("./survey.js").Part} part
 */
function makePart(world, { name, rotation }) {
  const throttle = new Throttle(world.studio);
  const angle = box("number dim");
  const slider = el("input", {
    type: "range",
    min: "-180",
    max: "180",
    step: "5",
    "aria-label": `Turn ${name}`,
  });
  slider.oninput = () => {
    const degrees = spell(rotation.with(1, slider.valueAsNumber));
    void throttle.send(`move ${quote(name)} rotation=${degrees} over=${SWING_SECONDS}`);
  };
  return {
    root: box("part", el("span", { className: "clip", title: name }, name), slider, angle),
    /** @param {import("./survey.js").Part} now */
    show(now) {
      rotation = now.rotation;
      if (!throttle.isFresh) slider.valueAsNumber = rotation[1];
      setText(angle, `${fixed(throttle.isFresh ? slider.valueAsNumber : rotation[1], 0)}°`);
    },
  };
}

/** @param {World} world */
export function makeParts(world) {
  const list = box("parts");
  const root = panel("Doors and parts", [], list);
  /** @type {ReturnType<typeof makePart>[]} */
  let rows = [];
  let names = "";
  const draw = () => {
    const { parts } = world.level;
    const now = JSON.stringify(parts.map((part) => part.name));
    if (now !== names) {
      names = now;
      rows = parts.map((part) => makePart(world, part));
      fill(list, ...rows.map((row) => row.root));
    }
    rows.forEach((row, i) => row.show(parts[i]));
    root.hidden = parts.length === 0;
  };
  return { root, draw };
}

/** @param {World} world */
export function makeChooser(world) {
  const root = el("select", { "aria-label": "Level" });
  const reset = button("Reset", () => world.reset());
  reset.title = "Put the level’s parts and emitters back";
  /** @type {string[]} */
  let offered = [];
  let shown = "";
  root.onchange = () => {
    shown = "";
    void world.load(root.value);
  };
  return {
    root,
    reset,
    offer: (/** @type {string[]} */ names) => void (offered = names),
    draw() {
      const { levels, scene } = world.level;
      const key = JSON.stringify([offered, levels, !scene]);
      reset.disabled = levels.length === 0;
      // What was chosen stays in the box while it loads, and goes if it could not.
      if (key === shown || world.isLoading) return;
      shown = key;
      const none = scene && levels.length === 0 ? "The game’s scenery" : "No level";
      const names = [...new Set([...offered, ...levels])];
      fill(
        root,
        el("option", { value: "" }, none),
        ...names.map((name) => el("option", { value: name }, name)),
      );
      if (levels.length > 1)
        root.append(el("option", { disabled: true, selected: true }, levels.join(" + ")));
      else root.value = levels[0] ?? "";
    },
  };
}
