// Draws a picture from the server: a waveform over a spectrogram, on one axis of time.

/**
 * @typedef {object} Picture
 * @property {string} format
 * @property {number} seconds
 * @property {number} rate
 * @property {number} lufs
 * @property {number} true_peak_db
 * @property {[number, number]} [loop] in seconds
 * @property {boolean} cut the sound goes on
 * @property {number} columns
 * @property {number} rows
 * @property {number} low_hz
 * @property {number} high_hz
 * @property {number[][]} lanes for each channel, each column's least and most
 * @property {Uint8Array} cells
 * @typedef {{x: number, y: number, width: number, height: number}} Area
 * @typedef {CanvasRenderingContext2D} Pen
 */

export const MARGIN = { left: 48, right: 10, top: 8, bottom: 18 };
const WAVE_SHARE = 0.36;
const GAP_PX = 8;
const HEAT = [
  [11, 13, 17],
  [24, 20, 62],
  [88, 28, 120],
  [186, 56, 104],
  [246, 142, 66],
  [253, 246, 190],
];

/** @param {string} name */
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

const SHADES = Array.from({ length: 256 }, (_, shade) => {
  const place = (shade / 256) * (HEAT.length - 1);
  const [from, to] = HEAT.slice(Math.floor(place));
  return [...from.map((part, i) => part + (to[i] - part) * (place % 1)), 255];
});

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {number} y
 */
function label(pen, text, y) {
  pen.fillStyle = colour("dim");
  pen.textAlign = "right";
  pen.fillText(text, MARGIN.left - 5, y);
}

/**
 * It is scaled to the next 6 dB above its peak, since most sounds are far from full scale.
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Area} area
 */
function drawWave(pen, { lanes, columns }, { x, y, width, height }) {
  const peak = Math.max(...lanes.map((lane) => Math.max(...lane.map(Math.abs))), 1e-3);
  const topDb = 6 * Math.ceil((20 * Math.log10(peak)) / 6);
  const half = height / lanes.length / 2;
  const scale = half / 10 ** (topDb / 20);
  label(pen, `${topDb} dB`.replace("-", "−"), y + 4);
  pen.fillStyle = colour("back");
  pen.fillRect(x, y, width, height);
  pen.fillStyle = pen.strokeStyle = colour("accent");
  lanes.forEach((lane, channel) => {
    const middle = y + half * (2 * channel + 1);
    const reach = (/** @type {number} */ column, /** @type {number} */ side) =>
      pen.lineTo(x + ((column + 0.5) * width) / columns, middle - scale * lane[2 * column + side]);
    pen.beginPath();
    for (let column = 0; column < columns; column++) reach(column, 1);
    for (let column = columns - 1; column >= 0; column--) reach(column, 0);
    pen.fill();
    pen.stroke();
  });
}

/**
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Area} area
 */
function drawSpectrogram(pen, { cells, columns, rows, low_hz, high_hz }, { x, y, width, height }) {
  const image = new ImageData(columns, rows);
  cells.forEach((shade, i) => image.data.set(SHADES[shade], 4 * i));
  const sheet = new OffscreenCanvas(columns, rows);
  sheet.getContext("2d")?.putImageData(image, 0, 0);
  pen.drawImage(sheet, x, y, width, height);
  for (const hertz of [100, 300, 1000, 3000, 10000].filter((tick) => tick < high_hz)) {
    const level = y + height * (1 - Math.log(hertz / low_hz) / Math.log(high_hz / low_hz));
    label(pen, hertz < 1000 ? `${hertz} Hz` : `${hertz / 1000} kHz`, level);
    pen.fillStyle = "#ffffff1c";
    pen.fillRect(x, Math.round(level), width, 1);
  }
}

/**
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Area} area
 */
function drawTimes(pen, { seconds, loop }, { x, y, width, height }) {
  const across = (/** @type {number} */ time) => Math.round(x + (time / seconds) * width);
  const least = (seconds * 80) / width;
  const decade = 10 ** Math.floor(Math.log10(least));
  const step = decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
  pen.textAlign = "left";
  pen.fillStyle = colour("dim");
  for (let time = 0; across(time) < x + width - 36; time += step) {
    pen.fillRect(across(time), y + height, 1, 12);
    pen.fillText(`${Number(time.toPrecision(6))} s`, across(time) + 4, y + height + 10);
  }
  if (!loop) return;
  pen.fillStyle = colour("warning");
  for (const time of loop) pen.fillRect(across(time) - 1, y, 2, height);
  pen.fillRect(across(loop[0]), y, across(loop[1]) - across(loop[0]), 2);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Picture | null} picture
 */
export function plot(canvas, picture) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = canvas.getContext("2d");
  const width = canvas.clientWidth - MARGIN.left - MARGIN.right;
  const height = canvas.clientHeight - MARGIN.top - MARGIN.bottom;
  if (!pen || !picture || width <= 0) return;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "10px system-ui, sans-serif";
  pen.textBaseline = "middle";
  const area = { x: MARGIN.left, y: MARGIN.top, width, height };
  const split = Math.round(height * WAVE_SHARE);
  drawWave(pen, picture, { ...area, height: split - GAP_PX });
  drawSpectrogram(pen, picture, { ...area, y: area.y + split, height: height - split });
  drawTimes(pen, picture, area);
}
