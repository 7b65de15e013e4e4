// Writes a bus's gain into mix.toml, and leaves every other byte of that as it was.
import { RequestError } from "../link.js";

const PATH = "mix.toml";

/**
 * The text with that gain in the bus's own table, which is added if there is none.
 * @param {string} text
 * @param {string} bus
 * @param {number} db
 */
function withGain(text, bus, db) {
  const end = text.includes("\r\n") ? "\r\n" : "\n";
  const lines = text.split(end);
  const nameIn = (/** @type {string} */ line) =>
    line.match(/^\uFEFF?\s*\[\s*buses\s*\.\s*["']?([^"'\]]+?)["']?\s*\]/)?.[1];
  const head = lines.findIndex((line) => nameIn(line) === bus);
  if (head < 0) {
    const key = /^[\w-]+$/.test(bus) ? bus : JSON.stringify(bus);
    const gap = text.trim() ? end.repeat(text.endsWith(end) ? 1 : 2) : "";
    return `${text}${gap}[buses.${key}]${end}gain_db = ${db}${end}`;
  }
  for (let at = head + 1; at < lines.length && !/^\s*\[/.test(lines[at]); at++) {
    const parts = lines[at].match(/^(\s*gain_db\s*=\s*)[^\s#]+(.*)$/);
    if (parts) return lines.with(at, `${parts[1]}${db}${parts[2]}`).join(end);
  }
  return lines.toSpliced(head + 1, 0, `gain_db = ${db}`).join(end);
}

/**
 * It rejects, and writes nothing, where the real parser would not take the result.
 * @param {import("../link.js").Link} link
 * @param {string} bus
 * @param {number} db
 */
export async function saveGain(link, bus, db) {
  const { bytes, version } = await link.readFile(PATH).catch((error) => {
    if (error instanceof RequestError && error.status === 404)
      return { bytes: new Uint8Array(), version: null };
    throw error;
  });
  const old = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  if (old.includes("\uFFFD") || old.includes("\0"))
    throw new Error(`${PATH} is not UTF-8: edit it under Sounds`);
  const body = withGain(old, bus, db);
  /** @type {{level: string, line: number, text: string}[]} */
  const faults = await (await link.request("POST", "check", { path: PATH }, { body })).json();
  const fault = faults.find(({ level }) => level === "error");
  if (fault) throw new Error(`${PATH} is not changed (${fault.text}): edit it under Sounds`);
  await link.writeFile(PATH, body, version);
}
