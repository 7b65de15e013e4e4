// Each bus that ducks, and how far it has given way over the last seconds.
import { box, fill, panel, setText } from "../dom.js";
import { formatDb } from "../format.js";
import { makeHistory } from "./history.js";

/**
 * The mixer reports a bus's ducks together, so they share a row.
 * @param {string} name
 * @param {import("../link.js").Duck[]} ducks
 */
function makeRow(name, ducks) {
  const deepestDb = Math.min(
    ducks.reduce((sum, duck) => sum + duck.gain_db, 0),
    -1,
  );
  const history = makeHistory(`${name} duck`, "top");
  const now = box("number");
  const causes = ducks.map((duck) => `${formatDb(duck.gain_db)} dB under ${duck.under}`).join(", ");
  return {
    root: box("duck-row", box("", box("clip", name), box("dim", causes)), history.root, now),
    /** @param {import("../link.js").Mix} mix */
    follow({ buses }) {
      const db = buses.find((bus) => bus.name === name)?.duck_db ?? 0;
      history.add(db / deepestDb);
      setText(now, `${formatDb(db)} dB`);
    },
  };
}

/** @param {import("../studio.js").Studio} studio */
export function makeDucks({ link }) {
  const list = box("");
  /** @type {ReturnType<typeof makeRow>[]} */
  let rows = [];
  link.on("project", ({ ducks }) => {
    const names = [...new Set(ducks.map((duck) => duck.bus))];
    rows = names.map((name) =>
      makeRow(
        name,
        ducks.filter((duck) => duck.bus === name),
      ),
    );
    fill(
      list,
      ...rows.map((row) => row.root),
      !rows.length && box("empty", "mix.toml has no [[ducks]]."),
    );
  });
  return {
    root: panel("Ducks", [box("dim", "last 10 s")], list),
    /** @param {import("../link.js").Mix} mix */
    follow: (mix) => rows.forEach((row) => row.follow(mix)),
  };
}
