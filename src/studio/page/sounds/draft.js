// An open file: what the disk had, what the user has made of it, and whether the two have parted.
import { RequestError } from "../link.js";
import { decode, encode } from "./encoding.js";
import { inTurn } from "./turns.js";

/** @typedef {{bytes: Uint8Array<ArrayBuffer>, version: string | null}} Saved null once it is removed */

/** @type {Saved} */
const ABSENT = { bytes: new Uint8Array(), version: null };

/**
 * @param {unknown} error
 * @param {number} status
 */
export const hasStatus = (error, status) =>
  error instanceof RequestError && error.status === status;

export class Draft {
  text = "";
  saved = ABSENT;
  read = decode(ABSENT.bytes);
  /** What the disk has now, where that is not what the edits were made to. @type {Saved | null} */
  conflict = null;
  /** Where the editor was. */
  place = { start: 0, end: 0, top: 0 };
  #link;
  #onChange;
  // A look that began before a save would find the old file, and take it for somebody's edit.
  #turn = inTurn();

  /**
   * @param {import("../link.js").Link} link
   * @param {import("../link.js").ProjectFile} file
   * @param {() => void} onChange
   */
  constructor(link, file, onChange) {
    this.#link = link;
    this.file = file;
    this.path = file.path;
    this.#onChange = onChange;
  }

  get isDirty() {
    return this.text !== this.read.text;
  }

  get bytes() {
    return this.isDirty ? encode(this.text, this.read.form) : this.saved.bytes;
  }

  /** @param {string} text */
  edit(text) {
    this.text = text;
    this.#onChange();
  }

  /** @param {Saved} saved */
  #rebase(saved) {
    this.saved = saved;
    this.read = decode(saved.bytes);
    this.conflict = null;
  }

  /** Drops the edits for what the disk has. */
  revert() {
    this.#rebase(this.conflict ?? this.saved);
    this.edit(this.read.text);
  }

  async #look() {
    const found = await this.#link.readFile(this.path).catch((error) => {
      if (hasStatus(error, 404)) return { ...ABSENT };
      throw error;
    });
    if (found.version === (this.conflict ?? this.saved).version) return;
    this.conflict = found.version === this.saved.version ? null : found;
    const losesNothing = !this.isDirty || decode(found.bytes).text === this.text;
    if (this.conflict?.version && losesNothing) this.revert();
    else this.#onChange();
  }

  /** Follows the disk. */
  refresh() {
    return this.#turn(() => this.#look());
  }

  /**
   * Resolves to false, with `conflict` set, where the disk has something newer.
   * @param {Saved} [over] the version that the user has chosen to replace
   */
  save(over) {
    return this.#turn(async () => {
      const bytes = this.bytes;
      try {
        const version = await this.#link.writeFile(this.path, bytes, (over ?? this.saved).version);
        this.#rebase({ bytes, version });
        this.#onChange();
      } catch (error) {
        if (!hasStatus(error, 412)) throw error;
        await this.#look();
      }
      return !this.conflict;
    });
  }
}
