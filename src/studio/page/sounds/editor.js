// A text area, with the lines in view painted behind it, and the faults that the parsers find.
import { box, button, el, fill, messageOf } from "../dom.js";
import { clamp } from "../format.js";
import { highlight } from "./highlight.js";
import { coalesced } from "./turns.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {{level: "error" | "warning", line: number, text: string}} Fault
 */

const LINE_PX = 18;
const PAUSE_MS = 150;

export class Editor {
  #area = el("textarea", { wrap: "off", spellcheck: false, "aria-label": "Text of the file" });
  #numbers = box("numbers");
  #paint = box("paint");
  #problems = el("div", { className: "problems", role: "log", "aria-label": "Problems" });
  /** @type {Draft | null} */
  #draft = null;
  #lines = [""];
  /** @type {Fault[]} */
  #faults = [];
  #timer = 0;
  #link;

  /** @param {import("../link.js").Link} link */
  constructor(link) {
    this.#link = link;
    const backdrop = box("backdrop", this.#paint);
    backdrop.ariaHidden = this.#numbers.ariaHidden = "true";
    this.root = box(
      "editor",
      box("page mono", this.#numbers, backdrop, this.#area),
      this.#problems,
    );
    this.#area.oninput = () => this.#draft?.edit(this.#area.value);
    this.#area.onscroll = () => this.#draw();
    new ResizeObserver(() => this.#draw()).observe(this.#area);
  }

  /** Call it whenever the draft changes, too. @param {Draft | null} draft */
  show(draft) {
    const area = this.#area;
    const { selectionStart: start, selectionEnd: end, scrollTop: top } = area;
    if (this.#draft) this.#draft.place = { start, end, top };
    if (draft !== this.#draft) this.#showFaults(null);
    this.#draft = draft;
    if (!draft) return;
    if (area.value !== draft.text) {
      area.value = draft.text;
      area.setSelectionRange(draft.place.start, draft.place.end);
      area.scrollTop = draft.place.top;
    }
    area.readOnly = !draft.read.isExact;
    this.#lines = draft.text.split("\n");
    this.#draw();
    this.#checkSoon();
  }

  /** @param {number} line from 1 */
  goTo(line) {
    const above = clamp(line - 1, 0, this.#lines.length - 1);
    const start = this.#lines.slice(0, above).reduce((sum, text) => sum + text.length + 1, 0);
    this.#area.setSelectionRange(start, start);
    this.#area.focus();
    this.#area.scrollTo(0, above * LINE_PX - this.#area.clientHeight / 2);
  }

  focus() {
    this.#area.focus();
  }

  #checkSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#check, PAUSE_MS);
  }

  #check = coalesced(async () => {
    const draft = this.#draft;
    if (!draft) return;
    const faults = await this.#link
      .request("POST", "check", { path: draft.path }, { body: draft.bytes })
      .then((response) => response.json())
      .catch((error) => [{ level: "warning", line: 0, text: `not checked: ${messageOf(error)}` }]);
    if (draft === this.#draft) this.#showFaults(faults);
  });

  /** @param {Fault[] | null} faults null while they are not known */
  #showFaults(faults) {
    // Making the same buttons again would take the focus from one.
    if (faults?.length && JSON.stringify(faults) === JSON.stringify(this.#faults)) return;
    this.#faults = faults ?? [];
    const items = this.#faults.map(({ level, line, text }) =>
      button(line ? `Line ${line}: ${text}` : text, () => this.goTo(line), `plain ${level}`),
    );
    fill(this.#problems, ...items, !items.length && box("dim", faults ? "No problems" : "…"));
    this.#area.ariaInvalid = String(this.#faults.some(({ level }) => level === "error"));
    this.#draw();
  }

  #draw() {
    const { scrollTop, scrollLeft, clientHeight } = this.#area;
    const first = Math.max(Math.floor(scrollTop / LINE_PX) - 1, 0);
    const lines = this.#lines.slice(first, first + Math.ceil(clientHeight / LINE_PX) + 2);
    const faults = lines.map((_, i) => this.#faults.find(({ line }) => line === first + i + 1));
    fill(this.#numbers, ...faults.map((fault, i) => box(fault?.level ?? "", first + i + 1)));
    fill(
      this.#paint,
      ...faults.map((fault, i) =>
        box(
          fault ? `has-${fault.level}` : "",
          ...highlight(lines[i]),
          fault && el("i", { className: fault.level }, fault.text),
        ),
      ),
    );
    for (const layer of [this.#numbers, this.#paint])
      layer.style.translate = `0 ${first * LINE_PX - scrollTop}px`;
    this.#paint.style.marginLeft = `${-scrollLeft}px`;
  }
}
