import { box } from "../dom.js";

/** @returns {import("../studio.js").View} */
export function makeSettings() {
  return { root: box("settings") };
}
