// Everything that the page shows comes from one State. This file has no effects.

import { nameOf, pointOf } from "./squares.js";

/** @import {PIECES} from "./pieces.js" */
/** @typedef {"width" | "height" | "leapA" | "leapB"} NumberField */
/** @typedef {(typeof PAINTS)[number]} Paint */
/** @typedef {"piece" | "target" | Paint | "erase"} Tool */
/**
 * It is the board as it is drawn. Squares are names on the board, and each has one marker and one
 * paint at most. No wall lies under a marker.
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
 * The state without what its question ignores: in a tour the targets and the terrain, and in a
 * shortest path every target but the first.
 * @param {State} state
 * @returns {State}
 */
export function asked(state) {
  if (isTour(state)) {
    return { ...state, targets: [], forest: [], swamp: [] };
  }
  return state.question === "shortest" ? { ...state, targets: state.targets.slice(0, 1) } : state;
}

/**
 * Makes a state from a link, or one with a new size, obey the rules of a State. Paint off the board is
 * dropped, and markers come to the nearest free square. A wall gives way only to a marker that counts.
 * @param {State} state
 * @returns {State}
 */
export function fitted(state) {
  const wanted = state.targets.length > 0 || isTour(state) ? state : { ...state, targets: DEFAULTS.targets };
  const counted = 1 + asked(wanted).targets.length;
  const room = new Set(squaresOf(state));
  const markers = /** @type {string[]} */ ([]);
  for (const [index, name] of [wanted.source, ...wanted.targets].entries()) {
    if (index === counted) {
      for (const wall of state.walls) {
        room.delete(wall);
      }
    }
    const square = room.has(name) ? name : nearest(wanted, name, [...room]);
    if (square) {
      markers.push(square);
      room.delete(square);
    }
  }
  const [source = DEFAULTS.source, ...targets] = markers;
  const unpainted = new Set(squaresOf(state));
  const walls = state.walls.filter((name) => !markers.includes(name) && unpainted.delete(name));
  const swamp = state.swamp.filter((name) => unpainted.delete(name));
  const forest = state.forest.filter((name) => unpainted.delete(name));
  return { ...state, source, targets, walls, forest, swamp };
}

/**
 * The one of `squares` that is nearest to `name`, and if possible has no wall and no marker.
 * @param {State} state
 * @param {string} name
 * @param {string[]} squares
 */
function nearest(state, name, squares) {
  const [x, y] = pointOf(name);
  const avoided = new Set([...state.walls, state.source, ...state.targets]);
  const costs = squares.map((square) => {
    const [column, row] = pointOf(square);
    return Math.hypot(column - x, row - y) + (avoided.has(square) ? 1000 : 0);
  });
  return squares[costs.indexOf(Math.min(...costs))];
}

/**
 * What `fitted` has taken from a state, such as "Removed 4 walls. Moved the piece." It is empty if nothing.
 * @param {State} before
 * @param {State} after
 */
export function losses(before, after) {
  /** @type {(count: number, noun: string) => string[]} */
  const counted = (count, noun) => (count > 0 ? [`${count} ${noun}${count > 1 ? "s" : ""}`] : []);
  /** @param {Paint | "targets"} kind */
  const fewer = (kind) => before[kind].length - after[kind].length;
  const removed = [
    ...counted(fewer("walls"), "wall"),
    ...counted(fewer("forest") + fewer("swamp"), "terrain square"),
    ...counted(fewer("targets"), "target"),
  ];
  const displaced = before.targets.filter((name) => !after.targets.includes(name)).length;
  const moved = [
    ...(before.source === after.source ? [] : ["the piece"]),
    ...counted(displaced - Math.max(0, fewer("targets")), "target"),
  ];
  const sentences = Object.entries({ Removed: removed, Moved: moved }).filter(
    ([, parts]) => parts.length > 0,
  );
  return sentences.map(([verb, parts]) => `${verb} ${new Intl.ListFormat("en").format(parts)}.`).join(" ");
}
