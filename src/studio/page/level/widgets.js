// Small pieces that the view's panels share.
import { box, el } from "../dom.js";

/** @typedef {import("../link.js").Point} Point */

/**
 * With a true minus sign, and never minus zero.
 * @param {number} value
 * @param {number} decimals
 */
export const fixed = (value, decimals) =>
  Number(value.toFixed(decimals)).toFixed(decimals).replace("-", "−");

/**
 * Words after a sample of the colour that they explain.
 * @param {"patch" | "line" | "dashes"} shape
 * @param {string} colour
 * @param {string} text
 */
export function keyed(shape, colour, text) {
  const sample = el("i", { className: shape });
  sample.style.color = colour;
  return el(
    "span",
    { className: "keyed" },
    sample,
    el("span", { className: "clip", title: text }, text),
  );
}

/**
 * A number that the engine may change too. It is left alone while it is being typed in.
 * @param {string} caption
 * @param {string} name its whole name, for a screen reader
 * @param {number} step
 * @param {(value: number) => void} set
 */
export function numberField(caption, name, step, set) {
  const input = el("input", { type: "number", step: "any", "aria-label": name });
  let isTyping = false;
  input.oninput = () => (isTyping = true);
  input.onblur = () => (isTyping = false);
  input.onchange = () => {
    isTyping = false;
    if (Number.isFinite(input.valueAsNumber)) set(input.valueAsNumber);
  };
  input.onkeydown = (event) => {
    const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!sign || !Number.isFinite(input.valueAsNumber)) return;
    event.preventDefault();
    isTyping = false;
    set((input.valueAsNumber += sign * step));
  };
  return {
    root: el("label", { className: "field" }, el("span", { className: "dim" }, caption), input),
    /** @type {(value: number | undefined, isLocked?: boolean) => void} */
    show(value, isLocked = false) {
      const text = value === undefined ? "" : String(Number(value.toFixed(step < 1 ? 2 : 0)));
      if (!isTyping && input.value !== text) input.value = text;
      input.disabled = isLocked || value === undefined;
    },
  };
}

/**
 * @param {string} owner
 * @param {() => Point | undefined} get
 * @param {(at: Point) => void} set
 */
export function pointFields(owner, get, set) {
  const fields = ["x", "height", "z"].map((caption, axis) =>
    numberField(caption, `${owner} ${caption}`, 0.1, (value) => {
      const at = get();
      if (at) set(/** @type {Point} */ (at.with(axis, value)));
    }),
  );
  return {
    root: box("fields", ...fields.map((field) => field.root)),
    show: (isLocked = false) =>
      fields.forEach((field, axis) => field.show(get()?.[axis], isLocked)),
  };
}
