// A peak meter.
import { box, el } from "./dom.js";
import { clamp, formatDb } from "./format.js";

export const FLOOR_DB = -60;
const HOLD_MS = 1500;

/**
 * How far along a meter or a fader a level lies, from 0 to 1.
 * @param {number} db
 */
export const shareOf = (db) => clamp(1 - db / FLOOR_DB, 0, 1);

/** @param {string} label */
export function makeMeter(label) {
  const dark = box("dark");
  const hold = box("hold");
  const limits = { "aria-valuemin": String(FLOOR_DB), "aria-valuemax": "0" };
  const root = el(
    "div",
    { className: "meter", role: "meter", "aria-label": label, ...limits },
    dark,
    hold,
  );
  let heldDb = FLOOR_DB;
  let heldAt = 0;
  return {
    root,
    /**
     * @param {number} db
     * @returns {number} the peak that it holds
     */
    set(db) {
      if (db >= heldDb || Date.now() - heldAt > HOLD_MS) [heldDb, heldAt] = [db, Date.now()];
      dark.style.transform = `scaleX(${1 - shareOf(db)})`;
      hold.style.left = `${100 * shareOf(heldDb)}%`;
      hold.hidden = heldDb <= FLOOR_DB;
      root.ariaValueNow = String(clamp(db, FLOOR_DB, 0));
      root.ariaValueText = `${formatDb(db)} dB`;
      return heldDb;
    },
  };
}
