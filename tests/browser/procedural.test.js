import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { studioTest, toneDb, until } from "./rig.js";
import { editorOf, press, problem, untilText } from "./sounds_view.js";

const field = (page, name) => page.getByRole("spinbutton", { name, exact: true });
const hertzOf = (baseFreq) => 352800 / Math.floor(100 / (baseFreq ** 2 + 0.001));

async function tune(page, name, value) {
  await field(page, name).fill(String(value));
  await page.keyboard.press("Enter");
  await until(async () => (await editorOf(page).inputValue()).includes(`${name} ${value}`));
}

async function saveAs(page, file) {
  await page.getByLabel("File in the project").fill(file);
  await page.keyboard.press("Enter");
}

/** It plays again for each try, since the sound may end before a slow machine listens. */
const hearPitch = (rig, baseFreq, play) =>
  until(async () => toneDb(await rig.hear(0.4, play), hertzOf(baseFreq)) > -30, `${baseFreq}`);

studioTest("a sound is generated, tuned, heard, applied and exported", async (rig) => {
  const page = await rig.open("sounds");
  await press(page, "New Sound");
  await saveAs(page, "zap.osfx");
  await untilText(page, "version 1\n");
  await field(page, "seed").waitFor();
  const directives = rig.earshot("sfx", "new", "coin").match(/^\w+/gm);
  assert.deepEqual(
    (await page.locator(".parameter > span").allTextContents()).sort(),
    [...directives.filter((name) => name !== "version" && name !== "preset"), "dialect"].sort(),
  );

  let seed = "1";
  for (const family of ["coin", "laser", "explosion", "powerup", "hit", "jump", "blip"]) {
    await page.getByLabel("Family").selectOption(family);
    await press(page, "Generate");
    await until(async () => Number(await field(page, "seed").inputValue()) > Number(seed));
    seed = await field(page, "seed").inputValue();
    rig.write({ "../wanted.osfx": `preset ${family}\nseed ${seed}\n` });
    await untilText(page, rig.earshot("sfx", "convert", "../wanted.osfx"));
  }
  const generated = await editorOf(page).inputValue();
  await press(page, "Mutate");
  await until(async () => (await editorOf(page).inputValue()) !== generated);
  await press(page, "Back");
  await untilText(page, generated);

  await page.getByRole("combobox", { name: "wave" }).selectOption("sine");
  await tune(page, "sustain", 0.9);
  await tune(page, "baseFreq", 0.5);
  await hearPitch(rig, 0.5, () => press(page, "Audition"));
  await page.getByRole("slider", { name: "baseFreq" }).fill("0.7");
  await hearPitch(rig, 0.7);
  assert.equal(rig.read("zap.osfx"), "version 1\n");

  await press(page, "Apply");
  await until(() => rig.read("zap.osfx").includes("baseFreq 0.7\n"));
  assert.equal(rig.read("zap.osfx"), rig.earshot("sfx", "convert", "zap.osfx"));
  await press(page, "Stop");
  await hearPitch(rig, 0.7, () => rig.send("play zap"));

  rig.earshot("sfx", "export", "zap.osfx", "-o", "../wanted.wav");
  await press(page, "Export WAV");
  await page.getByLabel("File in the project").press("Enter");
  await page.getByText("Exported zap-export.wav").waitFor();
  assert.deepEqual(rig.read("zap-export.wav", null), rig.read("../wanted.wav", null));

  rig.write({ "old.wav": "old" });
  await press(page, "Export WAV");
  await saveAs(page, "old.wav");
  await page.getByText("Replace the file?").waitFor();
  assert.equal(rig.read("old.wav"), "old");
  await press(page, "Replace");
  await until(() => rig.read("old.wav", null).equals(rig.read("../wanted.wav", null)));
});

studioTest("Apply keeps comments, and the rows follow the text and the disk", async (rig) => {
  const own = "# For the shop.\r\nwave sine # soft\r\npunch 0 # none, on purpose\r\n";
  rig.write({ "till.osfx": `${own}decay 0.2 #  0 to 1: time to fall\r\n` });
  const page = await rig.open("sounds?path=till.osfx");
  await tune(page, "sustain", 0.9);
  await press(page, "Apply");
  const applied =
    "# For the shop.\r\n# punch: none, on purpose\r\n" +
    "version 1\r\nwave sine # soft\r\nsustain 0.9\r\ndecay 0.2\r\n";
  await until(() => rig.read("till.osfx") === applied);
  await hearPitch(rig, 0.3, () => rig.send("play till"));

  rig.write({ "till.osfx": "wave sine\nbaseFreq high\n" });
  await problem(page, "Line 2: 'baseFreq' must be a number").waitFor();
  await until(() => field(page, "decay").isDisabled());
  await press(page, "Stop all");
  await until(async () => toneDb(await rig.hear(0.1), hertzOf(0.3)) < -100);
  await hearPitch(rig, 0.3, () => press(page, "Audition"));

  await editorOf(page).fill("baseFreq 0.25");
  await until(async () => (await field(page, "baseFreq").inputValue()) === "0.25");
});

studioTest("a binary file is read-only, and is saved as .osfx", async (rig) => {
  // sfxr's version 102: the wave, the volume, the pitch and so on, with one byte among the floats.
  const sfs = Buffer.alloc(105);
  sfs.writeInt32LE(102, 0);
  sfs.writeInt32LE(2, 4);
  for (const [offset, value] of Object.entries({ 8: 0.5, 12: 0.6, 52: 0.9, 69: 1 }))
    sfs.writeFloatLE(value, Number(offset));
  rig.write({ "beep.sfs": sfs });
  const page = await rig.open("sounds?path=beep.sfs");
  await until(async () => (await field(page, "baseFreq").inputValue()) === "0.6");
  assert.ok(await field(page, "baseFreq").isDisabled());
  assert.equal(await page.getByRole("button", { name: /Apply|Generate|Mutate/ }).count(), 0);
  await hearPitch(rig, 0.6, () => press(page, "Audition"));

  await press(page, "Save as .osfx");
  await page.getByLabel("File in the project").press("Enter");
  await untilText(page, rig.earshot("sfx", "convert", "beep.sfs"));
  await until(() => field(page, "baseFreq").isEnabled());
  assert.ok(fs.existsSync(path.join(rig.folder, "beep.osfx")));
  assert.deepEqual(rig.read("beep.sfs", null), sfs);
});
