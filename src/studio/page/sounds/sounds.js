// The Sounds view: which file is open, and which of the parts it needs.
import { box, button, el, messageOf, setText } from "../dom.js";
import { Browser } from "./browser.js";
import { Choices } from "./choices.js";
import { makeConflictStrip } from "./conflict.js";
import { newDocument, newSound } from "./creating.js";
import { Draft } from "./draft.js";
import { Editor } from "./editor.js";
import { describeForm } from "./encoding.js";
import { isPlayable, isProcedural, isText } from "./kinds.js";
import { Player } from "./player.js";
import { Procedural } from "./procedural.js";
import { Scope } from "./scope.js";
import { coalesced } from "./turns.js";

/**
 * @typedef {import("../link.js").ProjectFile} ProjectFile
 * @typedef {Pick<Sounds, "studio" | "files" | "player" | "scope" | "save" | "nameOf">} Context
 */

const POLL_MS = 500;
// A large project is listed less often, so that looking takes at most this share of the time.
const POLL_SHARE = 0.1;

class Sounds {
  /** @type {Map<string, ProjectFile>} */
  files = new Map();
  /** The open file's, and all that have unsaved edits. @type {Map<string, Draft>} */
  #drafts = new Map();
  /** @type {ProjectFile | null} */
  #file = null;
  #wanted = "";
  #listing = "";
  #listings = 0;
  #frame = 0;

  #title = el("h2", { className: "clip" });
  #textTitle = el("h2", { className: "clip" });
  #audition = button("Audition", () => this.#auditionOpen(), "primary");
  #stop = button("Stop", () => this.player.stop());
  #form = el("span", { className: "chip" });
  #revert = button("Revert", () => this.#draft?.revert());
  #save = button("Save", () => this.#saveOpen());
  #choices = new Choices(() => this.#draw());
  #conflict = makeConflictStrip((draft, over) => this.save(draft, over));
  #empty = box("empty");

  /** @param {import("../studio.js").Studio} studio */
  constructor(studio) {
    this.studio = studio;
    this.player = new Player(studio, () => this.#drawPlaying());
    this.scope = new Scope(studio.link);
    this.editor = new Editor(studio.link);
    this.procedural = new Procedural(this);
    /** @type {Browser} */
    this.browser = new Browser(
      {
        open: ({ path }) =>
          path === this.#file?.path ? this.editor.focus() : studio.go("sounds", { path }),
        audition: (file) => this.#toggle(file),
        isDirty: (path) => !!this.#drafts.get(path)?.isDirty,
      },
      [
        button("New Sound", () => newSound(this, this.browser.folder)),
        button("New Document", () => newDocument(this, this.browser.folder)),
      ],
    );
    const head = el("header", {}, this.#title, this.#choices.root, this.#audition, this.#stop);
    this.top = el("section", { className: "panel" }, head, this.scope.root);
    const tools = el("header", {}, this.#textTitle, this.#form, this.#revert, this.#save);
    this.text = el("section", { className: "panel" }, tools, box("body", this.editor.root));
    this.bottom = box("work", this.procedural.root, this.text);
    const main = box("column", this.top, this.#conflict.root, this.bottom, this.#empty);
    this.root = box("sounds", this.browser.root, main);
    this.#listen();
    this.#draw();
    this.#poll();
  }

  #listen() {
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("beforeunload", (event) => {
      if ([...this.#drafts.values()].some((draft) => draft.isDirty)) event.preventDefault();
    });
    this.studio.link.on("project", () => this.#draw());
    this.studio.link.on("link", (state) => state === "open" && this.#draw());
  }

  get #draft() {
    return this.#drafts.get(this.#file?.path ?? "") ?? null;
  }

  /** @param {URLSearchParams} query */
  async show(query) {
    const path = (this.#wanted = query.get("path") ?? this.#wanted);
    try {
      if (!this.files.has(path)) await this.#list();
      if (path) await this.#open(path);
      if (path === this.#file?.path && query.has("line"))
        this.editor.goTo(Number(query.get("line")) || 1);
    } catch (error) {
      if (path === this.#wanted) this.#wanted = this.#file?.path ?? "";
      this.studio.fail(error);
    }
  }

  /** @param {string} path */
  async #open(path) {
    const file = this.files.get(path) ?? this.#drafts.get(path)?.file;
    if (!file) throw new Error(`The project has no file ${path}`);
    const draft = this.#drafts.get(path) ?? new Draft(this.studio.link, file, () => this.#draw());
    const hasDraft = isText(file) || isProcedural(path);
    if (hasDraft && !this.#drafts.has(path)) await draft.refresh();
    await this.procedural.settle();
    if (path !== this.#wanted) return;
    for (const [other, { isDirty }] of this.#drafts) if (!isDirty) this.#drafts.delete(other);
    if (hasDraft) this.#drafts.set(path, draft);
    if (path !== this.#file?.path) this.scope.clear();
    this.#file = file;
    this.#draw();
    this.browser.markOpen(path);
  }

  #list = coalesced(async () => {
    const listing = await (await this.studio.link.request("GET", "files")).text();
    if (listing === this.#listing) return;
    this.#listing = listing;
    this.#listings++;
    /** @type {ProjectFile[]} */
    const files = JSON.parse(listing);
    this.files = new Map(files.map((file) => [file.path, file]));
    // Unsaved edits must stay in reach when their file goes.
    for (const { file, isDirty } of this.#drafts.values())
      if (isDirty && !this.files.has(file.path)) files.push(file);
    this.browser.setFiles(files);
    this.#draw();
  });

  // A failure needs no word here: the page's banner tells of a lost connection.
  async #poll() {
    const began = performance.now();
    if (this.root.isConnected && !this.root.hidden && !document.hidden)
      await Promise.allSettled([this.#draft?.refresh(), this.#list()]);
    setTimeout(() => this.#poll(), Math.max(POLL_MS, (performance.now() - began) / POLL_SHARE));
  }

  #draw() {
    const [file, draft] = [this.#file, this.#draft];
    const hasPanel = !!file && isProcedural(file.path);
    const hasText = !!file && isText(file);
    this.top.hidden = !file || (hasText && !isPlayable(file));
    this.top.classList.toggle("grow", !!file && isPlayable(file) && !draft);
    this.scope.root.hidden = this.#audition.hidden = this.#stop.hidden = !file || !isPlayable(file);
    this.bottom.hidden = !draft;
    this.procedural.root.hidden = !hasPanel;
    this.text.hidden = !hasText;
    this.#empty.hidden = !!file && (hasText || isPlayable(file));
    setText(
      this.#empty,
      file
        ? "This kind of file is not edited here."
        : "Choose a file. The arrow keys move, Enter opens, Space auditions and / searches.",
    );
    const title = file ? file.path + (draft?.isDirty ? " ●" : "") : "";
    setText(this.#title, title);
    setText(this.#textTitle, this.top.hidden ? title : "Text");
    this.#conflict.show(draft);
    this.#choices.show(
      (file?.role === "sound" && draft?.read.text) || "",
      this.studio.link.latest.project?.parameters ?? [],
    );
    this.#drawText(hasText ? draft : null);
    this.procedural.show(hasPanel ? draft : null);
    if (file && isPlayable(file) && !hasPanel) this.#drawScope(file);
    this.browser.draw();
    this.#drawPlaying();
  }

  /** @param {Draft | null} draft */
  #drawText(draft) {
    this.editor.show(draft);
    this.#save.disabled = this.#revert.disabled = !draft?.isDirty;
    if (draft)
      setText(
        this.#form,
        draft.read.isExact ? describeForm(draft.read.form) : "Not UTF: read-only",
      );
  }

  /** Any file may change how a document sounds. @param {ProjectFile} file */
  #drawScope({ path, role }) {
    const stamp = role === "sound" ? String(this.#listings) : this.files.get(path)?.stamp;
    this.scope.show({ route: "picture", query: { path }, body: this.#choices.options, stamp });
  }

  #drawPlaying() {
    const isHeard = this.player.path !== null && this.player.path === this.#file?.path;
    this.#stop.disabled = this.player.path === null;
    // A document's picture is of a play, and a file's of its wave.
    const seconds = this.#file?.role === "sound" ? this.player.elapsed : this.player.seconds;
    this.scope.setHead(isHeard ? seconds : null);
    cancelAnimationFrame(this.#frame);
    if (isHeard) this.#frame = requestAnimationFrame(() => this.#drawPlaying());
  }

  /** An audio file that another may hide plays by its whole path. @param {string} path */
  nameOf = (path) => {
    const file = this.files.get(path);
    const isRival = (/** @type {ProjectFile} */ other) =>
      other !== file && other.name === file?.name && isPlayable(other);
    return !file || (file.role === "audio" && [...this.files.values()].some(isRival))
      ? path
      : file.name;
  };

  /** @param {ProjectFile} file */
  #play({ path }) {
    const options = path === this.#file?.path ? this.#choices.options : "";
    this.player.play(path, this.nameOf(path), options);
  }

  /** @param {ProjectFile} file */
  #toggle(file) {
    if (this.player.path === file.path || !isPlayable(file)) this.player.stop();
    else this.#play(file);
  }

  #auditionOpen() {
    if (!this.#file || !isPlayable(this.#file)) return;
    if (isProcedural(this.#file.path)) return this.procedural.audition();
    if (this.#draft?.isDirty)
      this.studio.notify("This is the saved file. Save to hear your edits.");
    this.#play(this.#file);
  }

  /**
   * @param {Draft} draft
   * @param {import("./draft.js").Saved} [over]
   */
  save = async (draft, over) => {
    try {
      if (await draft.save(over)) await this.#list();
      else this.studio.notify(`Not saved: ${draft.path} has changed on disk.`, "warning");
    } catch (error) {
      this.studio.notify(`Not saved: ${messageOf(error)}`, "error");
    }
  };

  async #saveOpen() {
    const draft = this.#draft;
    await this.procedural.settle();
    if (draft?.isDirty) await this.save(draft);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (this.root.hidden || event.altKey || document.querySelector("dialog[open]")) return;
    const isCommand = event.ctrlKey || event.metaKey;
    const isTyping = event.target instanceof Element && event.target.matches("input, textarea");
    if (event.key === "Escape") this.player.stop();
    if (isCommand && event.key.toLowerCase() === "s") this.#saveOpen();
    else if (isCommand && event.key === "Enter") this.#auditionOpen();
    else if (event.key === "/" && !isTyping) this.browser.focusSearch();
    else return;
    event.preventDefault();
  }
}

/**
 * @param {import("../studio.js").Studio} studio
 * @returns {import("../studio.js").View}
 */
export const makeSounds = (studio) => new Sounds(studio);
