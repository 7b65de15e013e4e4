import { box } from "../dom.js";

/** @returns {import("../studio.js").View} */
export function makeMixer() {
  return { root: box("mixer") };
}
