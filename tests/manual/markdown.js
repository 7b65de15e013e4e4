// As much of Markdown as the manual uses.

/** Splits a page into its fenced samples and its other lines. Lines count from 1. */
export function parse(text) {
  const samples = [];
  const prose = [];
  let open = null;
  for (const [index, content] of text.split("\n").entries()) {
    const [, fence, label] = content.match(/^[\s>]*(```+|~~~+)([^`]*)$/) ?? [];
    if (open && fence?.startsWith(open.fence) && !label.trim()) {
      open.closed = true;
      open = null;
    } else if (open) {
      open.text += `${content}\n`;
    } else if (fence) {
      const [language, mark = ""] = label.trim().split(/\s+(.*)/);
      open = { line: index + 1, fence, language, mark, text: "", closed: false };
      samples.push(open);
    } else {
      prose.push({ line: index + 1, content });
    }
  }
  return { samples, prose };
}

/** The anchors that GitHub gives a page's headings. */
export function anchors(text) {
  const found = new Set();
  for (const { content } of parse(text).prose) {
    const heading = content.match(/^#+ (.*)/)?.[1];
    if (!heading) continue;
    const slug = heading
      .toLowerCase()
      .replace(/\]\(.*?\)|[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-");
    let anchor = slug;
    for (let repeat = 1; found.has(anchor); repeat++) anchor = `${slug}-${repeat}`;
    found.add(anchor);
  }
  return found;
}

export function links(text) {
  return parse(text).prose.flatMap(({ line, content }) =>
    [...content.replace(/`[^`]*`/g, "").matchAll(/\]\(([^)\s]+)[^)]*\)/g)].map(([, target]) => ({
      line,
      target,
    })),
  );
}
