// The Mixer view.
import { box } from "../dom.js";
import { makeBuses } from "./buses.js";
import { makeParameters, makeSnapshots } from "./controls.js";
import { makeDucks } from "./ducks.js";
import { makeLoad } from "./load.js";

/**
 * @param {import("../studio.js").Studio} studio
 * @returns {import("../studio.js").View}
 */
export function makeMixer(studio) {
  const main = [makeBuses(studio), makeDucks(studio)];
  const side = [makeLoad(studio), makeSnapshots(studio), makeParameters(studio)];
  studio.link.on("mix", (mix) => [...main, ...side].forEach((part) => part.follow(mix)));
  const columns = [main, side].map((parts) => box("column", ...parts.map((part) => part.root)));
  return { root: box("mixer", ...columns) };
}
