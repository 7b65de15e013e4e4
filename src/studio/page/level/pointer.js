// The mouse in the plan: dragging, panning and zooming.
import { noseOf } from "./marks.js";

/**
 * @typedef {import("./camera.js").Camera} Camera
 * @typedef {import("./world.js").World} World
 * @typedef {[number, number]} Pixel
 * @typedef {"listener" | "nose" | import("./world.js").Source | undefined} Grip
 */

const REACH_PIXELS = 12;
const SLACK_PIXELS = 3; // so that a click only selects
const WHEEL_PIXELS_TO_DOUBLE = 350;

/**
 * What is nearest, and within reach.
 * @param {World} world
 * @param {Camera} camera
 * @param {Pixel} pixel
 */
function gripAt(world, camera, [left, top]) {
  /** @type {Grip} */
  let found;
  let nearest = REACH_PIXELS;
  /** @type {(grip: Grip, pixel: Pixel) => void} */
  const offer = (grip, [x, y]) => {
    const gap = Math.hypot(x - left, y - top);
    if (gap < nearest) [found, nearest] = [grip, gap];
  };
  if (!world.isDriven) {
    offer("listener", camera.pixelOf(world.listener.at));
    offer("nose", noseOf(world, camera));
  }
  // In a crowd, the listener comes first.
  if (nearest < REACH_PIXELS / 2) return found;
  for (const source of world.lasting) offer(source, camera.pixelOf(source.handle.at));
  return found;
}

/**
 * @param {World} world
 * @param {Camera} camera
 * @param {Exclude<Grip, undefined>} grip
 * @param {Pixel} pixel
 */
function drag(world, camera, grip, pixel) {
  const { at } = world.listener;
  const [x, , z] = camera.pointAt(...pixel);
  if (grip === "listener") world.placeListener([x, at[1], z]);
  else if (grip === "nose")
    world.placeListener(at, (Math.atan2(x - at[0], at[2] - z) * 180) / Math.PI);
  else if (grip === world.selected) world.placeSource([x, grip.handle.at[1], z]);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {World} world
 * @param {Camera} camera
 * @param {(pixel: Pixel | null) => void} hover
 */
export function followPointer(canvas, world, camera, hover) {
  /** @type {{grip: Grip, last: Pixel, hasMoved: boolean} | null} */
  let held = null;
  /** @type {(event: MouseEvent) => Pixel} */
  const pixelOf = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  canvas.onpointerdown = (event) => {
    if (event.button > 1) return;
    const grip = event.button === 0 ? gripAt(world, camera, pixelOf(event)) : undefined;
    if (typeof grip === "object") world.select(grip);
    held = { grip, last: pixelOf(event), hasMoved: false };
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    const pixel = pixelOf(event);
    hover(pixel);
    if (!held) return void (canvas.style.cursor = gripAt(world, camera, pixel) ? "move" : "");
    const [right, down] = [pixel[0] - held.last[0], pixel[1] - held.last[1]];
    if (!held.hasMoved && Math.hypot(right, down) < SLACK_PIXELS) return;
    if (held.grip) drag(world, camera, held.grip, pixel);
    else camera.pan(right, down);
    Object.assign(held, { last: pixel, hasMoved: true });
    world.changed();
  };
  canvas.onlostpointercapture = () => (held = null);
  canvas.onpointerleave = () => hover(null);
  canvas.ondblclick = (event) => {
    if (!gripAt(world, camera, pixelOf(event))) drag(world, camera, "listener", pixelOf(event));
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    camera.zoom(2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE), ...pixelOf(event));
    world.changed();
  };
}
