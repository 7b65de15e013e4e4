// Plays the engine's own mix in the browser.

const RATE = 48000;
const LEAD_SECONDS = 0.12; // against the unevenness of the socket
const LAG_MAX_SECONDS = 0.4;

export class Monitor {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {WebSocket | undefined} */
  #socket;
  #nextFrame = 0;
  #link;
  isOn = false;

  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.#link = link;
    link.on("hello", () => this.isOn && this.#connect());
  }

  /** It resolves once nothing that is played would be missed. */
  async turnOn() {
    if (this.isOn) return;
    this.isOn = true;
    this.#context ??= new AudioContext({ sampleRate: RATE });
    void this.#context.resume();
    await this.#connect();
  }

  turnOff() {
    this.isOn = false;
    this.#socket?.close();
    void this.#context?.suspend();
  }

  #connect() {
    this.#socket?.close();
    const socket = (this.#socket = this.#link.openSocket("monitor"));
    socket.binaryType = "arraybuffer";
    return new Promise((resolve) => {
      socket.onclose = resolve;
      setTimeout(resolve, 1000); // a game that pulls the mix itself may have paused
      socket.onmessage = ({ data }) => resolve(this.#play(new Int16Array(data)));
    });
  }

  /** @param {Int16Array} samples interleaved stereo */
  #play(samples) {
    const context = this.#context;
    const now = Math.round((context?.currentTime ?? 0) * RATE);
    if (!context || this.#nextFrame > now + LAG_MAX_SECONDS * RATE) return;
    if (this.#nextFrame <= now) this.#nextFrame = now + LEAD_SECONDS * RATE;
    const buffer = context.createBuffer(2, samples.length / 2, RATE);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let i = 0; i < channel.length; i++) channel[i] = samples[2 * i + side] / 32768;
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#nextFrame / RATE);
    this.#nextFrame += buffer.length;
  }
}
