// A text file's bytes as text with plain line ends, and back in the form that they had.

/**
 * @typedef {object} Form
 * @property {"utf-8" | "utf-16le" | "utf-16be"} encoding
 * @property {boolean} hasMark
 * @property {string[]} lines as they were read
 * @property {string[]} ends of each of those but the last
 */

const MARK = "\uFEFF";

/**
 * By the engine's rule: without a mark, UTF-16 shows in the zero half of its first character.
 * @param {Uint8Array} bytes
 * @returns {Form["encoding"]}
 */
function encodingOf(bytes) {
  if (bytes.length < 2) return "utf-8";
  const [first, second] = bytes;
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return "utf-16be";
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  return "utf-8";
}

/**
 * `isExact` is false where the bytes are not valid text, so that saving would damage them.
 * @param {Uint8Array} bytes
 */
export function decode(bytes) {
  const encoding = encodingOf(bytes);
  const whole = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  const hasMark = whole.startsWith(MARK);
  const lines = whole.slice(hasMark ? 1 : 0).split(/\r\n|\r|\n/);
  /** @type {Form} */
  const form = { encoding, hasMark, lines, ends: whole.match(/\r\n|\r|\n/g) ?? [] };
  const text = lines.join("\n");
  const again = encode(text, form);
  const isExact = again.length === bytes.length && again.every((byte, i) => byte === bytes[i]);
  return { text, form, isExact };
}

/** @param {Form} form */
function usualEnd({ ends }) {
  const count = (/** @type {string} */ end) => ends.filter((other) => other === end).length;
  return ["\n", "\r\n", "\r"].sort((a, b) => count(b) - count(a))[0];
}

/**
 * In a file of mixed line ends, the lines before and after what was edited keep their own.
 * @param {string[]} lines
 * @param {Form} form
 */
function joinLines(lines, form) {
  const shift = form.lines.length - lines.length;
  let [first, last] = [0, lines.length - 1];
  while (first <= last && lines[first] === form.lines[first]) first++;
  while (last >= first && lines[last] === form.lines[last + shift]) last--;
  const usual = usualEnd(form);
  const endOf = (/** @type {number} */ i) =>
    (i < first || shift === 0 ? form.ends[i] : i > last ? form.ends[i + shift] : null) ?? usual;
  return lines.map((line, i) => (i < lines.length - 1 ? line + endOf(i) : line)).join("");
}

/**
 * @param {string} text
 * @param {Form} form
 */
export function encode(text, form) {
  const whole = (form.hasMark ? MARK : "") + joinLines(text.split("\n"), form);
  if (form.encoding === "utf-8") return new TextEncoder().encode(whole);
  const units = new DataView(new ArrayBuffer(2 * whole.length));
  for (let i = 0; i < whole.length; i++)
    units.setUint16(2 * i, whole.charCodeAt(i), form.encoding === "utf-16le");
  return new Uint8Array(units.buffer);
}

/** @param {Form} form */
export function describeForm(form) {
  const end = usualEnd(form).replace("\r", "CR").replace("\n", "LF");
  return `${form.encoding.toUpperCase()}${form.hasMark ? " BOM" : ""} · ${end}`;
}
