// The latest landings, each against the speeds from which it is heard and from which it hurts.
import { box, el, fill, panel } from "../dom.js";

const KEPT = 30;

/** @param {import("../link.js").Cue} cue */
function makeRow({ cue, surface, speed = 0, threshold = 0, severity = 0 }) {
  const hurtsFrom = severity > 0 ? speed / severity : Infinity;
  const span = Math.max(speed, Math.min(hurtsFrom, 4 * Math.max(speed, 5)), threshold) * 1.15;
  const percent = (/** @type {number} */ value) => `${(100 * value) / span}%`;
  const bar = box("span");
  bar.style.width = percent(speed);
  const marks = [threshold, hurtsFrom].map((value, i) => {
    const mark = el("div", { className: i ? "mark hurts" : "mark", hidden: value > span });
    mark.style.left = percent(value);
    return mark;
  });
  const verdict = cue === "suppressed" ? "silent" : severity >= 1 ? "hurts" : "thud";
  const limit =
    verdict === "silent"
      ? `heard from ${threshold}`
      : isFinite(hurtsFrom)
        ? `hurts from ${hurtsFrom.toFixed(1)}`
        : "never hurts";
  return box(
    `landing ${verdict}`,
    box("clip", surface),
    box("number", `${speed.toFixed(1)} m/s`),
    box("track", bar, ...marks),
    box("verdict", verdict),
    box("dim clip", limit),
  );
}

export function makeLandings() {
  const list = box("landings");
  const clear = () => fill(list, box("empty", "Nobody has landed yet."));
  clear();
  return {
    root: panel("Landings", [box("dim", "newest first")], list),
    clear,
    /** @param {import("../link.js").Cue[]} cues */
    add(cues) {
      const landings = cues.filter(
        ({ cue, sound, reason }) => cue === "land" || (reason === "speed" && sound === "land"),
      );
      if (landings.length > 0)
        fill(
          list,
          ...[...landings.map(makeRow).reverse(), ...list.querySelectorAll(".landing")].slice(
            0,
            KEPT,
          ),
        );
    },
  };
}
