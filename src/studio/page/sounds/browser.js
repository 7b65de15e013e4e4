// The tree of the project's files. Only the rows in view exist, so its size does not matter.
import { box, el, fill, panel, setText } from "../dom.js";
import { clamp } from "../format.js";
import { folderOf, kindOf } from "./kinds.js";

/**
 * @typedef {import("../link.js").ProjectFile} ProjectFile
 * @typedef {{path: string, label: string, depth: number, file?: ProjectFile}} Row a folder's path ends in "/"
 * @typedef {object} Actions
 * @property {(file: ProjectFile) => void} open
 * @property {(file: ProjectFile) => void} audition
 * @property {(path: string) => boolean} isDirty
 */

const ROW_PX = 22;
const INDENT_PX = 14;

/**
 * Each folder's rows, with its folders first.
 * @param {ProjectFile[]} files
 */
function groupByFolder(files) {
  /** @type {Map<string, {folders: Row[], files: Row[]}>} */
  const groups = new Map([["", { folders: [], files: [] }]]);
  /** @type {(path: string, parent: string) => Row} */
  const rowIn = (path, parent) => ({
    path,
    label: path.slice(parent.length).replace("/", ""),
    depth: parent.split("/").length - 1,
  });
  /** @param {string} folder */
  function groupOf(folder) {
    let group = groups.get(folder);
    if (group) return group;
    const parent = folderOf(folder.slice(0, -1));
    groupOf(parent).folders.push(rowIn(folder, parent));
    groups.set(folder, (group = { folders: [], files: [] }));
    return group;
  }
  for (const file of files) {
    const folder = folderOf(file.path);
    groupOf(folder).files.push({ ...rowIn(file.path, folder), file });
  }
  return groups;
}

export class Browser {
  #search = el("input", {
    type: "search",
    placeholder: "Search  ( / )",
    spellcheck: false,
    "aria-label": "Search files",
  });
  #sheet = box("sheet");
  #list = el(
    "div",
    { className: "files", role: "tree", tabIndex: 0, "aria-label": "Files" },
    this.#sheet,
  );
  #count = el("span", { className: "dim" });
  /** @type {ProjectFile[]} */
  #files = [];
  #groups = groupByFolder([]);
  /** @type {Row[]} */
  #rows = [];
  /** @type {Set<string>} */
  #unfolded = new Set();
  #cursor = "";
  #opened = "";
  #actions;

  /**
   * @param {Actions} actions
   * @param {HTMLElement[]} tools
   */
  constructor(actions, tools) {
    this.#actions = actions;
    this.root = panel("Project", [this.#count], this.#search, this.#list, box("row", ...tools));
    this.root.classList.add("browser");
    this.#search.oninput = () => this.#startOver();
    this.#search.onkeydown = (event) => this.#pressInSearch(event);
    this.#list.onkeydown = (event) => this.#press(event);
    this.#list.onscroll = () => this.draw();
    // The rows are drawn afresh at any time, even between a press and its release.
    this.#list.onclick = (event) => {
      const y = event.clientY - this.#sheet.getBoundingClientRect().top;
      this.#choose(this.#rows[Math.floor(y / ROW_PX)]);
    };
    new ResizeObserver(() => this.draw()).observe(this.#list);
  }

  focusSearch() {
    this.#search.focus();
    this.#search.select();
  }

  /** The folder that the cursor is in. */
  get folder() {
    return folderOf(this.#cursor);
  }

  /** @param {ProjectFile[]} files */
  setFiles(files) {
    this.#files = files;
    this.#groups = groupByFolder(files);
    this.#layOut();
  }

  /** @param {string} path */
  markOpen(path) {
    this.#opened = path;
    for (let folder = folderOf(path); folder; folder = folderOf(folder.slice(0, -1)))
      this.#unfolded.add(folder);
    this.#layOut();
    const index = this.#rows.findIndex((row) => row.path === path);
    if (index >= 0) this.#moveTo(index);
  }

  /**
   * @param {string} folder
   * @returns {Row[]}
   */
  #rowsUnder(folder) {
    const { folders = [], files = [] } = this.#groups.get(folder) ?? {};
    return folders
      .flatMap((row) => (this.#unfolded.has(row.path) ? [row, ...this.#rowsUnder(row.path)] : row))
      .concat(files);
  }

  #layOut() {
    const words = this.#search.value.toLowerCase().match(/\S+/g);
    this.#rows = words
      ? this.#files
          .filter((file) => words.every((word) => file.path.toLowerCase().includes(word)))
          .map((file) => ({ path: file.path, label: file.path, depth: 0, file }))
      : this.#rowsUnder("");
    const all = this.#files.length === 1 ? "1 file" : `${this.#files.length} files`;
    setText(this.#count, words ? `${this.#rows.length} of ${all}` : all);
    this.#sheet.style.height = `${this.#rows.length * ROW_PX}px`;
    this.draw();
  }

  #startOver() {
    this.#layOut();
    this.#moveTo(0);
  }

  /**
   * @param {Row} row
   * @param {number} index
   */
  #makeRow({ path, label, depth, file }, index) {
    const isUnfolded = this.#unfolded.has(path);
    const item = el(
      "div",
      { role: "treeitem", id: `file-${index}`, title: path, "aria-level": String(depth + 1) },
      el(
        "span",
        { className: `mark ${file ? kindOf(file) : ""}`, "aria-hidden": "true" },
        !file && (isUnfolded ? "▾" : "▸"),
      ),
      el("span", { className: "clip grow" }, label),
      this.#actions.isDirty(path) && el("span", { className: "warning", title: "Unsaved" }, "●"),
    );
    item.ariaSelected = String(path === this.#cursor);
    item.ariaCurrent = path === this.#opened ? "true" : null;
    item.ariaExpanded = file ? null : String(isUnfolded);
    item.style.top = `${index * ROW_PX}px`;
    item.style.paddingLeft = `${6 + depth * INDENT_PX}px`;
    if (path === this.#cursor) this.#list.setAttribute("aria-activedescendant", item.id);
    return item;
  }

  draw() {
    const first = Math.floor(this.#list.scrollTop / ROW_PX);
    const rows = this.#rows.slice(first, first + Math.ceil(this.#list.clientHeight / ROW_PX) + 1);
    this.#list.removeAttribute("aria-activedescendant");
    fill(this.#sheet, ...rows.map((row, i) => this.#makeRow(row, first + i)));
  }

  /** @param {number} index */
  #moveTo(index) {
    const at = clamp(index, 0, this.#rows.length - 1);
    this.#cursor = this.#rows[at]?.path ?? "";
    const list = this.#list;
    list.scrollTop = clamp(list.scrollTop, (at + 1) * ROW_PX - list.clientHeight, at * ROW_PX);
    this.draw();
  }

  /** @param {Row | undefined} row */
  #choose(row) {
    if (!row) return;
    this.#cursor = row.path;
    if (row.file) return this.#actions.open(row.file);
    if (!this.#unfolded.delete(row.path)) this.#unfolded.add(row.path);
    this.#layOut();
  }

  /** @param {Row | undefined} row */
  #goLeft(row) {
    if (!row) return;
    if (this.#unfolded.has(row.path)) return this.#choose(row);
    const parent = this.#rows.findIndex(({ path }) => path === folderOf(row.path.slice(0, -1)));
    if (parent >= 0) this.#moveTo(parent);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const at = this.#rows.findIndex((row) => row.path === this.#cursor);
    /** @type {Row | undefined} */
    const row = this.#rows[at];
    const page = Math.floor(this.#list.clientHeight / ROW_PX);
    /** @type {Record<string, (() => unknown) | undefined>} */
    const keys = {
      ArrowDown: () => this.#moveTo(at + 1),
      ArrowUp: () => this.#moveTo(at - 1),
      PageDown: () => this.#moveTo(at + page),
      PageUp: () => this.#moveTo(at - page),
      Home: () => this.#moveTo(0),
      End: () => this.#moveTo(Infinity),
      ArrowRight: () => !row?.file && !this.#unfolded.has(this.#cursor) && this.#choose(row),
      ArrowLeft: () => this.#goLeft(row),
      Enter: () => this.#choose(row),
      " ": () => (row?.file ? this.#actions.audition(row.file) : this.#choose(row)),
    };
    const act = keys[event.key];
    if (!act || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act();
  }

  /** @param {KeyboardEvent} event */
  #pressInSearch(event) {
    if (event.key !== "ArrowDown" && event.key !== "Enter") return;
    event.preventDefault();
    this.#list.focus();
    this.#moveTo(0);
    if (event.key === "Enter") this.#choose(this.#rows[0]);
  }
}
