// What the view knows of the engine's level, listener and sources, and what it does to them.
import { quote } from "../format.js";
import { Handle, MOVE_SECONDS, spell } from "./handle.js";
import { fetchLevel, fetchPaths } from "./survey.js";

/**
 * @typedef {import("../link.js").Point} Point
 * @typedef {object} Source
 * @property {number} id
 * @property {string} sound
 * @property {string} label
 * @property {Handle} handle
 * @property {boolean} isLasting unlike a footstep, which would be gone before it could be chosen
 * @property {boolean} isHeard
 */

const EAR_HEIGHT = 1.6;
const LASTING_SECONDS = 3;
// The listener is a game's once it has moved in so many reports, each within that time of the last.
const DRIVEN = { reports: 8, ms: 1000 };

export class World {
  /** @type {import("./survey.js").Level} */
  level = { levels: [], failed: null, parts: [], emitters: [] };
  /** @type {Map<number, Source>} */
  sources = new Map();
  /** @type {Source | undefined} */
  selected;
  /** Those of the selected source. @type {import("./survey.js").Paths | null} */
  paths = null;
  /** Degrees clockwise from -Z, which is up in the plan. */
  heading = 0;
  #strayMoves = 0;
  #strayAt = -Infinity;
  /** The sound whose next voice is to be selected. @type {string | null} */
  #awaitedSound = null;
  /** The level whose floor the listener is to be put on. @type {string | null} */
  #awaitedLevel = null;
  #isAuditioning = false;
  /** @type {Map<string, number>} */
  #counts = new Map();

  /**
   * @param {import("../studio.js").Studio} studio
   * @param {() => void} changed
   */
  constructor(studio, changed) {
    this.studio = studio;
    this.changed = changed;
    this.listener = new Handle(studio, "listener");
  }

  /** Whether something else keeps moving the listener. */
  get isDriven() {
    return this.#strayMoves >= DRIVEN.reports && performance.now() < this.#strayAt + DRIVEN.ms;
  }

  /** @returns {Point} */
  get facing() {
    const radians = (this.heading * Math.PI) / 180;
    return [Math.sin(radians), 0, -Math.cos(radians)];
  }

  get isLoading() {
    return this.#awaitedLevel !== null;
  }

  get lasting() {
    return [...this.sources.values()].filter((source) => source.isLasting);
  }

  /** @param {import("../link.js").Mix} mix */
  noteMix({ listener, facing }) {
    const outcome = this.listener.observe(listener);
    const { heading } = this;
    if (!this.listener.isInHand) this.heading = (Math.atan2(facing[0], -facing[2]) * 180) / Math.PI;
    if (outcome === "put back") this.studio.notify("The game has put its listener back.");
    if (outcome !== "still") {
      const now = performance.now();
      this.#strayMoves = now < this.#strayAt + DRIVEN.ms ? this.#strayMoves + 1 : 1;
      this.#strayAt = now;
    }
    if (outcome !== "still" || heading !== this.heading) this.changed();
  }

  /** @param {import("../link.js").Voice[]} voices */
  noteVoices(voices) {
    const known = this.sources;
    this.sources = new Map();
    for (const voice of voices) {
      if (!voice.at) continue;
      const source = known.get(voice.id) ?? this.#meet(voice);
      this.sources.set(voice.id, source);
      source.isHeard = voice.state === "playing";
      if (voice.state !== "waiting" && (voice.length === 0 || voice.length > LASTING_SECONDS))
        this.#list(source);
      if (source.handle.observe(voice.at) === "put back")
        this.studio.notify(`The game has put ${source.label} back.`);
    }
    this.#nameEmitters();
    if (!this.selected || !this.sources.has(this.selected.id)) this.select(this.lasting[0]);
    this.changed();
  }

  /** @param {import("../link.js").Voice} voice */
  #meet({ id, sound }) {
    const handle = new Handle(this.studio, `@${id}`);
    const source = { id, sound, label: sound, handle, isLasting: false, isHeard: false };
    if (sound === this.#awaitedSound) {
      this.#awaitedSound = null;
      this.#list(source);
      this.select(source);
    }
    return source;
  }

  /**
   * Those of one sound are numbered, to tell them apart.
   * @param {Source} source
   */
  #list(source) {
    if (source.isLasting) return;
    const number = (this.#counts.get(source.sound) ?? 0) + 1;
    this.#counts.set(source.sound, number);
    Object.assign(source, { isLasting: true, label: `${source.sound} ${number}` });
  }

  // An emitter is moved by its name, so that a recording of the move can be played again.
  #nameEmitters() {
    const parts = new Set(this.level.parts.map((part) => part.name));
    for (const { name, voice } of this.level.emitters) {
      const source = this.sources.get(voice);
      if (!source) continue;
      Object.assign(source, { label: name, isLasting: true });
      if (!parts.has(name) && name !== "listener") source.handle.word = quote(name);
    }
  }

  async survey() {
    const { link } = this.studio;
    const { selected } = this;
    const [level, paths] = await Promise.all([
      fetchLevel(link),
      selected ? fetchPaths(link, selected.handle.at) : null,
    ]);
    this.level = level;
    if (selected === this.selected) this.paths = paths;
    this.#nameEmitters();
    if (level.levels.join() === this.#awaitedLevel) this.#enter(level.scene);
    if (this.isLoading && level.failed === this.#awaitedLevel) {
      this.studio.notify(`${level.failed} could not be loaded.`, "error");
      this.#awaitedLevel = null;
    }
    this.changed();
  }

  /** @param {import("./survey.js").Scene | undefined} scene */
  #enter(scene) {
    this.#awaitedLevel = null;
    if (!scene) return;
    const { start, floor } = scene;
    const height = floor ? this.listener.at[1] - floor.y : 0;
    if (this.isDriven || (height > EAR_HEIGHT / 2 && height < 2 * EAR_HEIGHT)) return;
    this.listener.moveTo([start[0], start[1] + EAR_HEIGHT, start[2]], "");
  }

  /**
   * Runs lines that are to be heard. The first of them may have a device to open.
   * @param {string} lines
   */
  async audition(lines) {
    if (this.#isAuditioning) return this.studio.run(lines);
    this.#isAuditioning = true;
    return this.studio.audition(lines).finally(() => (this.#isAuditioning = false));
  }

  /** Sees that footsteps will be heard. */
  expectSteps() {
    if (!this.#isAuditioning) void this.audition("motion velocity=0,0,0 state=ground");
  }

  /** Puts the parts and emitters back as their documents have them. */
  async reset() {
    const lines = this.level.levels.map((name, i) => `level ${quote(name)} add=${i > 0}`);
    await this.audition(lines.join("\n"));
  }

  /**
   * A worker reads each level, so its faults come by the log.
   * @param {import("../link.js").Line} line
   */
  noteLog({ level, text }) {
    if (level === "error" && text.includes(".level.toml")) this.studio.notify(text, level);
  }

  /** @param {string} name empty for none */
  async load(name) {
    this.#awaitedLevel = name || null;
    await (name ? this.audition(`level ${quote(name)}`) : this.studio.run("level -"));
  }

  /** @param {Source | undefined} source */
  select(source) {
    if (source === this.selected) return;
    this.selected = source;
    this.paths = null;
    this.changed();
  }

  /**
   * @param {Point} at
   * @param {number} [heading]
   * @param {{seconds: number, velocity: Point}} [stride] for one who walks there
   */
  placeListener(at, heading = this.heading, stride) {
    if (this.isDriven) return;
    this.heading = heading;
    // A motion with `over` is one tick, so the steps end even if the browser vanishes.
    const over = `over=${(stride?.seconds ?? MOVE_SECONDS).toFixed(3)}`;
    const rest = stride ? `\nmotion velocity=${spell(stride.velocity)} ${over}` : " velocity=0,0,0";
    this.listener.moveTo(at, `facing=${spell(this.facing)} ${over}${rest}`);
    this.changed();
  }

  /** @param {Point} at */
  placeSource(at) {
    this.selected?.handle.moveTo(at);
    this.changed();
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  nudgeSource(right, down) {
    const at = this.selected?.handle.at;
    if (at) this.placeSource([at[0] + right, at[1], at[2] + down]);
  }

  /**
   * It loops, a little way in front of the listener.
   * @param {string} sound
   */
  async addSource(sound) {
    const at = this.listener.at.map((value, i) => value + 2 * this.facing[i]);
    this.#awaitedSound = sound;
    await this.audition(`play ${quote(sound)} at=${spell(at)} loop=true`);
  }

  async removeSource() {
    if (this.selected) await this.studio.run(`stop @${this.selected.id}`);
  }
}
