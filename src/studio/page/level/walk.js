// Walking the listener with the keys.
import { MOVE_SECONDS } from "./handle.js";

const WALK = 2.5; // metres a second
const RUN = 6;
const TURN = 120; // degrees a second
const CLIMB = 1.5;
const STAIR = 0.45; // the most that a floor may rise or fall, for the listener to go with it
const LONGEST_TICK = 0.25;

/** By place on the keyboard, whatever its layout. @type {Record<string, [string, number]>} */
const KEYS = {
  KeyW: ["forward", 1],
  KeyS: ["forward", -1],
  KeyD: ["right", 1],
  KeyA: ["right", -1],
  ArrowUp: ["forward", 1],
  ArrowDown: ["forward", -1],
  ArrowRight: ["right", 1],
  ArrowLeft: ["right", -1],
  KeyE: ["turn", 1],
  KeyQ: ["turn", -1],
  KeyR: ["up", 1],
  KeyF: ["up", -1],
};

export class Walker {
  /** @type {Set<string>} */
  #held = new Set();
  #isRunning = false;
  #timer = 0;
  #tickedAt = 0;
  /** @type {number | undefined} */
  #floor;

  /**
   * @param {import("./world.js").World} world
   * @param {() => void} moved
   */
  constructor(world, moved) {
    this.world = world;
    this.moved = moved;
    addEventListener("keyup", (event) => {
      this.#isRunning = event.shiftKey;
      // On a Mac, a key that is let go while Command is down is never reported.
      if (event.key === "Meta") this.#held.clear();
      this.#held.delete(event.code);
      if (this.#held.size === 0) this.stop();
    });
    addEventListener("blur", () => this.stop());
  }

  /**
   * False if it is not one of the keys for walking.
   * @param {KeyboardEvent} event
   */
  press(event) {
    this.#isRunning = event.shiftKey;
    if (!(event.code in KEYS)) return false;
    this.#held.add(event.code);
    if (this.#timer || this.world.isDriven) return true;
    this.#floor = this.world.level.scene?.floor?.y;
    this.#timer = setInterval(() => this.#tick(), 1000 * MOVE_SECONDS);
    this.world.expectSteps();
    // The first tick is at once, so that a tap moves it too.
    this.#tickedAt = performance.now() - 1000 * MOVE_SECONDS;
    this.#tick();
    return true;
  }

  stop() {
    this.#held.clear();
    if (!this.#timer) return;
    clearInterval(this.#timer);
    this.#timer = 0;
    const { world } = this;
    world.placeListener(world.listener.at, world.heading, {
      seconds: MOVE_SECONDS,
      velocity: [0, 0, 0],
    });
  }

  /** @param {string} axis */
  #push(axis) {
    const pushes = [...this.#held].map((code) => (KEYS[code][0] === axis ? KEYS[code][1] : 0));
    return Math.sign(pushes.reduce((sum, push) => sum + push, 0));
  }

  #riseOfFloor() {
    const floor = this.world.level.scene?.floor?.y;
    if (floor === undefined) return 0;
    const rise = floor - (this.#floor ?? floor);
    this.#floor = floor;
    return Math.abs(rise) <= STAIR ? rise : 0;
  }

  #tick() {
    const { world } = this;
    const now = performance.now();
    const seconds = Math.min(Math.max((now - this.#tickedAt) / 1000, 0.001), LONGEST_TICK);
    this.#tickedAt = now;
    const [forward, right] = [this.#push("forward"), this.#push("right")];
    const speed = (this.#isRunning ? RUN : WALK) / (Math.hypot(forward, right) || 1);
    const [aheadX, , aheadZ] = world.facing;
    const alongX = speed * (forward * aheadX - right * aheadZ);
    const alongZ = speed * (forward * aheadZ + right * aheadX);
    const rise = this.#push("up") * CLIMB * seconds + this.#riseOfFloor();
    const [x, y, z] = world.listener.at;
    world.placeListener(
      [x + alongX * seconds, y + rise, z + alongZ * seconds],
      world.heading + this.#push("turn") * TURN * seconds,
      { seconds, velocity: [alongX, 0, alongZ] },
    );
    // The device opens only when a step falls, which may be after the last wait for it ended.
    if (world.studio.link.latest.mix?.output.state === "idle") world.expectSteps();
    this.moved();
  }
}
