// Written by `python -m tools.page_types` from the Python source. Do not edit.
export const MOST_GROUPS = 5;
export const MOST_PHASES = 30;
export const MOST_CARD_POINTS = 100;
export const MOST_SEATS = 7;
export const MOST_PAD_PLAYERS = 12;
export const HAND_SIZE = 10;
export const LOOKS = 30;
export const COLORS = 10;
export const CIRCLE_ID_LENGTH = 12;
export const TOKENS_TO_TRY = 100;
export const DAILY_DAYS = 7;
export const REPLAY_FRAMES = 2000;
export const LARGEST_RECORD_BYTES = 2000000;
export const TOKENS_TO_LIST = 500;
export const FOLLOWED_PADS = 20;
export const LONG_TIMER_SECONDS = 3600;

/** @type {import("./types.js").Reaction[]} */
export const REACTIONS = ["bravo", "laugh", "wow", "ouch", "thanks", "thinking"];
export const LEVELS = ["beginner", "easy", "normal", "expert"];

/** How many phases of ten each level is behind the expert. */
/** @type {Record<string, number>} */
export const LEVEL_PHASES = {
  beginner: 4.1,
  easy: 2.4,
  normal: 0.4,
  expert: 0.0,
};

/** From which accuracy play is like each level's. */
/** @type {Record<string, number>} */
export const LEAST_ACCURACY = {
  beginner: 0.0,
  easy: 0.67,
  normal: 0.85,
  expert: 0.955,
};

/** By a card's number, or its letter: its class, and how many a deck has. */
/** @type {Record<string, {counts_as: keyof import("./types.js").CardPoints, copies: number}>} */
export const DECK_CARDS = {
  1: {"counts_as": "low", "copies": 8},
  2: {"counts_as": "low", "copies": 8},
  3: {"counts_as": "low", "copies": 8},
  4: {"counts_as": "low", "copies": 8},
  5: {"counts_as": "low", "copies": 8},
  6: {"counts_as": "low", "copies": 8},
  7: {"counts_as": "low", "copies": 8},
  8: {"counts_as": "low", "copies": 8},
  9: {"counts_as": "low", "copies": 8},
  10: {"counts_as": "high", "copies": 8},
  11: {"counts_as": "high", "copies": 8},
  12: {"counts_as": "high", "copies": 8},
  W: {"counts_as": "wild", "copies": 8},
  S: {"counts_as": "skip", "copies": 4},
};

/** @type {Record<string, {traits: string[], rises: boolean, sizes: number[], examples: string[]}>} */
export const KINDS = {
  set: {"traits": ["number"], "rises": false, "sizes": [2, 3, 4, 5, 6, 7, 8], "examples": ["R7 Y7 B7 G7 R7 Y7 B7 G7", "B4 G4 R4 Y4 B4 G4 R4 Y4", "G11 R11 Y11 B11 G11 R11 Y11 B11", "Y2 B2 G2 R2 Y2 B2 G2 R2", "G9 R9 Y9 B9 G9 R9 Y9 B9"]},
  run: {"traits": [], "rises": true, "sizes": [2, 3, 4, 5, 6, 7, 8, 9, 10], "examples": ["R2 B3 G4 Y5 R6 B7 G8 Y9 R10 B11", "B3 G4 Y5 R6 B7 G8 Y9 R10 B11 G12", "G2 Y3 R4 B5 G6 Y7 R8 B9 G10 Y11", "Y3 R4 B5 G6 Y7 R8 B9 G10 Y11 R12", "R2 B3 G4 Y5 R6 B7 G8 Y9 R10 B11"]},
  color: {"traits": ["color"], "rises": false, "sizes": [2, 3, 4, 5, 6, 7, 8, 9, 10], "examples": ["R7 R12 R5 R10 R3 R8 R1 R6 R11 R4", "B4 B9 B2 B7 B12 B5 B10 B3 B8 B1", "G11 G4 G9 G2 G7 G12 G5 G10 G3 G8", "Y2 Y7 Y12 Y5 Y10 Y3 Y8 Y1 Y6 Y11", "G9 G2 G7 G12 G5 G10 G3 G8 G1 G6"]},
  colorrun: {"traits": ["color"], "rises": true, "sizes": [2, 3, 4, 5, 6, 7, 8, 9, 10], "examples": ["G2 G3 G4 G5 G6 G7 G8 G9 G10 G11", "Y3 Y4 Y5 Y6 Y7 Y8 Y9 Y10 Y11 Y12", "R2 R3 R4 R5 R6 R7 R8 R9 R10 R11", "B3 B4 B5 B6 B7 B8 B9 B10 B11 B12", "G2 G3 G4 G5 G6 G7 G8 G9 G10 G11"]},
  parity: {"traits": ["parity"], "rises": false, "sizes": [2, 3, 4, 5, 6, 7, 8, 9, 10], "examples": ["R7 B11 G3 Y7 R5 B9 G1 Y5 R3 B7", "B4 G8 Y12 R10 B2 G6 Y10 R8 B12 G4", "G11 Y3 R1 B5 G9 Y1 R11 B3 G7 Y11", "Y2 R12 B4 G8 Y12 R10 B2 G6 Y10 R8", "G9 Y1 R11 B3 G7 Y11 R9 B1 G5 Y9"]},
  colorparity: {"traits": ["color", "parity"], "rises": false, "sizes": [2, 3, 4, 5, 6, 7, 8, 9, 10], "examples": ["R7 R5 R3 R1 R11 R9 R7 R5 R3 R1", "B4 B2 B12 B10 B8 B6 B4 B2 B12 B10", "G11 G9 G7 G5 G3 G1 G11 G9 G7 G5", "Y2 Y12 Y10 Y8 Y6 Y4 Y2 Y12 Y10 Y8", "G9 G7 G5 G3 G1 G11 G9 G7 G5 G3"]},
};

/** @type {Record<string, string[] | null>} */
export const SWITCHES = {
  always_advance: null,
  winner: ["first_to_open", "first_out", "fewest_points"],
  phase_order: ["fixed", "any"],
  first_opener_hits: null,
  first_must_open: null,
  skips_stack: null,
  skip_target: ["any", "next"],
};
