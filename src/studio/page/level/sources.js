// The list of sources, and adding, placing and removing them.
import { box, button, el, fill, panel, setText } from "../dom.js";
import { distance } from "./handle.js";
import { fixed, pointFields } from "./widgets.js";

/**
 * @typedef {import("./world.js").World} World
 * @typedef {import("./world.js").Source} Source
 */

export const NUDGE_METRES = 0.25;
const ROW_PIXELS = 24;

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Selects the source so many places on in the list.
 * @param {World} world
 * @param {number} places
 */
export function selectOn(world, places) {
  const { lasting, selected } = world;
  const place = (selected ? lasting.indexOf(selected) : -1) + places;
  world.select(lasting[Math.max(Math.min(place, lasting.length - 1), 0)]);
}

/**
 * @param {World} world
 * @param {KeyboardEvent} event
 */
function pressInList(world, event) {
  const arrow = ARROWS[event.key];
  const places = { Home: -Infinity, End: Infinity, PageUp: -10, PageDown: 10 }[event.key];
  if (arrow && event.shiftKey) world.nudgeSource(NUDGE_METRES * arrow[0], NUDGE_METRES * arrow[1]);
  else if (arrow || places) selectOn(world, places ?? arrow[1]);
  else return;
  event.preventDefault();
}

/**
 * Only the rows in sight exist, since a game may have thousands of sources.
 * @param {World} world
 */
function makeList(world) {
  const rows = box("rows");
  const root = el(
    "div",
    { className: "list", role: "listbox", tabIndex: 0, "aria-label": "Sources" },
    rows,
  );
  root.onkeydown = (event) => pressInList(world, event);
  root.onscroll = world.changed;
  root.onpointerdown = ({ target, clientY }) => {
    const place = Math.floor((clientY - rows.getBoundingClientRect().top) / ROW_PIXELS);
    if (target !== root) world.select(world.lasting[place] ?? world.selected);
  };
  /** @type {Source | undefined} */
  let revealed;

  /** @type {(row: Element, source: Source, place: number, count: number) => void} */
  const drawRow = (row, source, place, count) => {
    const ariaSelected = String(source === world.selected);
    Object.assign(row, { id: `source-${source.id}`, title: source.sound, ariaSelected });
    Object.assign(row, { ariaPosInSet: String(place + 1), ariaSetSize: String(count) });
    setText(row.children[0], source.label);
    setText(row.children[1], `${fixed(distance(source.handle.at, world.listener.at), 1)} m`);
  };

  const draw = () => {
    const { lasting, selected } = world;
    rows.style.height = `${lasting.length * ROW_PIXELS}px`;
    if (selected && selected !== revealed) {
      const top = lasting.indexOf(selected) * ROW_PIXELS;
      root.scrollTop = Math.min(
        Math.max(root.scrollTop, top + ROW_PIXELS - root.clientHeight),
        top,
      );
      root.setAttribute("aria-activedescendant", `source-${selected.id}`);
    }
    revealed = selected;
    const first = Math.floor(root.scrollTop / ROW_PIXELS);
    const shown = lasting.slice(first, first + Math.ceil(root.clientHeight / ROW_PIXELS) + 1);
    rows.style.paddingTop = `${first * ROW_PIXELS}px`;
    while (rows.childElementCount > shown.length) rows.lastChild?.remove();
    while (rows.childElementCount < shown.length)
      rows.append(el("div", { role: "option" }, box("clip grow"), box("number dim")));
    shown.forEach((source, i) => drawRow(rows.children[i], source, first + i, lasting.length));
  };
  return { root, draw };
}

/** @param {World} world */
export function makeSources(world) {
  const list = makeList(world);
  const count = el("span", { className: "chip" });
  const remove = button("Remove", () => world.removeSource());
  const sounds = el("select", { className: "grow", "aria-label": "Sound to add" });
  const add = button("Add", () => world.addSource(sounds.value));
  const place = pointFields(
    "Source",
    () => world.selected?.handle.at,
    (at) => world.placeSource(at),
  );
  const root = panel("Sources", [count, remove], list.root, place.root, box("row", sounds, add));
  root.classList.add("sources");
  let offered = "";
  return {
    root,
    /** @param {string[]} names */
    offer(names) {
      if (names.join("\n") === offered) return;
      offered = names.join("\n");
      const chosen = sounds.value;
      fill(
        sounds,
        ...names.map((name) => el("option", { value: name, selected: name === chosen }, name)),
      );
    },
    draw() {
      list.draw();
      place.show();
      setText(count, String(world.lasting.length));
      remove.disabled = !world.selected;
      add.disabled = !sounds.value;
    },
  };
}
