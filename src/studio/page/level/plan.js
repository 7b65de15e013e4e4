// The plan: its two canvases, its scale, its legend and what it says of the place under the mouse.
import { box, el, fill, setText } from "../dom.js";
import { Camera } from "./camera.js";
import { INK, KIND_COLOURS } from "./colours.js";
import { Ground } from "./ground.js";
import { drawMarks } from "./marks.js";
import { followPointer } from "./pointer.js";
import { fixed, keyed } from "./widgets.js";

const SCALE_PIXELS = 120;

/** @param {HTMLCanvasElement} canvas */
function penOf(canvas) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  return pen;
}

/**
 * The most that is 1, 2 or 5 times a power of ten.
 * @param {number} limit
 */
function roundLength(limit) {
  const power = 10 ** Math.floor(Math.log10(limit));
  return power * ([5, 2].find((factor) => factor * power <= limit) ?? 1);
}

export class Plan {
  camera = new Camera();
  ground = new Ground();
  #floors = el("canvas", { className: "floors" });
  marks = el("canvas", {
    className: "marks",
    tabIndex: 0,
    role: "application",
    "aria-label": "Plan. W, A, S and D walk; Q and E turn; I, J, K and L move the source.",
  });
  #scale = box("scale");
  #hover = box("hover clip");
  #note = el("div", { className: "note", role: "status" });
  root = box("plan", this.#floors, this.marks, this.#scale, this.#hover, this.#note);
  legend = el("div", { className: "legend", role: "group", "aria-label": "Legend" });
  #drawnView = "";
  /** @type {string | undefined} */
  #drawnKinds;
  /** What was loaded when it was last fitted. @type {string | null} */
  #fitted = null;

  /** @param {import("./world.js").World} world */
  constructor(world) {
    this.world = world;
    followPointer(this.marks, world, this.camera, (pixel) => this.#describe(pixel));
    new ResizeObserver(() => this.#resize()).observe(this.root);
  }

  #resize() {
    const { clientWidth: width, clientHeight: height } = this.root;
    if (width * height === 0 || (width === this.camera.width && height === this.camera.height))
      return;
    Object.assign(this.camera, { width, height });
    for (const canvas of [this.#floors, this.marks]) {
      canvas.width = Math.round(width * devicePixelRatio);
      canvas.height = Math.round(height * devicePixelRatio);
    }
    this.#drawnView = "";
    this.#drawCanvases();
  }

  /** @param {[number, number] | null} pixel */
  #describe(pixel) {
    if (!pixel) return setText(this.#hover, "");
    const point = this.camera.pointAt(...pixel);
    const { part, material, kind } = this.ground.surfaceAt(point) ?? {};
    const what = material === kind ? material : `${material} (${kind})`;
    const where = `x ${fixed(point[0], 1)}  z ${fixed(point[2], 1)}`;
    setText(this.#hover, [part && `“${part}”`, what, where].filter(Boolean).join("  ·  "));
  }

  fit() {
    const { level, listener, lasting } = this.world;
    const points = [listener.at, ...lasting.map((source) => source.handle.at)];
    /** @type {(pick: (...values: number[]) => number, margin: number) => import("../link.js").Point} */
    const corner = (pick, margin) => {
      const along = (/** @type {number} */ axis) => pick(...points.map((at) => at[axis])) + margin;
      return [along(0), 0, along(2)];
    };
    this.camera.fit(level.scene ?? { low: corner(Math.min, -5), high: corner(Math.max, 5) });
    this.world.changed();
  }

  async update() {
    if (!(await this.ground.update(this.world, this.camera))) return;
    this.#drawnView = "";
    this.world.changed();
  }

  draw() {
    const { level, isDriven } = this.world;
    const loaded = level.scene ? level.levels.join() : null;
    if (loaded !== null && loaded !== this.#fitted && this.camera.width > 0) {
      this.#fitted = loaded;
      this.fit();
    }
    this.#drawCanvases();
    this.#drawLegend();
    const empty = level.scene ? "" : "No level is loaded, so sounds are in the open.";
    setText(this.#note, isDriven ? "The game is moving the listener." : empty);
  }

  #drawCanvases() {
    const { camera } = this;
    drawMarks(penOf(this.marks), camera, this.world);
    const view = JSON.stringify(camera);
    if (view === this.#drawnView) return;
    this.#drawnView = view;
    this.ground.draw(penOf(this.#floors), camera);
    const metres = roundLength(SCALE_PIXELS / camera.scale);
    this.#scale.style.width = `${metres * camera.scale}px`;
    setText(this.#scale, `${Number(metres.toPrecision(1))} m`);
  }

  #drawLegend() {
    const { kinds } = this.ground;
    if (kinds.join() === this.#drawnKinds) return;
    this.#drawnKinds = kinds.join();
    fill(
      this.legend,
      keyed("line", INK.wall, "wall"),
      keyed("line", INK.part, "named part"),
      ...kinds.map((kind) => keyed("patch", KIND_COLOURS[kind], kind)),
    );
  }
}
