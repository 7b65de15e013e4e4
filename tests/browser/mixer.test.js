// The Mixer view, judged by what the page plays.
import assert from "node:assert/strict";
import { assertNear, sineWav, studioTest, until } from "./rig.js";

const TONE_DB = -9.03; // half of full scale, in the middle

async function openWithTone(rig, files = {}) {
  rig.write({ "tone.wav": sineWav(1000), ...files });
  const page = await rig.open("mixer");
  await page.getByRole("button", { name: "Listen here" }).click();
  await rig.send("play tone loop=true bus=music");
  await rig.hearTone(1000, TONE_DB);
  return page;
}

const busRow = (page, name) => page.locator(".bus", { has: page.getByLabel(`${name} volume`) });

studioTest("a fader moves the mix, by mouse and by key", async (rig) => {
  const page = await openWithTone(rig);
  const fader = page.getByRole("slider", { name: "music volume" });
  const { x, y, width, height } = await fader.boundingBox();
  await page.mouse.move(x + width - 5, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 5 });
  await page.mouse.up();
  const db = Number(await fader.inputValue());
  assertNear(db, -30, 1);
  await rig.hearTone(1000, TONE_DB + db);
  const meter = page.getByRole("meter", { name: "master level" });
  await until(
    async () => Math.abs((await meter.getAttribute("aria-valuenow")) - TONE_DB - db) < 0.2,
  );
  for (let i = 0; i < 12; i++) await page.keyboard.press("ArrowRight");
  await rig.hearTone(1000, TONE_DB + db + 6);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await rig.hearTone(1000, -200);
  await page.keyboard.press("Space");
  await rig.hearTone(1000, TONE_DB + db + 6);
  await rig.send("set bus.music.volume 0.1");
  await until(async () => (await fader.inputValue()) === "-20");
});

studioTest("a bus's gain is saved in mix.toml, whose other bytes stay", async (rig) => {
  const before =
    "# Mine\r\n[buses.music]\r\ngain_db = 0   # too loud?\r\n\r\n[buses]\r\nui = { gain_db = -1 }\r\n";
  const page = await openWithTone(rig, { "mix.toml": before });
  const enter = async (bus, db) => {
    await page.getByLabel(`${bus} gain_db`).fill(db);
    await page.keyboard.press("Enter");
  };
  await enter("music", "-7.5");
  await rig.hearTone(1000, TONE_DB - 7.5);
  await enter("master", "2");
  await rig.hearTone(1000, TONE_DB - 5.5);
  const after = `${before.replace("= 0 ", "= -7.5 ")}\r\n[buses.master]\r\ngain_db = 2\r\n`;
  assert.equal(rig.read("mix.toml"), after);
  await enter("ui", "-3");
  await page.getByText("mix.toml is not changed").waitFor();
  assert.equal(rig.read("mix.toml"), after);
  rig.write({ "mix.toml": "[buses.voice]\ngain_db = -4\n" });
  await until(async () => (await page.getByLabel("voice gain_db").inputValue()) === "-4");
});

studioTest("ducks, snapshots and parameters show as they act", async (rig) => {
  const page = await openWithTone(rig, {
    "shot.wav": sineWav(3000, 0.1),
    "tone.sound.toml":
      "waves = ['tone.wav']\ncurves = [{ parameter = 'far', target = 'gain_db', points = [[0, 0], [10, -10]] }]",
    "earshot.toml": "parameters.far = { default = 0, range = [0, 10] }",
    "mix.toml":
      "ducks = [{ bus = 'music', under = 'sfx', gain_db = -9 }]\nsnapshots.menu.buses.music = { gain_db = -4 }",
  });
  await rig.send("play shot loop=true");
  await busRow(page, "music").getByText("duck −9.0").waitFor();
  await page.getByRole("region", { name: "Ducks" }).getByText("−9.0 dB", { exact: true }).waitFor();
  await page.getByText("2 of 256").waitFor();
  await page.getByRole("button", { name: "menu" }).click();
  await busRow(page, "music").getByText("snapshot −4.0").waitFor();
  await page.getByRole("slider", { name: "far" }).press("End");
  await rig.hearTone(1000, TONE_DB - 9 - 4 - 10);
  await page.getByRole("button", { name: "Lift all" }).click();
  await rig.hearTone(1000, TONE_DB - 9 - 10);
});
