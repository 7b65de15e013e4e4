// A slider for a value that the engine owns.
import { el } from "./dom.js";

const ECHO_MS = 400; // until the engine's news has caught up with a change made here

/**
 * @param {string} label
 * @param {{min: number, max: number, step: number | "any"}} range
 * @param {(value: number) => void} change
 */
export function makeSlider(label, { min, max, step }, change) {
  let movedAt = 0;
  const root = el("input", {
    type: "range",
    min: String(min),
    max: String(max),
    step: String(step),
    "aria-label": label,
    oninput() {
      movedAt = Date.now();
      change(root.valueAsNumber);
    },
  });
  return {
    root,
    /** @param {number} value */
    follow(value) {
      if (Date.now() - movedAt > ECHO_MS) root.value = String(value);
    },
  };
}

/**
 * Shows the engine's value in a field, unless the user is in it.
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {string | number} value
 */
export function followInField(field, value) {
  if (document.activeElement !== field && field.value !== String(value))
    field.value = String(value);
}
