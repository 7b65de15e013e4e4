// Snapshots and global parameters.
import { box, button, el, fill, panel, setText } from "../dom.js";
import { quote } from "../format.js";
import { followInField, makeSlider } from "../slider.js";

/**
 * @typedef {import("../studio.js").Studio} Studio
 * @typedef {import("../link.js").Mix} Mix
 * @typedef {import("../link.js").Parameter} Parameter
 */

const UNBOUNDED = 1e9; // the range of a parameter that declares none

/**
 * @param {Studio} studio
 * @param {string} name
 */
function makeSnapshot(studio, name) {
  const set = (/** @type {number} */ weight) =>
    studio.run(`snapshot ${quote(name)} weight=${weight}`);
  const toggle = button(name, () => set(toggle.ariaPressed === "true" ? 0 : 1), "clip");
  const slider = makeSlider(`${name} weight`, { min: 0, max: 1, step: 0.05 }, set);
  const readout = box("number dim");
  return {
    root: box("control", toggle, slider.root, readout),
    /** @param {Mix} mix */
    follow({ snapshots }) {
      const weight = Object.hasOwn(snapshots, name) ? snapshots[name] : 0;
      toggle.ariaPressed = String(weight > 0);
      slider.follow(weight);
      setText(readout, `${Math.round(100 * weight)}%`);
    },
  };
}

/** @param {Studio} studio */
export function makeSnapshots(studio) {
  const list = box("controls");
  /** @type {ReturnType<typeof makeSnapshot>[]} */
  let rows = [];
  studio.link.on("project", ({ snapshots }) => {
    rows = snapshots.map((name) => makeSnapshot(studio, name));
    fill(
      list,
      ...rows.map((row) => row.root),
      !rows.length && box("dim", "mix.toml has no snapshots."),
    );
  });
  return {
    root: panel("Snapshots", [button("Lift all", () => studio.run("snapshot default"))], list),
    /** @param {Mix} mix */
    follow: (mix) => rows.forEach((row) => row.follow(mix)),
  };
}

/**
 * @param {Studio} studio
 * @param {Parameter} parameter
 */
function makeParameter(studio, { name, initial, low, high, values }) {
  const isWord = typeof initial === "string";
  const set = (/** @type {string | number} */ value) =>
    studio.run(`param ${quote(name)} ${isWord ? quote(String(value)) : value}`);
  const field = values.length
    ? el("select", {}, ...values.map((value) => el("option", { value }, value)))
    : el("input", isWord ? {} : { type: "number", step: "any" });
  field.ariaLabel = `${name} value`;
  field.onchange = () => field.value && set(field.value);
  const isBounded = !isWord && low > -UNBOUNDED && high < UNBOUNDED;
  const slider = isBounded && makeSlider(name, { min: low, max: high, step: "any" }, set);
  field.classList.toggle("wide", !slider);
  return {
    root: box(
      "control",
      el("div", { className: "clip", title: name }, name),
      slider && slider.root,
      field,
    ),
    /** @param {Mix} mix */
    follow({ parameters }) {
      const value = Object.hasOwn(parameters, name) ? parameters[name] : initial;
      followInField(field, typeof value === "number" ? Number(value.toPrecision(4)) : value);
      if (slider) slider.follow(Number(value));
    },
  };
}

/**
 * Those that the project declares, and any others that have been set.
 * @param {Parameter[]} declared
 * @param {Mix["parameters"]} set
 */
function allParameters(declared, set) {
  const names = new Set(declared.map(({ name }) => name));
  const others = Object.keys(set).filter((name) => !names.has(name));
  const unbounded = { low: -UNBOUNDED, high: UNBOUNDED, values: [] };
  const initialOf = (/** @type {string} */ name) => (typeof set[name] === "string" ? "" : 0);
  return [...declared, ...others.map((name) => ({ name, initial: initialOf(name), ...unbounded }))];
}

/** @param {Studio} studio */
export function makeParameters(studio) {
  const list = box("controls");
  /** @type {ReturnType<typeof makeParameter>[]} */
  let rows = [];
  let shape = "";
  return {
    root: panel("Parameters", [], list),
    /** @param {Mix} mix */
    follow(mix) {
      const parameters = allParameters(
        studio.link.latest.project?.parameters ?? [],
        mix.parameters,
      );
      if (shape !== (shape = JSON.stringify(parameters))) {
        rows = parameters.map((parameter) => makeParameter(studio, parameter));
        fill(
          list,
          ...rows.map((row) => row.root),
          !rows.length && box("dim", "earshot.toml declares none."),
        );
      }
      rows.forEach((row) => row.follow(mix));
    },
  };
}
