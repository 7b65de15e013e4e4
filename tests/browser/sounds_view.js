// What the tests of the Sounds view share.
import { until } from "./rig.js";

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const editorOf = (page) => page.getByLabel("Text of the file");
export const problem = (page, text) => page.getByLabel("Problems").getByText(text);

export const untilText = (page, text) =>
  until(async () => (await editorOf(page).inputValue()) === text, `the text ${text}`);

/** Opens a file as a link from another view does. */
export async function visit(page, path, rest = {}) {
  const query = String(new URLSearchParams({ path, ...rest }));
  await page.evaluate((hash) => (location.hash = hash), `sounds?${query}`);
  await page.getByRole("heading", { name: path }).waitFor();
}

/** What the scope says under that name. */
export const figure = (page, name) =>
  page.locator(".figures div", { hasText: name }).locator("dd").textContent();

export const numberIn = (text) => parseFloat(text.replace("−", "-"));

export function call(rig, method, route, query, body = "") {
  return fetch(`${rig.address}api/${route}?${new URLSearchParams(query)}`, { method, body });
}
