// The Console view: lines of a take, their answers, and the engine's log.
import { box, button, el, fill, panel } from "../dom.js";
import { clamp } from "../format.js";

const KEPT = 500;

/**
 * Makes a link of "FILE:LINE", where that is in the project.
 * @param {string} text
 * @param {string} folder
 */
function withLink(text, folder) {
  const [, file, line] = text.match(/^([^:\n]+\.[\w-]+):(\d+): /) ?? [];
  if (!file) return [text];
  // The game may have mounted the project by any path that ends in the folder's name.
  const name = `/${folder.split("/").pop()}/`;
  const at = `/${file}`.indexOf(name);
  const path = file.startsWith(`${folder}/`)
    ? file.slice(folder.length + 1)
    : at < 0
      ? file
      : file.slice(at + name.length - 1);
  const place = `${file}:${line}`;
  return [
    el("a", { href: `#sounds?${new URLSearchParams({ path, line })}` }, place),
    text.slice(place.length),
  ];
}

/**
 * Enter runs it, Shift+Enter adds a line, and the arrows recall earlier ones.
 * @param {(lines: string) => void} run
 */
function makePrompt(run) {
  /** @type {string[]} */
  const earlier = [];
  let recalled = 0;
  const prompt = el("textarea", {
    className: "mono",
    rows: 1,
    spellcheck: false,
    placeholder: "play music/theme as=theme",
    "aria-label": "Command",
  });
  prompt.onkeydown = (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      if (prompt.value.trim()) {
        recalled = earlier.push(prompt.value);
        run(prompt.value);
      }
      prompt.value = "";
    } else if (step && (!prompt.value.includes("\n") || prompt.value === earlier[recalled])) {
      recalled = clamp(recalled + step, 0, earlier.length);
      prompt.value = earlier[recalled] ?? "";
    } else {
      return;
    }
    event.preventDefault();
  };
  return prompt;
}

/** @param {import("../link.js").Verb} verb */
const describeVerb = ({ name, usage, keys }) =>
  box(
    "verb",
    box("mono", el("b", {}, name), ` ${usage}`),
    box("dim", keys.map((key) => `${key}=`).join(" ")),
  );

/**
 * @param {import("../studio.js").Studio} studio
 * @returns {import("../studio.js").View}
 */
export function makeConsole(studio) {
  const { link } = studio;
  const output = el("div", {
    className: "output mono",
    role: "log",
    tabIndex: 0,
    "aria-label": "Log",
  });
  const verbs = el("div", { className: "verbs", tabIndex: 0 });
  let logged = 0;
  let hasCaughtUp = false;

  /**
   * @param {string} kind
   * @param {string} text
   */
  function print(kind, text) {
    const follows =
      kind === "typed" || output.scrollHeight - output.scrollTop - output.clientHeight < 30;
    output.append(box(kind, ...withLink(text, link.latest.hello?.folder ?? "")));
    if (output.childElementCount > KEPT) output.firstElementChild?.remove();
    if (follows) output.scrollTop = output.scrollHeight;
  }

  const prompt = makePrompt(async (lines) => {
    print("typed", lines);
    for (const { level, text } of (await link.send(lines)).output) print(level, text);
  });
  const root = box(
    "console",
    panel("Console", [button("Clear", () => fill(output))], output, prompt),
    panel("Verbs", [], verbs),
  );

  link.on("hello", (hello) => {
    fill(
      verbs,
      box("dim", "A line that begins with seconds runs that long from now."),
      ...hello.verbs.map(describeVerb),
    );
    hasCaughtUp = false;
    setTimeout(() => (hasCaughtUp = true), 500);
  });
  link.on("run", () => {
    logged = 0;
    print("dim", "The engine has restarted.");
  });
  link.on("log", ({ number, level, text }) => {
    if (number <= logged) return;
    logged = number;
    print(level, text);
    if (level === "error" && root.hidden && hasCaughtUp) studio.notify(text, level);
  });
  return {
    root,
    show() {
      output.scrollTop = output.scrollHeight;
      prompt.focus();
    },
  };
}
