// The Voices view: what is playing, why it is that loud, and what has happened.
import { box, el, panel, setText } from "../dom.js";
import { formatDb } from "../format.js";
import { shareOf } from "../meter.js";
import { makeCues } from "./cues.js";
import { makeLandings } from "./landings.js";
import { makeLosses } from "./losses.js";
import { Table } from "./table.js";

/** @typedef {import("../link.js").Voice} Voice */

/**
 * @param {(voice: Voice) => string} text
 * @returns {Pick<import("./table.js").Column<Voice>, "text" | "compare">}
 */
const sortable = (text) => ({ text, compare: (a, b) => text(a).localeCompare(text(b)) });

/** @type {import("./table.js").Column<Voice>[]} */
const COLUMNS = [
  { title: "Sound", width: "minmax(0, 1fr)", ...sortable((voice) => voice.sound) },
  { title: "Bus", width: "84px", ...sortable((voice) => voice.bus ?? "") },
  {
    title: "State",
    width: "56px",
    ...sortable((voice) => voice.state),
    kind: (voice) => (voice.state === "playing" ? "" : "dim"),
  },
  {
    title: "Gain into bus",
    width: "120px",
    isNumber: true,
    text: (voice) => formatDb(voice.gain_db),
    kind: () => "level",
    bar: (voice) => shareOf(voice.gain_db),
    compare: (a, b) => b.gain_db - a.gain_db,
  },
  {
    title: "Pitch",
    width: "40px",
    isNumber: true,
    text: (voice) => (voice.pitch ? voice.pitch.toFixed(2) : ""),
  },
  {
    title: "Distance",
    width: "68px",
    isNumber: true,
    text: ({ distance }) => (distance === undefined ? "" : `${distance.toFixed(1)} m`),
    compare: (a, b) => (a.distance ?? -1) - (b.distance ?? -1),
  },
  {
    title: "Time",
    width: "84px",
    isNumber: true,
    text: ({ seconds, length }) => `${seconds.toFixed(1)} / ${length ? length.toFixed(1) : "∞"}`,
    kind: () => "dim",
  },
];

/**
 * @param {import("../studio.js").Studio} studio
 * @returns {import("../studio.js").View}
 */
export function makeVoices(studio) {
  const { link } = studio;
  const losses = makeLosses(studio);
  const landings = makeLandings();
  const table = new Table("Voices", COLUMNS, losses.choose);
  const cues = makeCues(studio, ({ voice, sound = "" }) => {
    table.mark(voice);
    if (voice) losses.choose({ id: voice, sound });
  });
  const count = box("dim");
  const search = el("input", {
    type: "search",
    placeholder: "Filter",
    "aria-label": "Filter voices",
    oninput: draw,
  });
  const root = box(
    "voices",
    box("column", panel("Voices", [count, search], table.root), cues.root),
    box("column", losses.root, landings.root),
  );

  function draw() {
    if (root.hidden) return;
    const all = link.latest.voices?.voices ?? [];
    const wanted = search.value.toLowerCase();
    const shown = all.filter((voice) =>
      `${voice.sound} ${voice.bus} ${voice.state}`.toLowerCase().includes(wanted),
    );
    setText(count, wanted ? `${shown.length} of ${all.length}` : String(all.length));
    table.show(shown, all.length ? "No voice matches." : "Nothing is playing.");
    cues.draw();
    void losses.refresh();
  }

  link.on("voices", draw);
  link.on("cues", (news) => landings.add(cues.add(news)));
  link.on("run", () => {
    table.mark(undefined);
    losses.choose(undefined);
    landings.clear();
  });
  return { root, show: draw };
}
