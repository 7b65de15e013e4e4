// The strip that says that the disk and an open file have parted, and lets the user choose.
import { ask, button, el, fill } from "../dom.js";
import { decode } from "./encoding.js";

/** @typedef {import("./draft.js").Draft} Draft */

/** @param {(draft: Draft, over: import("./draft.js").Saved) => unknown} save */
export function makeConflictStrip(save) {
  const root = el("div", { className: "banner", role: "alert", hidden: true });
  /** @type {Draft["conflict"]} */
  let shown = null;

  /** @param {Draft | null} draft */
  function show(draft) {
    const theirs = draft?.conflict ?? null;
    root.hidden = !theirs;
    if (theirs === shown) return;
    shown = theirs;
    if (!draft || !theirs) return;
    const say = (/** @type {string} */ text) => el("span", { className: "grow" }, text);
    const keep = button(theirs.version ? "Overwrite with mine" : "Save it again", () =>
      save(draft, theirs),
    );
    if (!theirs.version) {
      const discard = button("Discard it", () => draft.revert());
      return fill(root, say("This file has been removed from the disk."), keep, discard);
    }
    const text = el("pre", { className: "theirs mono", tabIndex: 0 }, decode(theirs.bytes).text);
    fill(
      root,
      say("This file has changed on disk, and you have unsaved edits."),
      button("Show theirs", () => ask("On disk now", [text], [])),
      button("Load theirs", () => draft.revert()),
      keep,
    );
  }
  return { root, show };
}
