import { box } from "../dom.js";

/** @returns {import("../studio.js").View} */
export function makeVoices() {
  return { root: box("voices") };
}
