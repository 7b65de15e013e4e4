// What each thing in the plan and its charts is drawn in.

/** All are dull, so that paths stand out on them. @type {Record<string, string>} */
export const KIND_COLOURS = {
  stone: "#666b75",
  metal: "#4d6a8c",
  glass: "#3f8c96",
  ceramic: "#9a7d78",
  ice: "#7ba3bd",
  wood: "#805c38",
  plastic: "#8f5078",
  gravel: "#77745c",
  dirt: "#54402e",
  grass: "#42703a",
  sand: "#a08a4c",
  flesh: "#9c5852",
  fabric: "#68468a",
  snow: "#a4abb5",
};

export const INK = {
  back: "#0b0d11",
  wall: "#e9edf3",
  part: "#f5bf4f",
  listener: "#ffffff",
  source: "#4fd1b5",
  clear: "#7ef0a0",
  blocked: "#ff7b84",
  detour: "#6cb2ff",
  echo: "#d3b8ff",
};
