// Everything that the page shows comes from one State. This file has no effects.

import { nameOf, pointOf } from "./squares.js";

/** @import {PIECES} from "./pieces.js" */
/** @typedef {"width" | "height" | "leapA" | "leapB"} NumberField */
/** @typedef {"piece" | "target" | "wall" | "erase"} Tool */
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
 * @property {boolean} heat
 * @property {number} path Which of the shortest paths is shown, from 1.
 */

export const QUESTIONS = /** @type {const} */ (["shortest", "nearest", "trip", "tour"]);
/** The most stops that the service puts in order. */
export const MAX_TARGETS = 18;
/** @type {Record<NumberField | "path", [number, number]>} */
export const RANGES = { width: [2, 40], height: [2, 40], leapA: [0, 39], leapB: [1, 39], path: [1, 1000] };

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

/**
 * The state as it is drawn and asked about. Walls off the board are left out, and the piece and the
 * targets that are off it come to the nearest free square.
 * @param {State} state
 * @returns {State}
 */
export function visible(state) {
  const { width, height } = state;
  const squares = Array.from({ length: width * height }, (_, at) =>
    nameOf([at % width, Math.floor(at / width)]),
  );
  const onBoard = new Set(squares);
  const wanted = [state.source, ...state.targets.slice(0, state.question === "shortest" ? 1 : undefined)];
  const [walls, placed] = [new Set(state.walls), /** @type {string[]} */ ([])];
  for (const name of wanted.slice(0, squares.length)) {
    const fits = onBoard.has(name) && !placed.includes(name);
    const others = () => squares.filter((square) => !placed.includes(square));
    placed.push(fits ? name : nearest(name, others(), new Set([...walls, ...wanted])));
  }
  const [source = DEFAULTS.source, ...targets] = placed;
  return {
    ...state,
    source,
    targets,
    walls: [...walls].filter((name) => onBoard.has(name) && !placed.includes(name)),
  };
}

/**
 * The one of `squares` that is nearest to `name`, and if possible not in `avoided`.
 * @param {string} name
 * @param {string[]} squares
 * @param {Set<string>} avoided
 */
function nearest(name, squares, avoided) {
  const [x, y] = pointOf(name);
  const costs = squares.map((square) => {
    const [column, row] = pointOf(square);
    return Math.hypot(column - x, row - y) + (avoided.has(square) ? 1000 : 0);
  });
  return squares[costs.indexOf(Math.min(...costs))] ?? name;
}

/**
 * One use of a tool on a square: the new state, or the reason why not.
 * @param {State} state
 * @param {Tool} tool
 * @param {string} square
 * @param {number} [targetIndex] The target to move, in place of adding one.
 * @returns {State | string}
 */
export function apply(state, tool, square, targetIndex) {
  const { source, targets } = visible(state);
  const hidden = state.question === "shortest" ? state.targets.slice(1) : [];
  const next = { ...state, source, targets: [...targets, ...hidden], path: 1 };
  const moved = state.question === "shortest" ? 0 : targetIndex;
  const walls = state.walls.filter((name) => name !== square);
  if (square === source) {
    return tool === "piece" ? state : `The piece stands on ${square}. Drag it away first.`;
  }
  if (targets.includes(square)) {
    if (tool === "erase" && targets.length > 1) {
      return { ...next, targets: targets.filter((name) => name !== square), walls };
    }
    const stays = tool === "target" && (moved === undefined || targets[moved] === square);
    return stays ? state : `There is a target on ${square}. Drag it away first.`;
  }
  if (tool === "wall" || tool === "erase") {
    return { ...state, path: 1, walls: tool === "wall" ? [...walls, square] : walls };
  }
  if (visible(state).walls.includes(square)) {
    return `There is a wall on ${square}. Erase it first.`;
  }
  if (tool === "piece") {
    return { ...next, source: square };
  }
  if (moved !== undefined) {
    return { ...next, targets: next.targets.with(moved, square) };
  }
  return targets.length < MAX_TARGETS
    ? { ...next, targets: [...targets, square] }
    : `There can be ${MAX_TARGETS} targets at most.`;
}
