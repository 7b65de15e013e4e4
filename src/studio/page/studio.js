// What every view is given.
import { box, button, el, messageOf } from "./dom.js";
import { Link } from "./link.js";
import { Monitor } from "./monitor.js";

/**
 * @typedef {object} View
 * @property {HTMLElement} root
 * @property {(query: URLSearchParams) => void} [show] with what follows "?" in the fragment
 * @property {() => void} [hide]
 */

const NOTICE_MS = 7000;
const NOTICES_MAX = 3;
const OPENING_MS = 2000;

export class Studio {
  link = new Link();
  monitor = new Monitor(this.link);
  notices = el("div", { className: "notices", role: "status" });
  #hasOfferedMonitor = false;

  /**
   * @param {string} text
   * @param {"info" | "warning" | "error"} [level]
   */
  notify(text, level = "info") {
    for (const old of this.notices.children) if (old.firstChild?.textContent === text) old.remove();
    const close = button("×", () => notice.remove(), "plain");
    close.ariaLabel = "Dismiss";
    const notice = box(`notice ${level}`, el("span", {}, text), close);
    this.notices.append(notice);
    if (this.notices.childElementCount > NOTICES_MAX) this.notices.firstElementChild?.remove();
    setTimeout(() => notice.remove(), NOTICE_MS);
  }

  /** @param {unknown} error */
  fail = (error) => this.notify(messageOf(error), "error");

  /**
   * Runs lines of a take, and shows what goes wrong.
   * @param {string} lines
   */
  async run(lines) {
    const reply = await this.link.send(lines);
    for (const line of reply.output) if (line.level !== "info") this.notify(line.text, line.level);
    return reply.ok;
  }

  /**
   * Likewise, for lines that are to be heard: with no device, the browser plays the mix.
   * @param {string} lines
   */
  async audition(lines) {
    const state = () => this.link.latest.mix?.output.state;
    if (this.#hasOfferedMonitor || state() === "playing" || state() === "game")
      return this.run(lines);
    if (this.monitor.isOn) return this.run(lines);
    // Whether there is a device is known only once a play has opened it.
    await this.monitor.turnOn();
    const ran = await this.run(lines);
    const isUnsettled = () => state() === "idle" || state() === "opening";
    for (const end = Date.now() + OPENING_MS; isUnsettled() && Date.now() < end;)
      await new Promise((resolve) => setTimeout(resolve, 20));
    if (state() === "none")
      this.notify("There is no audio device, so the mix plays in this browser.");
    else this.monitor.turnOff();
    this.#hasOfferedMonitor = state() === "none";
    return ran;
  }

  /**
   * @param {string} view
   * @param {Record<string, string>} [query]
   */
  go(view, query) {
    location.hash = query ? `${view}?${new URLSearchParams(query)}` : view;
  }
}
