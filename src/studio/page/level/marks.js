// What the plan draws over its ground: paths, sources and the listener.
import { INK } from "./colours.js";

/**
 * @typedef {import("../link.js").Point} Point
 * @typedef {import("./camera.js").Camera} Camera
 * @typedef {import("./world.js").World} World
 * @typedef {CanvasRenderingContext2D} Pen
 */

const NOSE_PIXELS = 30;
const LABELS_MAX = 16;
const LABEL_GAP = 14;
const CROWD = 100;

/**
 * Where the grip is that turns the listener.
 * @param {World} world
 * @param {Camera} camera
 * @returns {[number, number]}
 */
export function noseOf(world, camera) {
  const [left, top] = camera.pixelOf(world.listener.at);
  return [left + NOSE_PIXELS * world.facing[0], top + NOSE_PIXELS * world.facing[2]];
}

/**
 * @param {Pen} pen
 * @param {[number, number]} pixel
 * @param {number} radius
 * @param {string} colour
 */
function dot(pen, [left, top], radius, colour) {
  pen.beginPath();
  pen.arc(left, top, radius, 0, 2 * Math.PI);
  Object.assign(pen, { strokeStyle: INK.back, lineWidth: Math.min(radius, 3), fillStyle: colour });
  pen.stroke();
  pen.fill();
}

/**
 * @param {Pen} pen
 * @param {[number, number][]} pixels
 * @param {number} width
 * @param {string} colour
 * @param {number[]} [dashes]
 */
function line(pen, pixels, width, colour, dashes = []) {
  pen.beginPath();
  for (const pixel of pixels) pen.lineTo(...pixel);
  pen.setLineDash(dashes);
  Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
  pen.setLineDash([]);
}

/**
 * The ends are where the page has them, so that they keep up with a drag.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {World} world
 */
function drawPaths(pen, camera, { paths, selected, listener }) {
  if (!paths || !selected) return;
  /** @param {Point[]} turns */
  const by = (turns) => [selected.handle.at, ...turns, listener.at].map((at) => camera.pixelOf(at));
  for (const { at } of paths.echoes) {
    line(pen, by([at]), 1, `${INK.echo}b0`);
    dot(pen, camera.pixelOf(at), 2.5, INK.echo);
  }
  for (const { corners } of paths.detours) {
    line(pen, by(corners), 2.5, INK.detour);
    for (const corner of corners) dot(pen, camera.pixelOf(corner), 3, INK.detour);
  }
  if (paths.walls.length === 0) line(pen, by([]), 2.5, INK.clear);
  else line(pen, by([]), 2.5, INK.blocked, [7, 5]);
  for (const { at } of paths.walls) dot(pen, camera.pixelOf(at), 3.5, INK.blocked);
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {import("./world.js").Source} source
 * @param {Point} listener it goes on the far side, clear of the paths
 */
function label(pen, camera, { handle, label: text }, listener) {
  const shown = text.length > 28 ? `…${text.slice(-27)}` : text;
  pen.font = "12px system-ui, sans-serif";
  const [middle, top] = camera.pixelOf(handle.at);
  const width = pen.measureText(shown).width + 8;
  const [before, after] = [middle - LABEL_GAP - width, middle + LABEL_GAP];
  const isBefore = handle.at[0] < listener[0] ? before >= 0 : after + width > camera.width;
  const left = isBefore ? before : after;
  pen.fillStyle = `${INK.back}c8`;
  pen.fillRect(left, top - 9, width, 18);
  pen.fillStyle = INK.wall;
  pen.fillText(shown, left + 4, top + 4);
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {World} world
 */
function drawSources(pen, camera, world) {
  const { lasting, selected } = world;
  const radius = lasting.length > CROWD ? 2 : 6;
  for (const source of world.sources.values()) {
    const pixel = camera.pixelOf(source.handle.at);
    pen.globalAlpha = source.isHeard && source.isLasting ? 1 : 0.5;
    dot(pen, pixel, source.isLasting ? radius : Math.min(radius, 3), INK.source);
  }
  pen.globalAlpha = 1;
  for (const source of lasting.length > LABELS_MAX ? [] : lasting)
    if (source !== selected) label(pen, camera, source, world.listener.at);
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {World} world
 */
function drawSelected(pen, camera, { selected, listener }) {
  if (!selected) return;
  const pixel = camera.pixelOf(selected.handle.at);
  dot(pen, pixel, 10, INK.listener);
  dot(pen, pixel, 6.5, INK.source);
  label(pen, camera, selected, listener.at);
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {World} world
 */
function drawListener(pen, camera, world) {
  const pixel = camera.pixelOf(world.listener.at);
  const angle = Math.atan2(world.facing[2], world.facing[0]);
  pen.beginPath();
  pen.moveTo(...pixel);
  pen.arc(...pixel, NOSE_PIXELS, angle - 0.6, angle + 0.6);
  pen.fillStyle = `${INK.listener}55`;
  pen.fill();
  dot(pen, noseOf(world, camera), 3.5, INK.listener);
  dot(pen, pixel, 8, INK.listener);
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {World} world
 */
export function drawMarks(pen, camera, world) {
  pen.clearRect(0, 0, camera.width, camera.height);
  pen.lineJoin = "round";
  drawSources(pen, camera, world);
  drawPaths(pen, camera, world);
  drawSelected(pen, camera, world);
  drawListener(pen, camera, world);
}
