// What the engine is carrying, and where it plays.
import { describeOutput } from "../bar.js";
import { box, el, panel, setText } from "../dom.js";
import { formatDb } from "../format.js";
import { makeHistory } from "./history.js";

/** @param {import("../link.js").Mix} mix */
function describeFormat({ output, layout }) {
  if (output.state !== "playing") return layout;
  return `${layout} · ${output.channels} ch, ${output.rate / 1000} kHz · ${output.latency_ms} ms`;
}

/** @param {import("../studio.js").Studio} studio */
export function makeLoad({ link }) {
  const [voices, unheard, block, limiter, underruns, device, format] = Array.from(
    { length: 7 },
    () => el("dd"),
  );
  const pool = el("progress", { "aria-label": "Voices in use" });
  const history = makeHistory("Block time against its budget", "bottom");
  history.root.title = "The last 10 s. The top is the budget";
  const term = (/** @type {string} */ name) => el("dt", {}, name);
  const facts = el(
    "dl",
    { className: "facts" },
    term("Voices"),
    voices,
    el("dd", { className: "wide" }, pool),
    term("Unheard"),
    unheard,
    term("Block time"),
    block,
    el("dd", { className: "wide" }, history.root),
    term("Limiter"),
    limiter,
    term("Underruns"),
    underruns,
    term("Device"),
    device,
    term("Layout"),
    format,
  );
  return {
    root: panel("Engine", [], box("controls", facts)),
    /** @param {import("../link.js").Mix} mix */
    follow(mix) {
      pool.max = link.latest.hello?.voices ?? 1;
      pool.value = mix.mixed;
      setText(voices, `${mix.mixed} of ${pool.max}`);
      setText(unheard, `${mix.virtual} virtual · ${mix.waiting} waiting`);
      setText(
        block,
        `${mix.block_ms.toFixed(2)} of ${mix.budget_ms.toFixed(2)} ms · worst ${mix.block_max_ms.toFixed(2)}`,
      );
      block.classList.toggle("warning", mix.block_max_ms > mix.budget_ms);
      history.add(mix.block_ms / mix.budget_ms);
      setText(limiter, `${formatDb(mix.limiter_db)} dB`);
      limiter.classList.toggle("warning", mix.limiter_db < 0);
      setText(underruns, String(mix.output.underruns));
      underruns.classList.toggle("error", mix.output.underruns > 0);
      setText(device, describeOutput(mix.output));
      setText(format, describeFormat(mix));
    },
  };
}
