// The procedural panel. It holds no sound of its own: it reads and rewrites the open file's draft.
import { box, button, el, fill, messageOf, panel } from "../dom.js";
import { exportWav, saveAsOsfx } from "./creating.js";
import { hasStatus } from "./draft.js";
import { isOsfx } from "./kinds.js";
import { withComments, withValues } from "./osfx.js";
import { makeRows } from "./rows.js";
import { inTurn } from "./turns.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {{text: string, values: Record<string, string>}} Reading the text is canonical
 */

// Seeds that are close together begin with much the same draws, and so sound alike.
const SEED_STRIDE = 7919;

export class Procedural {
  /** Null while the file cannot be read. @type {Reading | null} */
  reading = null;
  /** @type {Draft | null} */
  #draft = null;
  /** @type {import("./rows.js").Model | null} */
  #model = null;
  /** @type {import("./rows.js").Row[]} */
  #rows = [];
  /** Values that have been set, and not yet sent. @type {Map<string, string>} */
  #pending = new Map();
  /** What the reading is of: a draft's text, or a read-only file's version. */
  #source = /** @type {string | null} */ (null);
  /** The texts that Generate and Mutate replaced. @type {string[]} */
  #history = [];
  #turn = inTurn();
  #context;

  #family = el("select", { "aria-label": "Family" });
  #playsChanges = el("input", { type: "checkbox", checked: true });
  #generate = button("Generate", () => this.#onGenerate());
  #mutate = button("Mutate", () => this.#onMutate());
  #back = button("Back", () => this.#onBack());
  #apply = button("Apply", () => this.#onApply(), "primary");
  #export = button("Export WAV", () => this.#offer(exportWav));
  #saveAs = button("Save as .osfx", () => this.#offer(saveAsOsfx), "primary");
  #grid = el("fieldset", { className: "parameters" });
  #note = el("span", { className: "dim grow clip" });

  /** @param {import("./sounds.js").Context} context */
  constructor(context) {
    this.#context = context;
    this.#back.title = "To the sound before the last Generate or Mutate";
    const tools = [this.#family, this.#generate, this.#mutate, this.#back, this.#export];
    const auto = el("label", { className: "row dim" }, this.#playsChanges, "Play each change");
    const foot = box("row foot", this.#note, auto);
    this.root = panel("Procedural", [...tools, this.#apply, this.#saveAs], this.#grid, foot);
    this.root.classList.add("procedural");
  }

  /** @returns {Promise<import("./rows.js").Model>} */
  async #loadModel() {
    if (this.#model) return this.#model;
    const model = await (await this.#context.studio.link.request("GET", "sfx")).json();
    this.#rows = makeRows(model, (...change) => this.#set(...change));
    fill(this.#grid, ...this.#rows.map((row) => row.root));
    fill(this.#family, ...model.families.map((/** @type {string} */ f) => el("option", {}, f)));
    return (this.#model = model);
  }

  /** Call it whenever the draft changes, too. @param {Draft | null} draft */
  show(draft) {
    if (draft !== this.#draft) {
      this.#draft = draft;
      this.reading = this.#source = null;
      this.#history = [];
      this.#pending.clear();
    }
    this.#draw();
    this.settle();
  }

  /** Runs a job once the reading is that of the draft. @param {(draft: Draft) => Promise<unknown>} job */
  #queue(job) {
    const draft = this.#draft;
    return this.#turn(async () => {
      if (draft && draft === this.#draft) await this.#follow(draft);
      if (draft && draft === this.#draft) await job(draft);
    }).catch(this.#context.studio.fail);
  }

  /**
   * @param {BodyInit} body
   * @param {Record<string, string>} [query]
   * @returns {Promise<Reading>}
   */
  async #read(body, query) {
    return (await this.#context.studio.link.request("POST", "sfx", query, { body })).json();
  }

  /** @param {Draft} draft */
  async #follow(draft) {
    const source = isOsfx(draft.path) ? draft.text : draft.saved.version;
    if (source === this.#source) return;
    const { bytes } = draft;
    await this.#loadModel();
    let [reading, fault] = /** @type {[Reading | null, string]} */ ([null, ""]);
    try {
      reading = await this.#read(bytes, { name: draft.path });
    } catch (error) {
      if (!hasStatus(error, 400)) throw error;
      fault = messageOf(error);
    }
    if (draft !== this.#draft) return;
    [this.reading, this.#source] = [reading, source];
    this.#draw();
    if (!reading) this.#context.scope.clear(fault);
  }

  #draw() {
    const isEditable = isOsfx(this.#draft?.path ?? "") && !!this.#draft?.read.isExact;
    for (const tool of [this.#family, this.#generate, this.#mutate, this.#back, this.#apply])
      tool.hidden = !isEditable;
    this.#saveAs.hidden = isEditable;
    for (const tool of [this.#mutate, this.#apply, this.#export, this.#saveAs])
      tool.disabled = !this.reading;
    this.#back.disabled = this.#history.length === 0;
    this.#grid.disabled = !isEditable || !this.reading;
    this.#note.textContent = isEditable
      ? "Double-click a slider for its default."
      : "This file is read-only. Save it as .osfx to tune it.";
    if (!this.reading || !this.#draft) return;
    const { text, values } = this.reading;
    for (const { name, show } of this.#rows) show(this.#pending.get(name) ?? values[name]);
    this.#context.scope.show({
      route: "sfx/picture",
      query: { path: this.#draft.path },
      body: text,
    });
  }

  /**
   * @param {Draft} draft
   * @param {string} text
   * @param {Record<string, string>} [query]
   */
  async #rewrite(draft, text, query) {
    const before = draft.text;
    const reading = await this.#read(text, query);
    // What was typed, or read from the disk, in the meantime is newer.
    if (draft !== this.#draft || draft.text !== before) return;
    this.reading = reading;
    this.#source = withComments(reading.text, before, this.#model?.template ?? "");
    draft.edit(this.#source);
  }

  /** @type {import("./rows.js").Setter} */
  #set(name, value, isFinal) {
    this.#pending.set(name, value);
    this.#queue(async (draft) => {
      const values = new Map(this.#pending);
      try {
        if (this.reading && values.size)
          await this.#rewrite(draft, withValues(this.reading.text, values));
      } finally {
        for (const [key, sent] of values)
          if (this.#pending.get(key) === sent) this.#pending.delete(key);
        this.#draw();
      }
      if (isFinal && this.#playsChanges.checked && !this.#pending.size) await this.#play(draft);
    });
  }

  /** @param {(draft: Draft) => Promise<unknown>} change */
  #replace(change) {
    this.#queue(async (draft) => {
      this.#history.push(draft.text);
      await change(draft);
      if (this.#playsChanges.checked) await this.#play(draft);
    });
  }

  #onGenerate() {
    this.#replace(async (draft) => {
      const { seed_max } = await this.#loadModel();
      const seed = (Number(this.reading?.values.seed ?? 0) + SEED_STRIDE) % seed_max;
      await this.#rewrite(draft, `preset ${this.#family.value}\nseed ${seed}`);
    });
  }

  #onMutate() {
    const mutate = String(Math.floor(Math.random() * 2 ** 32));
    this.#replace((draft) => this.#rewrite(draft, this.reading?.text ?? "", { mutate }));
  }

  #onBack() {
    this.#queue(async (draft) => {
      draft.edit(this.#history.pop() ?? draft.text);
      await this.#follow(draft);
      if (this.#playsChanges.checked) await this.#play(draft);
    });
  }

  /** Where the text is broken, the engine still has the last sound that was not. @param {Draft} draft */
  async #play(draft) {
    const { studio, player, nameOf } = this.#context;
    const body = this.reading?.text;
    const supplied = body && (await studio.link.request("POST", "sfx/supply", {}, { body }));
    await player.play(draft.path, supplied ? await supplied.json() : nameOf(draft.path));
  }

  audition() {
    this.#queue((draft) => this.#play(draft));
  }

  /** Resolves once every change so far is in the draft. */
  settle() {
    return this.#queue(async () => {});
  }

  #onApply() {
    this.#queue(async (draft) => {
      if (this.reading) await this.#rewrite(draft, this.reading.text);
      await this.#context.save(draft);
    });
  }

  /** @param {typeof exportWav} write */
  #offer(write) {
    this.#queue(async (draft) => {
      if (this.reading) write(this.#context, draft.path, this.reading.text);
    });
  }
}
