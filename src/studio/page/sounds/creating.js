// The dialogs that add a file to the project.
import { ask, askPath, el } from "../dom.js";
import { hasStatus } from "./draft.js";
import { isOsfx } from "./kinds.js";

/** @typedef {import("./sounds.js").Context} Context */

/** @type {[RegExp, string][]} */
const STARTS = [
  [/\.sound\.toml$/i, '# Files or globs, from this folder.\nwaves = ["*.wav"]\ngain_db = 0\n'],
  [/\.take$/i, "# SECONDS VERB WORDS key=value, such as: 0 play ui/click\n1 end\n"],
  [
    /\.level\.toml$/i,
    'shape = [\n    { kind = "box", position = [0, -0.1, 0], size = [20, 0.2, 20], material = "stone" },\n]\n',
  ],
  [/\.dh-material$/i, "{\n}\n"],
  [/^(mix|earshot)\.toml$/, ""],
];

/**
 * A name that no file has, since one sound hides another of the same name.
 * @param {Context} context
 * @param {string} wanted
 */
function freeName({ files }, wanted) {
  const taken = new Set([...files.values()].map((file) => file.name));
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted}-${number}`;
  return name;
}

/**
 * @param {Context} context
 * @param {string} title
 * @param {string} suggestion
 * @param {(path: string) => string} textFor throws for a path of the wrong kind
 */
async function create({ studio }, title, suggestion, textFor) {
  const { choice, path } = await askPath(title, suggestion, async (chosen) =>
    studio.link.writeFile(chosen, textFor(chosen), null),
  );
  if (choice) studio.go("sounds", { path });
}

/** @param {string} text */
const onlyOsfx = (text) => (/** @type {string} */ path) => {
  if (!isOsfx(path)) throw new Error("The name must end in .osfx");
  return text;
};

/**
 * @param {Context} context
 * @param {string} folder
 */
export function newDocument(context, folder) {
  const suggestion = `${freeName(context, `${folder}new`)}.sound.toml`;
  return create(context, "New Document", suggestion, (path) => {
    const start = STARTS.find(([pattern]) => pattern.test(path));
    if (start) return start[1];
    throw new Error(
      "The name must end in .sound.toml, .take, .level.toml or .dh-material, or be mix.toml or earshot.toml",
    );
  });
}

/**
 * @param {Context} context
 * @param {string} folder
 */
export function newSound(context, folder) {
  const suggestion = `${freeName(context, `${folder}new`)}.osfx`;
  return create(context, "New Sound", suggestion, onlyOsfx("version 1\n"));
}

/**
 * It suggests the same name, under which the new file plays in place of the old.
 * @param {Context} context
 * @param {string} source
 * @param {string} text
 */
export const saveAsOsfx = (context, source, text) =>
  create(context, "Save as .osfx", source.replace(/\.\w+$/, ".osfx"), onlyOsfx(text));

/**
 * @param {Context} context
 * @param {string} source
 * @param {string} body
 */
export async function exportWav(context, source, body) {
  const { link } = context.studio;
  /** @param {string} path */
  async function write(path) {
    const put = (headers = {}) => link.request("PUT", "sfx/export", { path }, { body, headers });
    await put().catch(async (error) => {
      if (!hasStatus(error, 412)) throw error;
      const { version } = await link.readFile(path);
      const question = el("p", {}, `There is already a file ${path}.`);
      if (!(await ask("Replace the file?", [question], ["Replace"]))) throw error;
      await put({ "If-Match": version });
    });
  }
  const stem = source.replace(/\.\w+$/, "");
  const { choice, path } = await askPath(
    "Export WAV",
    `${freeName(context, `${stem}-export`)}.wav`,
    write,
  );
  if (!choice) return;
  const hidden = path.replace(/\.\w+$/, "") === stem;
  const caveat = hidden ? `, but ${source} has the same name and plays in its place` : "";
  context.studio.notify(`Exported ${path}${caveat}`, hidden ? "warning" : "info");
}
