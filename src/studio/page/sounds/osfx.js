// Small changes to .osfx text. What it means is left to the server.

/** @param {string} line */
const directiveOf = (line) => line.match(/^\s*([^\s#]*)/)?.[1] ?? "";

/** @param {string} line */
const commentOf = (line) => line.match(/#.*/)?.[0].trimEnd() ?? "";

/**
 * @param {string} text
 * @param {Map<string, string>} values by directive
 */
export function withValues(text, values) {
  const kept = text.split("\n").filter((line) => !values.has(directiveOf(line)));
  return [...kept, ...[...values].map((pair) => pair.join(" "))].join("\n");
}

/**
 * Canonical text with the comments of the old: each beside its directive while that has a line,
 * and otherwise at the top. Those that `earshot sfx new` writes are nobody's, and go.
 * @param {string} canonical
 * @param {string} old
 * @param {string} template
 */
export function withComments(canonical, old, template) {
  const stock = new Set(["", ...template.split("\n").map(commentOf)]);
  const lines = canonical.split("\n");
  const top = [];
  for (const line of old.split("\n").filter((each) => !stock.has(commentOf(each)))) {
    const directive = directiveOf(line);
    const at = directive ? lines.findIndex((each) => directiveOf(each) === directive) : -1;
    if (at >= 0) lines[at] += ` ${commentOf(line)}`;
    else top.push(directive ? `# ${directive}:${commentOf(line).slice(1)}` : commentOf(line));
  }
  return [...top, ...lines].join("\n");
}
