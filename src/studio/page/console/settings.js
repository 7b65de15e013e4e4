// The Settings view: every live setting, by family.
import { box, button, el, fill, panel, setText } from "../dom.js";
import { quote } from "../format.js";
import { followInField } from "../slider.js";

/**
 * @typedef {import("../studio.js").Studio} Studio
 * @typedef {import("../link.js").Setting} Setting
 */

const DEVICE = "output.device";
const DEVICES_MS = 1000;

/**
 * @param {HTMLSelectElement} select
 * @param {{id: string, name: string}[]} choices
 */
function offer(select, choices) {
  if (select.dataset.choices === (select.dataset.choices = JSON.stringify(choices))) return;
  const chosen = select.value;
  fill(
    select,
    ...choices.map(({ id, name }) => el("option", { value: id, selected: id === chosen }, name)),
  );
}

/** @param {Setting} setting */
function makeField({ initial, low, high, choices }) {
  if (typeof initial === "number")
    return el("input", {
      type: "number",
      step: "any",
      min: String(low),
      max: String(high),
      required: true,
      title: `${low} to ${high}`,
    });
  return el("select", {}, ...choices.map((choice) => el("option", {}, choice)));
}

/**
 * @param {Studio} studio
 * @param {Setting} setting
 */
function makeRow(studio, setting) {
  const { key, initial, meaning } = setting;
  const set = (/** @type {string | number} */ value) =>
    studio.run(`set ${key} ${typeof initial === "number" ? value : quote(String(value))}`);
  const field = makeField(setting);
  field.id = `setting-${key}`;
  field.onchange = () => (field.value || typeof initial !== "number") && set(field.value);
  const reset = button("Reset", () =>
    set((field.value = String(initial))).then(() => field.focus()),
  );
  reset.ariaLabel = `Reset ${key}`;
  reset.title = `To ${initial === "" ? "the default" : initial}`;
  const root = box(
    "setting",
    el("label", { className: "mono", htmlFor: field.id }, key),
    field,
    reset,
    box("dim", meaning),
  );
  return {
    key,
    field,
    root,
    /** @param {import("../link.js").Mix} mix */
    follow({ settings }) {
      followInField(field, settings[key] ?? initial);
      root.classList.toggle("changed", key in settings);
    },
  };
}

/**
 * As lines that `--profile` and ear_load_profile read.
 * @param {import("../link.js").Mix["settings"]} settings
 */
const asProfile = (settings) =>
  Object.entries(settings)
    .map(([key, value]) => `${key} = ${typeof value === "number" ? value : quote(value)}\n`)
    .join("");

/**
 * @param {Studio} studio
 * @returns {import("../studio.js").View}
 */
export function makeSettings(studio) {
  const { link } = studio;
  const list = box("setting-list");
  const profile = el("pre", { className: "mono" });
  const search = el("input", {
    type: "search",
    placeholder: "Filter",
    "aria-label": "Filter settings",
    oninput: filter,
  });
  const copy = button("Copy", () =>
    navigator.clipboard.writeText(profile.textContent ?? "").catch(studio.fail),
  );
  const help = box(
    "empty",
    "Settings last for this run. To keep them, save these lines as a profile.",
  );
  const root = box(
    "settings",
    panel("Settings", [search], list),
    panel("Changed", [copy], help, profile),
  );
  /** @type {ReturnType<typeof makeRow>[]} */
  let rows = [];

  function filter() {
    const wanted = search.value.toLowerCase();
    for (const row of rows) row.root.hidden = !row.root.textContent?.toLowerCase().includes(wanted);
  }

  /**
   * @param {string} key
   * @param {string} none what the empty choice is called
   * @param {{id: string, name: string}[]} choices
   */
  function offerFor(key, none, choices) {
    const field = rows.find((row) => row.key === key)?.field;
    const id = String(link.latest.mix?.settings[key] ?? "");
    const absent =
      id && !choices.some((choice) => choice.id === id) ? [{ id, name: `${id} (absent)` }] : [];
    if (field instanceof HTMLSelectElement)
      offer(field, [{ id: "", name: none }, ...choices, ...absent]);
  }

  async function listDevices() {
    if (root.hidden || link.latest.link !== "open") return;
    const response = await link.request("GET", "devices").catch(() => null);
    if (response) offerFor(DEVICE, "System default", await response.json());
  }

  link.on("hello", ({ settings }) => {
    const isMain = (/** @type {Setting} */ { initial }) => Number(typeof initial === "string");
    rows = settings
      .toSorted((a, b) => isMain(b) - isMain(a))
      .map((setting) => makeRow(studio, setting));
    const familyOf = (/** @type {number} */ i) =>
      rows[i]?.field instanceof HTMLInputElement ? rows[i].key.replace(/\.\w+$/, "") : "";
    rows.forEach((row, i) => row.root.classList.toggle("first", familyOf(i) !== familyOf(i - 1)));
    fill(list, ...rows.map((row) => row.root));
    offerFor(DEVICE, "System default", []);
    filter();
  });
  link.on("mix", (mix) => {
    if (root.hidden) return;
    offerFor(
      "locale",
      "Project’s first",
      (link.latest.project?.locales ?? []).map((id) => ({ id, name: id })),
    );
    rows.forEach((row) => row.follow(mix));
    setText(profile, asProfile(mix.settings));
  });
  setInterval(listDevices, DEVICES_MS);
  return { root, show: listDevices };
}
