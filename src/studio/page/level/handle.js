// Something that the page moves: the listener or a source.

/** @typedef {import("../link.js").Point} Point */

export const MOVE_SECONDS = 0.05;
// So long after a command has been taken, the engine's word counts again.
const TRUST_MS = 700;
const GAP_MS = 30;
const NEAR_METRES = 0.02;

/** @param {number[]} numbers */
export const spell = (numbers) => numbers.map((number) => Number(number.toFixed(3))).join(",");

/**
 * @param {Point} a
 * @param {Point} b
 */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

/** Sends one command at a time, and of those that come meanwhile only the last. */
export class Throttle {
  /** @type {string | null} */
  #next = null;
  #isBusy = false;
  #restedAt = -Infinity;

  /** @param {import("../studio.js").Studio} studio */
  constructor(studio) {
    this.studio = studio;
  }

  /** Whether the engine's news may be from before its last command. */
  get isFresh() {
    return this.#isBusy || performance.now() < this.#restedAt + TRUST_MS;
  }

  /** @param {string} lines */
  async send(lines) {
    this.#next = lines;
    if (this.#isBusy) return;
    this.#isBusy = true;
    while (this.#next !== null) {
      const reply = this.studio.run(this.#next);
      this.#next = null;
      await Promise.all([reply, new Promise((done) => setTimeout(done, GAP_MS))]);
    }
    this.#isBusy = false;
    this.#restedAt = performance.now();
  }
}

/** It is shown where it was put, until the engine has had time to say where it is. */
export class Handle {
  /** @type {Point} */
  at = [0, 0, 0];
  #isUnconfirmed = false;
  #throttle;

  /**
   * @param {import("../studio.js").Studio} studio
   * @param {string} word its name in a command
   */
  constructor(studio, word) {
    this.#throttle = new Throttle(studio);
    this.word = word;
  }

  get isInHand() {
    return this.#throttle.isFresh;
  }

  /**
   * It glides there with no speed, since a hand is fast enough to bend the pitch.
   * @param {Point} at
   * @param {string} [how] the rest of the command
   */
  moveTo(at, how = `over=${MOVE_SECONDS} velocity=0,0,0`) {
    this.at = at;
    this.#isUnconfirmed = true;
    void this.#throttle.send(`move ${this.word} to=${spell(at)} ${how}`);
  }

  /**
   * Takes the engine's word for where it is.
   * @param {Point} at
   * @returns {"still" | "moved" | "put back"} what something else has done to it
   */
  observe(at) {
    if (this.isInHand) return "still";
    const outcome = this.#isUnconfirmed ? "put back" : "moved";
    const hasMoved = distance(at, this.at) > (this.#isUnconfirmed ? NEAR_METRES : 0);
    this.at = at;
    this.#isUnconfirmed = false;
    return hasMoved ? outcome : "still";
  }
}
