// A table that has elements only for the rows in sight, so that thousands cost no more than twenty.
import { box, button, el, setText } from "../dom.js";
import { clamp } from "../format.js";

const ROW_PIXELS = 22;
let tables = 0;

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {string} width as a track of a grid
 * @property {(row: Row) => string} text
 * @property {(row: Row) => string} [kind] classes for its cell
 * @property {(row: Row) => number} [bar] how much of its cell is filled, from 0 to 1
 * @property {(a: Row, b: Row) => number} [compare]
 * @property {boolean} [isNumber]
 */

/** @template {{id: number}} Row */
export class Table {
  /** @type {Row[]} */
  #rows = [];
  /** @type {number | undefined} */
  #chosen;
  /** @type {Column<Row> | undefined} */
  #sortedBy;
  #id = `table-${++tables}`;
  #shown = el("div", { className: "rows", role: "rowgroup" });
  #empty = box("empty");
  #columns;
  #choose;
  #head;

  /**
   * @param {string} label
   * @param {Column<Row>[]} columns
   * @param {(row: Row) => void} choose
   */
  constructor(label, columns, choose) {
    this.#columns = columns;
    this.#choose = choose;
    this.#head = el(
      "div",
      { className: "line head", role: "row" },
      ...columns.map((column) => this.#title(column)),
    );
    this.root = el(
      "div",
      { className: "table", role: "grid", tabIndex: 0, "aria-label": label },
      this.#head,
      this.#shown,
      this.#empty,
    );
    this.root.style.setProperty("--columns", columns.map(({ width }) => width).join(" "));
    this.root.onscroll = () => this.#draw();
    this.root.onkeydown = (event) => this.#steer(event);
  }

  /** @param {Column<Row>} column */
  #title(column) {
    const sort = () => {
      this.#sortedBy = this.#sortedBy === column ? undefined : column;
      this.#columns.forEach(
        (each, i) => (this.#head.children[i].ariaSort = each === this.#sortedBy ? "other" : null),
      );
      this.show(this.#rows, this.#empty.textContent ?? "");
    };
    const title = column.compare ? button(column.title, sort, "plain") : column.title;
    return el("div", { role: "columnheader", className: column.isNumber ? "number" : "" }, title);
  }

  /**
   * @param {Row[]} rows
   * @param {string} ifEmpty
   */
  show(rows, ifEmpty) {
    this.#rows = this.#sortedBy ? rows.toSorted(this.#sortedBy.compare) : rows;
    this.#empty.hidden = rows.length > 0;
    setText(this.#empty, ifEmpty);
    this.#draw();
  }

  /** @param {number | undefined} id */
  mark(id) {
    this.#chosen = id;
    this.#draw();
  }

  /** @param {number} index */
  #pick(index) {
    if (!this.#rows[index]) return;
    this.mark(this.#rows[index].id);
    this.#choose(this.#rows[index]);
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    const page = Math.floor(this.root.clientHeight / ROW_PIXELS) - 2;
    const step = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      Home: -Infinity,
      End: Infinity,
    }[event.key];
    if (!step) return;
    event.preventDefault();
    const index = clamp(
      this.#rows.findIndex(({ id }) => id === this.#chosen) + step,
      0,
      this.#rows.length - 1,
    );
    this.root.scrollTop = clamp(
      this.root.scrollTop,
      (index - page) * ROW_PIXELS,
      index * ROW_PIXELS,
    );
    this.#pick(index);
  }

  #draw() {
    const height = this.#rows.length * ROW_PIXELS;
    this.#shown.style.height = `${height}px`;
    const first = Math.floor(this.root.scrollTop / ROW_PIXELS);
    const count = clamp(
      this.#rows.length - first,
      0,
      Math.ceil(this.root.clientHeight / ROW_PIXELS),
    );
    const lines = this.#shown.children;
    while (lines.length > count) lines[lines.length - 1].remove();
    while (lines.length < count)
      this.#shown.append(
        el(
          "div",
          { className: "line", role: "row" },
          ...this.#columns.map(() => el("div", { role: "gridcell" })),
        ),
      );
    this.root.ariaRowCount = String(this.#rows.length + 1);
    this.root.removeAttribute("aria-activedescendant");
    for (let i = 0; i < count; i++)
      this.#fillLine(/** @type {HTMLElement} */ (lines[i]), first + i);
  }

  /**
   * @param {HTMLElement} line
   * @param {number} index
   */
  #fillLine(line, index) {
    const row = this.#rows[index];
    line.id = `${this.#id}-${row.id}`;
    line.style.top = `${index * ROW_PIXELS}px`;
    line.ariaRowIndex = String(index + 2);
    line.ariaSelected = String(row.id === this.#chosen);
    line.onpointerdown = () => this.#pick(index);
    if (row.id === this.#chosen) this.root.setAttribute("aria-activedescendant", line.id);
    this.#columns.forEach((column, i) => {
      const cell = /** @type {HTMLElement} */ (line.children[i]);
      setText(cell, (cell.title = column.text(row)));
      cell.className = `clip ${column.isNumber ? "number" : ""} ${column.kind?.(row) ?? ""}`;
      if (column.bar) cell.style.setProperty("--bar", `${100 * column.bar(row)}%`);
    });
  }
}
