// Which part of the world the plan shows. It looks down, with +X to the right and -Z up.
import { clamp } from "../format.js";

/** @typedef {import("../link.js").Point} Point */

const MARGIN = 36;
const SCALES = { least: 0.002, most: 1000, fitted: 120 };

export class Camera {
  x = 0;
  z = 0;
  /** Pixels to a metre. */
  scale = 30;
  width = 0;
  height = 0;

  /**
   * @param {Point} point
   * @returns {[number, number]}
   */
  pixelOf([x, , z]) {
    return [
      this.width / 2 + (x - this.x) * this.scale,
      this.height / 2 + (z - this.z) * this.scale,
    ];
  }

  /**
   * @param {number} left
   * @param {number} top
   * @returns {Point}
   */
  pointAt(left, top, y = 0) {
    const { x, z, width, height, scale } = this;
    return [x + (left - width / 2) / scale, y, z + (top - height / 2) / scale];
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.x -= right / this.scale;
    this.z -= down / this.scale;
  }

  /**
   * What is under that pixel stays there.
   * @param {number} factor
   */
  zoom(factor, left = this.width / 2, top = this.height / 2) {
    const held = this.pointAt(left, top);
    this.scale = clamp(this.scale * factor, SCALES.least, SCALES.most);
    const [nowLeft, nowTop] = this.pixelOf(held);
    this.pan(left - nowLeft, top - nowTop);
  }

  /** @param {{low: Point, high: Point}} box */
  fit({ low, high }) {
    this.x = (low[0] + high[0]) / 2;
    this.z = (low[2] + high[2]) / 2;
    const across = (this.width - 2 * MARGIN) / (high[0] - low[0]);
    const down = (this.height - 2 * MARGIN) / (high[2] - low[2]);
    this.scale = clamp(Math.min(across, down), SCALES.least, SCALES.fitted);
  }

  /**
   * Centres on a point that is at the edge or beyond.
   * @param {Point} point
   */
  reveal(point) {
    const [left, top] = this.pixelOf(point);
    if (Math.min(left, this.width - left) < MARGIN / 2) this.x = point[0];
    if (Math.min(top, this.height - top) < MARGIN / 2) this.z = point[2];
  }
}
