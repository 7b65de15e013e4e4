// The frame of the page: its tabs, and which view is shown.
import { makeBanner, makeStatus } from "./bar.js";
import { makeConsole } from "./console/console.js";
import { makeSettings } from "./console/settings.js";
import { box, el, fill } from "./dom.js";
import { makeLevel } from "./level/level.js";
import { makeMixer } from "./mixer/mixer.js";
import { makeSounds } from "./sounds/sounds.js";
import { Studio } from "./studio.js";
import { makeVoices } from "./voices/voices.js";

const studio = new Studio();
const views = Object.entries({
  Mixer: makeMixer,
  Voices: makeVoices,
  Sounds: makeSounds,
  Level: makeLevel,
  Settings: makeSettings,
  Console: makeConsole,
}).map(([label, make], i) => {
  const name = label.toLowerCase();
  const tab = el(
    "a",
    { href: `#${name}`, title: `Alt+${i + 1}`, "aria-keyshortcuts": `Alt+${i + 1}` },
    label,
  );
  const view = make(studio);
  view.root.classList.add("view");
  view.root.hidden = true;
  return { name, tab, view };
});

function showView() {
  const [name, query] = location.hash.slice(1).split("?");
  const chosen = views.find((entry) => entry.name === name) ?? views[0];
  for (const { tab, view } of views) {
    if (view !== chosen.view && !view.root.hidden) view.hide?.();
    view.root.hidden = view !== chosen.view;
    tab.ariaCurrent = view.root.hidden ? null : "page";
  }
  chosen.view.show?.(new URLSearchParams(query));
}

addEventListener("hashchange", showView);
addEventListener("keydown", (event) => {
  const entry = views[Number(event.code.replace("Digit", "")) - 1];
  if (!entry || !event.altKey || event.ctrlKey || event.metaKey) return;
  // On a Mac these keys type characters, such as a bracket.
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea");
  if (isTyping && !/^\d$/.test(event.key)) return;
  event.preventDefault();
  entry.tab.focus();
  studio.go(entry.name);
});

const project = el("span", { className: "project" });
studio.link.on("hello", ({ folder }) => {
  project.textContent = folder.split("/").pop() ?? "";
  project.title = folder;
  document.title = `${project.textContent} – Earshot Studio`;
});
studio.link.on("link", (state) => (document.body.dataset.link = state));

fill(
  document.body,
  el(
    "header",
    { className: "bar" },
    box("brand", el("img", { src: "icon.svg", alt: "Earshot Studio" }), project),
    el("nav", { "aria-label": "Views" }, ...views.map(({ tab }) => tab)),
    makeStatus(studio),
  ),
  makeBanner(studio),
  el("main", {}, ...views.map(({ view }) => view.root)),
  studio.notices,
);
studio.link.start();
showView();
