// A real studio on a project of the test's own, and a real browser on its page.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const SOURCE = fileURLToPath(new URL("../..", import.meta.url));
export const bin = (name) => path.join(SOURCE, "build/release/bin", name);

const RATE = 48000;
const PATIENCE_MS = 45000;
let browser;

after(async () => (await browser)?.close());

function launch() {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) =>
    path.join(folder, "chromium"),
  );
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file)),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** Resolves to what `look` gives, once that is true. */
export async function until(look, what = String(look)) {
  for (const end = Date.now() + PATIENCE_MS; ; await sleep(25)) {
    const found = await look();
    if (found) return found;
    assert.ok(Date.now() < end, `still waiting for ${what}`);
  }
}

export function assertNear(value, expected, tolerance) {
  assert.ok(
    Math.abs(value - expected) <= tolerance,
    `${value} is not within ${tolerance} of ${expected}`,
  );
}

/** A mono 16-bit WAV of a sine. */
export function sineWav(hertz, peak = 0.5, seconds = 1) {
  const frames = Math.round(seconds * RATE);
  const wav = Buffer.alloc(44 + 2 * frames);
  wav.write("RIFF....WAVEfmt ....................data");
  [
    [4, wav.length - 8],
    [16, 16],
    [20, 0x10001],
    [24, RATE],
    [28, 2 * RATE],
    [32, 0x100002],
    [40, 2 * frames],
  ].forEach(([offset, value]) => wav.writeUInt32LE(value, offset));
  for (let i = 0; i < frames; i++)
    wav.writeInt16LE(
      Math.round(32767 * peak * Math.sin((2 * Math.PI * hertz * i) / RATE)),
      44 + 2 * i,
    );
  return wav;
}

/** The peak of the sine of that frequency in some samples, in dB. */
export function toneDb(samples, hertz) {
  let [real, imaginary] = [0, 0];
  samples.forEach((sample, i) => {
    const window = 1 - Math.cos((2 * Math.PI * i) / samples.length);
    real += window * sample * Math.cos((2 * Math.PI * hertz * i) / RATE);
    imaginary += window * sample * Math.sin((2 * Math.PI * hertz * i) / RATE);
  });
  return 20 * Math.log10((2 * Math.hypot(real, imaginary)) / samples.length + 1e-10);
}

export const peakOf = (samples) =>
  samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);

// It runs in the page, and keeps the left side of all that the page gives its speakers.
function eavesdrop() {
  window.heard = [];
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (...when) {
    window.heard.push(this.buffer.getChannelData(0).slice());
    return start.apply(this, when);
  };
}

class Rig {
  scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "earshot-studio-")));
  folder = path.join(this.scratch, "project");
  faults = [];
  log = "";
  // No test may find the machine's own sound server or cache.
  env = {
    ...process.env,
    PULSE_SERVER: `unix:${this.scratch}/none`,
    ALSA_CONFIG_PATH: `${this.scratch}/none`,
    JACK_DEFAULT_SERVER: "none",
    JACK_NO_START_SERVER: "1",
    AUDIODEVICE: "none",
    EARSHOT_CACHE: `${this.scratch}/cache`,
  };

  write(files) {
    fs.mkdirSync(this.folder, { recursive: true });
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(this.folder, name)), { recursive: true });
      fs.writeFileSync(path.join(this.folder, name), content);
    }
  }

  read(name, encoding = "utf8") {
    return fs.readFileSync(path.join(this.folder, name), encoding);
  }

  /** Makes the project the example one, with its waves. */
  copyDemo() {
    fs.cpSync(path.join(SOURCE, "examples/demo"), this.folder, { recursive: true });
    execFileSync(bin("example_sounds"), [this.folder]);
  }

  /** Runs the command line in the project. */
  earshot(...words) {
    return execFileSync(bin("earshot"), words, {
      cwd: this.folder,
      env: this.env,
      encoding: "utf8",
    });
  }

  async serve(program = "earshot", words = ["studio", "."]) {
    this.write({});
    let printed = "";
    this.server = spawn(bin(program), words, { cwd: this.folder, env: this.env });
    this.server.stdout.on("data", (bytes) => (printed += bytes));
    this.server.stderr.on("data", (bytes) => (this.log += bytes));
    this.address = await until(() => printed.match(/(http:\S+)\n/)?.[1], "the studio's address");
  }

  async stop() {
    if (!this.server || this.server.exitCode !== null || this.server.signalCode) return;
    this.server.kill();
    await once(this.server, "exit");
  }

  /** Opens a tab on a view, at a laptop's size. It starts `earshot studio` if nothing is served. */
  async open(view = "") {
    if (!this.server) await this.serve();
    this.context ??= await (
      await (browser ??= launch())
    ).newContext({ viewport: { width: 1366, height: 768 } });
    const page = await this.context.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on(
      "console",
      (line) => /Content Security|Trusted/.test(line.text()) && this.faults.push(line.text()),
    );
    await page.addInitScript(eavesdrop);
    await page.goto(`${this.address}#${view}`);
    await page.waitForSelector("body[data-link=open]");
    this.page ??= page;
    return page;
  }

  /** Runs lines of a take over a socket of the test's own, and gives the reply. */
  send(lines) {
    return this.page.evaluate(
      ([address, text]) =>
        new Promise((resolve) => {
          const socket = new WebSocket(`${address.replace("http", "ws")}socket`);
          socket.onopen = () => socket.send(text);
          socket.onmessage = ({ data }) => {
            if (JSON.parse(data).type !== "reply") return;
            socket.close();
            resolve(JSON.parse(data));
          };
        }),
      [this.address, lines],
    );
  }

  /** The left side of what the page plays from now, or from when `act` is called. */
  async hear(seconds, act) {
    await this.page.evaluate(() => (window.heard.length = 0));
    await act?.();
    const frames = Math.round(seconds * RATE);
    await this.page.waitForFunction(
      (least) => window.heard.reduce((sum, part) => sum + part.length, 0) >= least,
      frames,
    );
    return this.page.evaluate(
      (count) => window.heard.flatMap((part) => [...part]).slice(0, count),
      frames,
    );
  }

  /** Waits until the page plays that tone at that level. */
  async hearTone(hertz, db, tolerance = 0.1) {
    let level;
    const isRight = async () =>
      Math.abs((level = toneDb(await this.hear(0.2), hertz)) - db) <= tolerance;
    await until(isRight).catch(() => assertNear(level, db, tolerance));
  }

  async close() {
    await this.context?.close();
    await this.stop();
    fs.rmSync(this.scratch, { recursive: true, force: true });
  }
}

/** A test with a rig of its own. An error in the page fails it. */
export function studioTest(name, body) {
  test(name, { timeout: 300000 }, async (context) => {
    const rig = new Rig();
    context.after(() => rig.close());
    await body(rig);
    assert.deepEqual(rig.faults, []);
  });
}
