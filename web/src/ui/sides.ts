/** The colour of each side, as in tints.css. It is Okabe and Ito's palette for the colour-blind, with white for black. */
export const SIDE_COLOURS = [
  "#56b4e9",
  "#d55e00",
  "#f0e442",
  "#cc79a7",
  "#009e73",
  "#e69f00",
  "#0072b2",
  "#f2f2f2",
] as const;
