import { box } from "../dom.js";

/** @returns {import("../studio.js").View} */
export function makeConsole() {
  return { root: box("console") };
}
