// Everything that the page shows comes from one State. This file has no effects.

import { nameOf, pointOf } from "./squares.js";

/** @import {PIECES} from "./pieces.js" */
/** @typedef {"width" | "height" | "leapA" | "leapB"} NumberField */
/** @typedef {(typeof PAINTS)[number]} Paint */
/** @typedef {"piece" | "target" | Paint | "erase"} Tool */
/**
 * Squares are names. They may lie off the board, so that shrinking it loses nothing.
 * @typedef {object} State
 * @property {number} width
 * @property {number} height
 * @property {keyof typeof PIECES} piece
 * @property {number} leapA
 * @property {number} leapB
 * @property {(typeof QUESTIONS)[number]} question
 * @property {string} source
 * @property {string[]} targets
 * @property {string[]} walls
 * @property {string[]} forest
 * @property {string[]} swamp
 * @property {boolean} heat
 * @property {number} path Which of the shortest paths is shown, from 1.
 */

export const QUESTIONS = /** @type {const} */ ([
  "shortest",
  "nearest",
  "trip",
  "round_trip",
  "open_tour",
  "closed_tour",
]);
/** What a square can be painted with: at most one of these. */
export const PAINTS = /** @type {const} */ (["walls", "forest", "swamp"]);
/** The most stops that the service puts in order. */
export const MAX_TARGETS = 100;
/** @type {Record<NumberField | "path", [number, number]>} */
export const RANGES = { width: [2, 40], height: [2, 40], leapA: [0, 39], leapB: [0, 39], path: [1, 1000] };

/** @type {State} */
export const DEFAULTS = {
  width: 8,
  height: 8,
  piece: "knight",
  leapA: 1,
  leapB: 3,
  question: "shortest",
  source: "a1",
  targets: ["h8"],
  walls: [],
  forest: [],
  swamp: [],
  heat: false,
  path: 1,
};

/**
 * The number in `text`, if it is a whole one in the field's range.
 * @param {keyof typeof RANGES} field
 * @param {string} text
 */
export function parseNumber(field, text) {
  const [least, most] = RANGES[field];
  return /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most ? Number(text) : undefined;
}

/** @param {State} state */
export const isTour = ({ question }) => question === "open_tour" || question === "closed_tour";

/** @param {State} state */
export const isTrip = ({ question }) => question === "trip" || question === "round_trip";

/** @param {State} state */
export const hasTerrain = ({ forest, swamp }) => forest.length + swamp.length > 0;

/** @param {State} state */
const squaresOf = ({ width, height }) =>
  Array.from({ length: width * height }, (_, at) => nameOf([at % width, Math.floor(at / width)]));

/**
 * The state as it is drawn and asked about. What is painted off the board is left out, as is what
 * the question has no use for. The piece and the targets that are off it come to the nearest free square.
 * @param {State} state
 * @returns {State}
 */
export function visible(state) {
  const onBoard = new Set(squaresOf(state));
  const count = isTour(state) ? 0 : state.question === "shortest" ? 1 : undefined;
  const placed = /** @type {string[]} */ ([]);
  for (const name of [state.source, ...state.targets.slice(0, count)].slice(0, onBoard.size)) {
    placed.push(onBoard.has(name) && !placed.includes(name) ? name : nearestFree(state, name, placed));
  }
  const [source = DEFAULTS.source, ...targets] = placed;
  /** @param {string[]} names */
  const terrain = (names) => (isTour(state) ? [] : names.filter((name) => onBoard.has(name)));
  const walls = state.walls.filter((name) => onBoard.has(name) && !placed.includes(name));
  return { ...state, source, targets, walls, forest: terrain(state.forest), swamp: terrain(state.swamp) };
}

/**
 * The square nearest to `name` that is not `taken`, and if possible has no wall and no marker.
 * @param {State} state
 * @param {string} name
 * @param {string[]} taken
 */
export function nearestFree(state, name, taken) {
  const [[x, y], avoided] = [pointOf(name), new Set([...state.walls, state.source, ...state.targets])];
  const squares = squaresOf(state).filter((square) => !taken.includes(square));
  const costs = squares.map((square) => {
    const [column, row] = pointOf(square);
    return Math.hypot(column - x, row - y) + (avoided.has(square) ? 1000 : 0);
  });
  return squares[costs.indexOf(Math.min(...costs))] ?? name;
}
