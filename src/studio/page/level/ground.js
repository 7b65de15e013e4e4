// The floors and walls of the plan: fetching the cut that the camera needs, and drawing it.
import { clamp } from "../format.js";
import { INK, KIND_COLOURS } from "./colours.js";
import { fetchCut, WALL_FLOATS } from "./survey.js";

/**
 * @typedef {import("./survey.js").Cut} Cut
 * @typedef {import("./camera.js").Camera} Camera
 */

const SIDE_MAX = 2048;
const ROUGH_PIXELS = 3; // to a cell, while things are changing
const LEVEL_LIGHT = 128;
const HATCH_CELLS = 8;
const WALL_REACH_CELLS = 4;

/** @param {Cut} cut */
function paintFloors({ area, cells, surfaces }) {
  const colours = surfaces.map(({ kind }) => parseInt(KIND_COLOURS[kind].slice(1), 16));
  const image = new ImageData(area.columns, area.rows);
  const { data } = image;
  for (let i = 0; i < cells.length / 2; i++) {
    if (cells[2 * i] === 0) continue;
    const colour = colours[cells[2 * i] - 1];
    let light = cells[2 * i + 1] / LEVEL_LIGHT - 1;
    if (light === -1)
      light = ((i % area.columns) + Math.floor(i / area.columns)) % HATCH_CELLS ? -0.5 : -0.1;
    const [kept, added] = [1 - Math.abs(light), 255 * Math.max(light, 0)];
    data[4 * i] = (colour >> 16) * kept + added;
    data[4 * i + 1] = ((colour >> 8) & 255) * kept + added;
    data[4 * i + 2] = (colour & 255) * kept + added;
    data[4 * i + 3] = 255;
  }
  const canvas = new OffscreenCanvas(area.columns, area.rows);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** @param {Cut} cut */
function traceWalls({ walls, surfaces }) {
  const lines = { fixed: new Path2D(), named: new Path2D() };
  for (let i = 0; i < walls.length; i += WALL_FLOATS) {
    const path = surfaces[walls[i + 4] - 1]?.part ? lines.named : lines.fixed;
    path.moveTo(walls[i], walls[i + 1]);
    path.lineTo(walls[i + 2], walls[i + 3]);
  }
  return lines;
}

/**
 * The kinds of floor that it has.
 * @param {Cut} cut
 */
function kindsOf({ cells, surfaces }) {
  const counts = new Uint32Array(surfaces.length + 1);
  for (let i = 0; i < cells.length; i += 2) counts[cells[i]]++;
  const seen = new Set(surfaces.filter((_, i) => counts[i + 1] > 0).map(({ kind }) => kind));
  return Object.keys(KIND_COLOURS).filter((kind) => seen.has(kind));
}

/**
 * The surface of the nearest wall within reach of a place in cells, or 0.
 * @param {Float32Array} walls
 * @param {number} column
 * @param {number} row
 */
function wallNear(walls, column, row) {
  let [nearest, surface] = [WALL_REACH_CELLS, 0];
  for (let i = 0; i < walls.length; i += WALL_FLOATS) {
    const [x, y] = [column - walls[i], row - walls[i + 1]];
    const [alongX, alongY] = [walls[i + 2] - walls[i], walls[i + 3] - walls[i + 1]];
    const share = clamp((x * alongX + y * alongY) / (alongX ** 2 + alongY ** 2), 0, 1);
    const gap = Math.hypot(x - share * alongX, y - share * alongY);
    if (gap < nearest) [nearest, surface] = [gap, walls[i + 4]];
  }
  return surface;
}

export class Ground {
  /** @type {{cut: Cut, floors: OffscreenCanvas, fixed: Path2D, named: Path2D} | undefined} */
  #shown;
  #key = "";
  #isFine = false;
  /** @type {string[]} */
  kinds = [];

  /**
   * Fetches a rough cut if anything has changed, and a fine one once nothing does.
   * @param {import("./world.js").World} world
   * @param {Camera} camera
   * @returns {Promise<boolean>} whether it has changed
   */
  async update(world, camera) {
    const { width, height, scale } = camera;
    // Just above a round height, at which a listener or a floor is likely to be.
    const corner = camera.pointAt(0, 0, Math.round(world.listener.at[1] * 10) / 10 + 0.005);
    const key = [world.level.scene?.version, ...corner, scale, width, height].join();
    if (width * height === 0 || (key === this.#key && this.#isFine)) return false;
    const isFine = key === this.#key;
    const pixels = Math.max(
      isFine ? 1 : ROUGH_PIXELS,
      Math.ceil(Math.max(width, height) / SIDE_MAX),
    );
    const [x, y, z] = corner;
    const [columns, rows] = [Math.ceil(width / pixels), Math.ceil(height / pixels)];
    const cut = await fetchCut(world.studio.link, { x, y, z, cell: pixels / scale, columns, rows });
    this.#shown = { cut, floors: paintFloors(cut), ...traceWalls(cut) };
    this.kinds = kindsOf(cut);
    [this.#key, this.#isFine] = [key, isFine];
    return true;
  }

  /** Another run may give the same version to another scene. */
  forget() {
    this.#key = "";
  }

  /**
   * Until the next cut comes, the last is moved and stretched to suit the camera.
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   */
  draw(pen, camera) {
    pen.fillStyle = INK.back;
    pen.fillRect(0, 0, camera.width, camera.height);
    if (!this.#shown) return;
    const { cut, floors, fixed, named } = this.#shown;
    const pixels = cut.area.cell * camera.scale;
    pen.save();
    pen.translate(...camera.pixelOf([cut.area.x, 0, cut.area.z]));
    pen.scale(pixels, pixels);
    pen.drawImage(floors, 0, 0);
    pen.lineCap = "square";
    Object.assign(pen, { strokeStyle: INK.wall, lineWidth: 1.5 / pixels }).stroke(fixed);
    Object.assign(pen, { strokeStyle: INK.part, lineWidth: 3 / pixels }).stroke(named);
    pen.restore();
  }

  /**
   * The wall beside a point, or else the floor under it.
   * @param {import("../link.js").Point} point
   */
  surfaceAt([x, , z]) {
    if (!this.#shown) return undefined;
    const { area, cells, walls, surfaces } = this.#shown.cut;
    const [column, row] = [(x - area.x) / area.cell, (z - area.z) / area.cell];
    if (column < 0 || column >= area.columns) return undefined;
    const floor = cells[2 * (Math.floor(row) * area.columns + Math.floor(column))];
    return surfaces[(wallNear(walls, column, row) || floor) - 1];
  }
}
