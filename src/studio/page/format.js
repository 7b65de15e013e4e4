// Numbers and names as text.

export const SILENT_DB = -200;

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {number} gain */
export const toDb = (gain) => (gain > 0 ? Math.max(20 * Math.log10(gain), SILENT_DB) : SILENT_DB);

/**
 * With a sign, and without the unit.
 * @param {number} db
 */
export function formatDb(db) {
  if (db <= SILENT_DB) return "−∞";
  const size = Math.abs(db).toFixed(1);
  return size === "0.0" ? size : (db < 0 ? "−" : "+") + size;
}

/** @param {number} seconds */
export function formatAge(seconds) {
  if (seconds < 60) return `${Math.max(seconds, 0).toFixed(seconds < 10 ? 1 : 0)} s`;
  return seconds < 3600 ? `${Math.floor(seconds / 60)} min` : `${Math.floor(seconds / 3600)} h`;
}

/**
 * A name as one word of a command. A line break would begin another, so it cannot stay.
 * @param {string} name
 */
export const quote = (name) => `"${name.replaceAll('"', '""').replace(/[\r\n]/g, " ")}"`;
