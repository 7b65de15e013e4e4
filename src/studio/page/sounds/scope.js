// A sound's picture, its figures, and the play head.
import { box, el, fill, messageOf } from "../dom.js";
import { formatDb } from "../format.js";
import { MARGIN, plot } from "./plot.js";
import { coalesced } from "./turns.js";

/**
 * @typedef {import("./plot.js").Picture} Picture
 * @typedef {{route: string, query: Record<string, string>, body: string, stamp?: string}} Subject a new stamp has it drawn again
 */

/**
 * @param {Response} response
 * @returns {Promise<Picture>}
 */
async function readPicture(response) {
  const bytes = new Uint8Array(await response.arrayBuffer());
  const end = bytes.indexOf(0);
  const head = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return { ...head, cells: bytes.subarray(end + 1) };
}

/** @param {Picture} picture */
function figuresOf({ format, seconds, cut, lanes, rate, lufs, true_peak_db, loop }) {
  /** @type {(name: string, value: string, className?: string) => HTMLElement} */
  const figure = (name, value, className = "") =>
    box("", el("dt", {}, name), el("dd", { className }, value));
  return [
    figure("Length", cut ? `first ${seconds.toFixed(0)} s` : `${seconds.toFixed(3)} s`),
    figure("Loudness", `${formatDb(lufs)} LUFS`),
    figure("True peak", `${formatDb(true_peak_db)} dBTP`, true_peak_db > 0 ? "error" : ""),
    figure("Channels", String(lanes.length)),
    figure("Rate", `${rate / 1000} kHz`),
    figure("Source", format === "render" ? "one play, mixed" : format),
    loop && figure("Loop", `${loop[0].toFixed(3)}–${loop[1].toFixed(3)} s`, "warning"),
  ];
}

export class Scope {
  #canvas = el("canvas", { role: "img", "aria-label": "Waveform and spectrogram" });
  #head = el("div", { className: "head", hidden: true });
  #note = box("note");
  #figures = el("dl", { className: "figures" });
  root = box("scope", box("plot", this.#canvas, this.#head, this.#note), this.#figures);
  /** @type {Subject | null} */
  #subject = null;
  /** @type {Picture | null} */
  #picture = null;
  #link;

  /** @param {import("../link.js").Link} link */
  constructor(link) {
    this.#link = link;
    new ResizeObserver(() => plot(this.#canvas, this.#picture)).observe(this.#canvas);
    link.on("link", (state) => state === "open" && !this.#picture && this.#fetch());
  }

  /** @param {string} [note] */
  clear(note = "") {
    this.#subject = null;
    this.#put(null, note);
  }

  /** @param {Subject} subject */
  show(subject) {
    if (JSON.stringify(subject) === JSON.stringify(this.#subject)) return;
    if (!this.#subject) this.#put(null, "Drawing…");
    this.#subject = subject;
    this.#fetch();
  }

  // While a slider moves, a picture that is a little late is better than none.
  #fetch = coalesced(async () => {
    if (!this.#subject) return;
    const { route, query, body } = this.#subject;
    const found = await this.#link
      .request("POST", route, query, { body })
      .then(readPicture)
      .catch(messageOf);
    if (this.#subject?.route !== route || this.#subject.query.path !== query.path) return;
    const root = `${this.#link.latest.hello?.folder}/`;
    if (typeof found === "string") this.#put(null, found.replaceAll(root, ""));
    else this.#put(found, "");
  });

  /**
   * @param {Picture | null} picture
   * @param {string} note
   */
  #put(picture, note) {
    this.#picture = picture;
    this.#note.textContent = note;
    fill(this.#figures, ...(picture ? figuresOf(picture) : []));
    plot(this.#canvas, picture);
  }

  /** @param {number | null} seconds */
  setHead(seconds) {
    const part = seconds !== null && this.#picture ? seconds / this.#picture.seconds : Infinity;
    const width = this.#canvas.clientWidth - MARGIN.left - MARGIN.right;
    this.#head.hidden = part > 1;
    if (part <= 1) this.#head.style.left = `${MARGIN.left + part * width}px`;
  }
}
