// Colours for a line of TOML, JSON, a take or an .osfx file. It only paints: the server parses.
import { el } from "../dom.js";

const TOKENS = new RegExp(
  [
    /(?<comment>#.*)/,
    /(?<string>"(?:\\.|[^"\\])*"?|'[^']*'?)/,
    /(?<heading>^\s*\[+[a-z_][\w.-]*\]+)/,
    /(?<literal>(?<![\w/.-])[-+]?(?:\d[\d.e]*|true|false|inf)(?![\w/]))/,
    /(?<key>(?<![\w.-])[\w.-]+(?=\s*=)|^[a-z]\w*|(?<=^[\d.]+\s+)[a-z]+)/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "g",
);
const LONGEST_LINE = 2000;

/** @param {string} line */
export function highlight(line) {
  /** @type {(Node | string)[]} */
  const parts = [];
  let done = 0;
  for (const match of line.length <= LONGEST_LINE ? line.matchAll(TOKENS) : []) {
    const className = Object.keys(match.groups ?? {}).find((name) => match.groups?.[name]);
    parts.push(line.slice(done, match.index), el("span", { className }, match[0]));
    done = match.index + match[0].length;
  }
  return [...parts, line.slice(done)];
}
