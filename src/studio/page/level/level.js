import { box } from "../dom.js";

/** @returns {import("../studio.js").View} */
export function makeLevel() {
  return { root: box("level") };
}
