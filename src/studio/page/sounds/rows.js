// The procedural panel's rows, one for each directive of the model.
import { box, el } from "../dom.js";

/**
 * @typedef {{name: string, meaning: string, low: number, initial: number}} Weight
 * @typedef {{families: string[], waves: string[], dialects: string[], seed_max: number, template: string, weights: Weight[]}} Model
 * @typedef {(name: string, value: string, isFinal: boolean) => void} Setter
 * @typedef {{name: string, root: HTMLElement, show: (value: string) => void}} Row
 */

const FINE_STEP = 0.001;

/** @type {(name: string, meaning: string, ...fields: HTMLElement[]) => HTMLElement} */
function frame(name, meaning, ...fields) {
  const root = box("parameter", el("span", { className: "mono" }, name), ...fields);
  root.title = meaning;
  return root;
}

/**
 * @param {string} name
 * @param {string[]} words
 * @param {Setter} set
 * @returns {Row}
 */
function wordRow(name, words, set) {
  const menu = el("select", { "aria-label": name }, ...words.map((word) => el("option", {}, word)));
  menu.onchange = () => set(name, menu.value, true);
  return { name, root: frame(name, "", menu), show: (value) => (menu.value = value) };
}

/**
 * @param {string} name
 * @param {Setter} set
 */
function numberField(name, set) {
  const field = el("input", { type: "number", step: "any", required: true, "aria-label": name });
  let isTyping = false;
  field.oninput = () => (isTyping = true);
  field.onblur = () => (isTyping = false);
  field.onchange = () => {
    isTyping = false;
    if (field.checkValidity()) set(name, String(field.valueAsNumber), true);
  };
  const show = (/** @type {string} */ value) => {
    if (!isTyping && field.value !== value) field.value = value;
  };
  return { field, show };
}

/**
 * @param {Model} model
 * @param {Setter} set
 * @returns {Row}
 */
function seedRow(model, set) {
  const { field, show } = numberField("seed", set);
  Object.assign(field, { step: "1", min: "0", max: String(model.seed_max) });
  return {
    name: "seed",
    root: frame("seed", "of the noise, and of the next Generate", field),
    show,
  };
}

/**
 * @param {Weight} weight
 * @param {Setter} set
 * @returns {Row}
 */
function weightRow({ name, meaning, low, initial }, set) {
  const number = numberField(name, set);
  const range = { min: String(low), max: "1", step: "0.005" };
  const slider = el("input", { type: "range", ...range, "aria-label": name });
  slider.oninput = () => set(name, slider.value, false);
  slider.onchange = () => set(name, slider.value, true);
  slider.ondblclick = () => set(name, String(initial), true);
  // Left to itself, a field that takes any number steps by 1, which is the whole range.
  number.field.onkeydown = (event) => {
    const step = { ArrowUp: FINE_STEP, ArrowDown: -FINE_STEP }[event.key];
    if (!step) return;
    event.preventDefault();
    number.field.value = (Number(number.field.value) + step).toFixed(4);
    number.field.dispatchEvent(new Event("change"));
  };
  const root = frame(name, meaning, slider, number.field);
  const show = (/** @type {string} */ value) => {
    slider.value = value;
    number.show(String(Number(Number(value).toFixed(4))));
    root.classList.toggle("is-set", Number(value) !== initial);
  };
  return { name, root, show };
}

/**
 * @param {Model} model
 * @param {Setter} set
 */
export const makeRows = (model, set) => [
  wordRow("wave", model.waves, set),
  wordRow("dialect", model.dialects, set),
  seedRow(model, set),
  ...model.weights.map((weight) => weightRow(weight, set)),
];
