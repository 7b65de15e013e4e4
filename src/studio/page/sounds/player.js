// The view's one voice. A new audition stops the one before.
import { quote } from "../format.js";
import { inTurn } from "./turns.js";

/** @typedef {import("../link.js").Voice} Voice */

const STOP = "stop studio-audition";
// A list of voices may have been made before the play, so it takes this many to show its absence.
const LISTS_TO_MISS = 2;

export class Player {
  /** The file that is playing. @type {string | null} */
  path = null;
  #sound = "";
  /** The voices from before the play: the game may be playing the same sound. @type {Set<number>} */
  #others = new Set();
  #missed = 0;
  #began = 0;
  #seen = { seconds: 0, pitch: 1, at: 0 };
  #turn = inTurn();
  #studio;
  #onChange;

  /**
   * @param {import("../studio.js").Studio} studio
   * @param {() => void} onChange
   */
  constructor(studio, onChange) {
    this.#studio = studio;
    this.#onChange = onChange;
    studio.link.on("voices", ({ voices }) => this.#follow(voices));
    studio.link.on("run", () => this.#set(null));
  }

  get elapsed() {
    return (performance.now() - this.#began) / 1000;
  }

  /** How far into its wave the voice is. */
  get seconds() {
    const { seconds, pitch, at } = this.#seen;
    return seconds + (pitch * (performance.now() - at)) / 1000;
  }

  /** @param {string | null} path */
  #set(path) {
    this.path = path;
    this.#onChange();
  }

  /** @param {Voice[]} voices */
  #follow(voices) {
    if (!this.path) return;
    const voice = voices.find(({ id, sound }) => sound === this.#sound && !this.#others.has(id));
    if (voice) this.#seen = { seconds: voice.seconds, pitch: voice.pitch, at: performance.now() };
    this.#missed = voice ? LISTS_TO_MISS - 1 : this.#missed + 1;
    if (this.#missed >= LISTS_TO_MISS) this.#set(null);
  }

  /**
   * @param {string} path
   * @param {string} sound
   * @param {string} [options] of the `play`
   */
  play(path, sound, options = "") {
    return this.#turn(async () => {
      const { link } = this.#studio;
      await link.send(STOP);
      this.#others = new Set(link.latest.voices?.voices.map(({ id }) => id));
      this.#sound = sound;
      this.#missed = -Infinity;
      this.#began = performance.now();
      this.#seen = { seconds: 0, pitch: 1, at: this.#began };
      this.#set(path);
      const plays = await this.#studio.audition(
        `play ${quote(sound)} as=studio-audition ${options}`,
      );
      this.#missed = 0;
      if (!plays) this.#set(null);
    });
  }

  stop() {
    return this.#turn(async () => {
      await this.#studio.link.send(STOP);
      this.#set(null);
    });
  }
}
