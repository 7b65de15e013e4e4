// Why a voice is that loud: the verb `explain`, as a chart in which each gain begins where the one
// before left off.
import { box, button, fill, panel, setText } from "../dom.js";
import { SILENT_DB, clamp, formatDb } from "../format.js";

/**
 * @typedef {{what: string, db: number | null}} Step the level is null for a mere remark
 * @typedef {{title: string, steps: Step[]}} Wave
 */

const LOWEST_DB = -96;

/**
 * @param {string} text
 * @returns {{heading: string, waves: Wave[]}}
 */
function parse(text) {
  const [heading, ...lines] = text.trimEnd().split("\n");
  /** @type {Wave[]} */
  const waves = [];
  for (const line of lines) {
    const [, level, what] = line.match(/^ {4}\s*(?:([-+][\d.]+|silent)(?: dB)? {2})?(.*)$/) ?? [];
    if (what === undefined) waves.push({ title: line.trim(), steps: [] });
    else
      waves
        .at(-1)
        ?.steps.push({ what, db: level ? (isFinite(+level) ? +level : SILENT_DB) : null });
  }
  return { heading, waves };
}

/** @param {Step[]} steps the last is the total */
function chart(steps) {
  let sum = 0;
  const spans = steps.map(({ db }, i) =>
    i < steps.length - 1 ? [sum, (sum += db ?? 0)] : [0, db ?? 0],
  );
  const high = Math.ceil(Math.max(...spans.flat()) / 6) * 6;
  const low = clamp(Math.floor(Math.min(...spans.flat()) / 12) * 12, LOWEST_DB, -24);
  const place = (/** @type {number} */ db) => 100 * clamp((db - low) / (high - low), 0, 1);
  const rows = steps.map(({ what, db }, i) => {
    const kind =
      i === steps.length - 1
        ? "total"
        : db === null
          ? "remark"
          : db < 0
            ? "loss"
            : db > 0
              ? "boost"
              : "even";
    const [from, to] = spans[i].map(place);
    const bar = box("span");
    bar.style.left = `${Math.min(from, to)}%`;
    bar.style.width = `${Math.abs(to - from)}%`;
    return box(
      `step ${kind}`,
      box("", what),
      ...(db === null ? [] : [box("number", formatDb(db)), box("track", bar)]),
    );
  });
  return [
    box(
      "step axis",
      box(""),
      box("number", "dB"),
      box("row", box("grow", formatDb(low)), formatDb(high)),
    ),
    ...rows,
  ];
}

/** @param {import("../studio.js").Studio} studio */
export function makeLosses(studio) {
  const note = box(
    "empty",
    "Choose a voice or a cue to see every gain between its wave and the output.",
  );
  const charts = box("losses");
  const sound = box("clip");
  /** @type {{id: number, sound: string} | undefined} */
  let voice;
  let isAsking = false;
  const stop = button("Stop", () => studio.run(`stop @${voice?.id}`));
  stop.disabled = true;

  async function refresh() {
    const asked = voice;
    if (!asked || isAsking) return;
    isAsking = true;
    const reply = await studio.link.send(`explain @${asked.id}`);
    isAsking = false;
    if (asked !== voice) return refresh();
    const { heading, waves } = parse(reply.output[0]?.text ?? "");
    note.hidden = waves.length > 0;
    stop.disabled = waves.length === 0;
    setText(note, heading);
    // A short sound is over before it can be read, so its last chart stays.
    charts.classList.toggle("stale", waves.length === 0);
    if (waves.length > 0)
      fill(charts, ...waves.flatMap((wave) => [box("wave", wave.title), ...chart(wave.steps)]));
  }

  return {
    root: panel("Why it is that loud", [sound, stop], note, charts),
    refresh,
    /** @param {{id: number, sound: string} | undefined} chosen */
    choose(chosen) {
      voice = chosen;
      setText(sound, chosen?.sound ?? "");
      fill(charts);
      void refresh();
    },
  };
}
