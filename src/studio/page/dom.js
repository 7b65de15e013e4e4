// Making elements. Strings only ever become text: the page's policy forbids parsing them as markup.

/** @typedef {Node | string | number | null | undefined | false} Child */

/**
 * Keys with a dash, and `role`, are attributes. The rest are properties, such as `onclick`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], "style">> & {[attribute: `${string}-${string}`]: string}} [properties]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties, ...children) {
  const element = document.createElement(tag);
  for (const [key, value] of Object.entries(properties ?? {})) {
    if (key.includes("-") || key === "role") element.setAttribute(key, String(value));
    else Object.assign(element, { [key]: value });
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces its children.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const shown = children.filter(
    (child) => child !== null && child !== undefined && child !== false,
  );
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * A div with those classes.
 * @param {string} className
 * @param {...Child} children
 */
export const box = (className, ...children) => el("div", { className }, ...children);

/**
 * @param {string} label
 * @param {() => unknown} act
 * @param {string} [className]
 */
export const button = (label, act, className = "") =>
  el("button", { type: "button", className, onclick: () => act() }, label);

/**
 * A titled region. `tools` go at the end of its heading.
 * @param {string} title
 * @param {Child[]} tools
 * @param {...Child} children
 */
export const panel = (title, tools, ...children) =>
  el(
    "section",
    { className: "panel", "aria-label": title },
    el("header", {}, el("h2", {}, title), ...tools),
    box("body", ...children),
  );

/**
 * Leaves it alone if it already says that, so that a selection in it lasts.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Asks in a dialog. Cancel or Escape gives null.
 * @param {string} title
 * @param {Child[]} content
 * @param {string[]} choices the first is what Enter chooses
 * @returns {Promise<string | null>}
 */
export function ask(title, content, choices) {
  const dialog = el("dialog", { "aria-label": title });
  const buttons = choices.map((choice, i) =>
    button(choice, () => dialog.close(choice), i === 0 ? "primary" : ""),
  );
  const cancel = button("Cancel", () => dialog.close());
  fill(dialog, el("h2", {}, title), ...content, box("row", ...buttons, cancel));
  dialog.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    dialog.close(choices[0]);
  };
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue || null);
    };
  });
}

/**
 * Asks for a file's path until `save` accepts one, and shows why it did not.
 * @param {string} title
 * @param {string} suggestion
 * @param {(path: string) => Promise<unknown>} save
 * @param {string[]} [others] further choices
 * @returns {Promise<{choice: string | null, path: string}>} the choice is "Save" once it is saved
 */
export async function askPath(title, suggestion, save, others = []) {
  const input = el("input", { value: suggestion, spellcheck: false, className: "mono" });
  const fault = el("p", { className: "error", role: "alert" });
  for (;;) {
    const content = [el("label", {}, "File in the project", input), fault];
    const choice = await ask(title, content, ["Save", ...others]);
    const path = input.value.trim();
    try {
      if (choice === "Save") await save(path);
      return { choice, path };
    } catch (error) {
      fault.textContent = messageOf(error);
    }
  }
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
