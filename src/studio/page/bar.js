// What stays in sight above every view: the engine's state, and the controls of the whole.
import { askPath, box, button, el, fill, setText } from "./dom.js";
import { makeMeter } from "./meter.js";

/** @param {import("./link.js").Output} output */
export function describeOutput(output) {
  return {
    playing: output.name,
    opening: "Opening a device",
    none: "No audio device",
    idle: "Device not open",
    game: "The game’s own output",
  }[output.state];
}

/** @param {import("./studio.js").Studio} studio */
async function toggleRecording(studio) {
  const { link } = studio;
  if (!link.latest.mix?.recording) return link.request("POST", "recording");
  const stamp = new Date().toISOString().slice(0, 19).replace(/[T:]/g, "-");
  const save = (/** @type {string} */ path) => link.request("PUT", "recording", { path });
  const { choice, path } = await askPath("Save the recording", `takes/${stamp}.take`, save, [
    "Discard",
  ]);
  if (choice === "Discard") await link.request("DELETE", "recording");
  if (choice === "Save") studio.notify(`Saved ${path}`);
}

/** @param {import("./studio.js").Studio} studio */
export function makeStatus(studio) {
  const { link, monitor } = studio;
  const meter = makeMeter("Output level");
  const load = el("span", {
    className: "load",
    title: "Voices mixed, and the mixer’s share of its time",
  });
  const device = el("span", { className: "device" });
  const listen = button("Listen here", () => (monitor.isOn ? monitor.turnOff() : monitor.turnOn()));
  listen.title = "Play the mix in this browser";
  const record = button("Record", () => toggleRecording(studio).catch(studio.fail), "record");
  record.title = "Record every command, the game’s too, as a take";
  link.on("mix", (mix) => {
    meter.set(mix.buses[0].peak_db);
    const share = Math.round((100 * mix.block_ms) / mix.budget_ms);
    setText(load, `${mix.mixed} ${mix.mixed === 1 ? "voice" : "voices"} · ${share}%`);
    setText(device, (device.title = describeOutput(mix.output)));
    device.classList.toggle("warning", mix.output.state === "none");
    listen.ariaPressed = String(monitor.isOn);
    record.ariaPressed = String(mix.recording);
  });
  const stop = button("Stop all", () => studio.run("stop master fade=0.1"));
  return box("status", meter.root, load, device, listen, record, stop);
}

/** @param {import("./studio.js").Studio} studio */
export function makeBanner({ link }) {
  const banner = el("div", { className: "banner", role: "alert", hidden: true });
  const address = el("input", {
    placeholder: "or paste it here",
    "aria-label": "The new address",
    oninput: () => link.rejoin(address.value.trim()) && (address.value = ""),
  });
  link.on("link", (state) => {
    banner.hidden = state === "open" || state === "connecting";
    if (state === "restarted")
      fill(
        banner,
        "The studio has restarted. Open its new address, and this tab goes on with its unsaved edits,",
        address,
      );
    else fill(banner, "The connection is lost. Trying again…");
  });
  return banner;
}
