/** The drawings of the path's map: the road between two steps, and what stands beside it. */
import { h } from "../core/dom.js";

export const LANDS = ["meadow", "forest", "shore", "peaks"];

/**
 * Two drawings for each of `LANDS`, on a 48 × 48 grid. A drawing is a list of `[SVG path, colour]`.
 * @type {Record<string, [string, string][][]>}
 */
const DRAWINGS = {
  meadow: [
    [
      ["M23 24h2v22h-2zM24 42q2-10 12-10-2 10-12 10z", "#3f8f4a"],
      [
        "M24 4a6 6 0 0 1 6 7 6 6 0 0 1 2 11 6 6 0 0 1-8 5 6 6 0 0 1-8-5 6 6 0 0 1 2-11 6 6 0 0 1 6-7z",
        "#fff",
      ],
      ["M24 12a5 5 0 1 0 .01 0z", "#f2b418"],
    ],
    [
      ["M10 24h28v22H10z", "#fff3d6"],
      ["M4 26L24 7l20 19zM32 8h5v12h-5z", "#c9503c"],
      ["M15 32h8v14h-8zM28 31h6v6h-6z", "#7a5436"],
    ],
  ],
  forest: [
    [
      ["M21 36h6v11h-6z", "#7a5436"],
      ["M24 1l11 15h-5l10 12h-6l10 11H4l10-11H8l10-12h-5z", "#22744a"],
    ],
    [
      ["M19 28h10l2 18H17z", "#fff3d6"],
      ["M5 30a19 19 0 0 1 38 0z", "#d6453a"],
      ["M16 20a3 3 0 1 0 .01 0zM26 14a2.5 2.5 0 1 0 .01 0zM33 22a2.5 2.5 0 1 0 .01 0z", "#fff"],
    ],
  ],
  shore: [
    [
      ["M25 3l16 28H25zM22 10v21H9z", "#fff"],
      ["M5 34h38l-7 9H12z", "#c9503c"],
      ["M0 42q6-4 12 0t12 0 12 0 12 0v4q-6 3-12 0t-12 0-12 0-12 0z", "#3a8fd0"],
    ],
    [
      ["M19 16h10l4 31H15z", "#fff"],
      ["M18 24h12l1 7H17zM16 39h16l1 8H15zM17 9l7-7 7 7z", "#c9503c"],
      ["M19 9h10v7H19z", "#f2b418"],
    ],
  ],
  peaks: [
    [
      ["M0 47L19 6l11 23 6-11 12 29z", "#77809c"],
      ["M19 6l8 17-5-3-3 5-3-5-5 3zM36 18l4 10-4-2-4 0z", "#fff"],
    ],
    [
      ["M3 47L24 16l21 31z", "#77809c"],
      ["M24 16l8 12-5-1-3 4-3-4-5 1zM23 1h2v17h-2z", "#fff"],
      ["M25 1l13 4-13 5z", "#d6453a"],
    ],
  ],
};

/**
 * Return the drawing of the road from one step to the next, which is on the map's other side.
 * @param {string} land
 * @param {number} place The index of the step that the road starts from.
 */
export function road(land, place) {
  const d = place % 2 ? "M100 0C100 130 0-30 0 100" : "M0 0C0 130 100-30 100 100";
  const shapes = DRAWINGS[land][place % 2].map(([outline, fill]) =>
    h("path", { d: outline, fill }),
  );
  return h(
    "div.road",
    { "aria-hidden": true },
    h(
      "svg.bend",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      h("path", { d }),
      h("path", { d }),
    ),
    h("svg.drawing", { viewBox: "0 0 48 48" }, shapes),
  );
}
