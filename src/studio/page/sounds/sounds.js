import { box } from "../dom.js";

/** @returns {import("../studio.js").View} */
export function makeSounds() {
  return { root: box("sounds") };
}
