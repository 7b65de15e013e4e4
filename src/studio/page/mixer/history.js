// A graph of the last few seconds of a number.
import { el } from "../dom.js";
import { clamp } from "../format.js";

const POINTS = 250; // ten seconds of news
const HEIGHT = 64;

/**
 * @param {string} label
 * @param {"top" | "bottom"} base the edge that it grows from
 */
export function makeHistory(label, base) {
  const root = el("canvas", {
    className: "history",
    width: POINTS,
    height: HEIGHT,
    role: "img",
    "aria-label": label,
  });
  const shares = Array(POINTS).fill(0);
  return {
    root,
    /** @param {number} share of the height */
    add(share) {
      shares.shift();
      shares.push(clamp(share, 0, 1));
      const pen = root.offsetParent && root.getContext("2d");
      if (!pen) return;
      pen.clearRect(0, 0, POINTS, HEIGHT);
      pen.fillStyle = getComputedStyle(root).color;
      shares.forEach((each, x) => {
        const height = Math.ceil(each * HEIGHT);
        pen.fillRect(x, base === "top" ? 0 : HEIGHT - height, 1, height);
      });
    },
  };
}
