// What the tools do. This file has no effects.

import { line } from "./squares.js";
import { asked, isTour, MAX_TARGETS, PAINTS } from "./state.js";

/** @import {Paint, State, Tool} from "./state.js" */
/** @typedef {{state: State, notice: string}} Result The notice says why less was done than asked, or more. */

const ONE_TARGET =
  "A shortest path has one target, so it moved. For several, set Find to the nearest or a trip.";

/**
 * @param {State} state
 * @param {string} square
 */
export const hasMarker = (state, square) => square === state.source || state.targets.includes(square);

/**
 * A click or a drag. A drag that starts on the piece moves that, and so does one on a target with any tool but Erase.
 * @param {State} state The state before it began.
 * @param {Tool} tool
 * @param {[string, ...string[]]} points The squares that the pointer was seen on.
 * @returns {Result}
 */
export function applyStroke(state, tool, points) {
  const [first] = points;
  const isGrabbed = tool === "erase" ? first === state.source : hasMarker(state, first);
  if (isGrabbed && points.length > 1) {
    return moveMarker(state, first, points);
  }
  if (tool === "piece") {
    return moveMarker(state, state.source, points);
  }
  if (tool === "target") {
    return placeTarget(state, points);
  }
  // A quick pointer skips squares between two points.
  const squares = new Set([first, ...points.flatMap((point, at) => line(points[at - 1] ?? first, point))]);
  if (tool === "erase") {
    return erase(state, squares);
  }
  if (state[tool].includes(first)) {
    return { state: { ...state, [tool]: state[tool].filter((name) => !squares.has(name)) }, notice: "" };
  }
  return paint(state, tool, squares);
}

/**
 * Why a marker or a wall cannot go on `square`. It is empty if it can.
 * @param {State} state
 * @param {string} square
 */
function obstacleOn(state, square) {
  if (square === state.source) {
    return `The piece stands on ${square}. Drag it away first.`;
  }
  if (asked(state).targets.includes(square)) {
    return `There is a target on ${square}. Drag it away first.`;
  }
  return state.walls.includes(square) ? `There is a wall on ${square}. Erase it first.` : "";
}

/**
 * Targets that do not count give way to whatever is put on their squares.
 * @param {State} state
 * @param {string[]} squares
 * @returns {Result}
 */
function makeWay(state, squares) {
  const pale = state.targets.slice(asked(state).targets.length).filter((name) => squares.includes(name));
  const notice = pale.length > 0 ? `Removed the pale target on ${pale.join(" and on ")}.` : "";
  return { state: { ...state, targets: state.targets.filter((name) => !pale.includes(name)) }, notice };
}

/**
 * It goes to the last of `points` that has room for it.
 * @param {State} state
 * @param {string} from
 * @param {string[]} points
 * @returns {Result}
 */
function moveMarker(state, from, points) {
  /** @param {string} square */
  const obstacle = (square) => (square === from ? "" : obstacleOn(state, square));
  const to = points.findLast((square) => !obstacle(square)) ?? from;
  /** @param {string} square */
  const moved = (square) => (square === from ? to : square);
  const cleared = makeWay(state, to === from ? [] : [to]);
  const notice = obstacle(points.at(-1) ?? from) || cleared.notice;
  return {
    state: { ...state, source: moved(state.source), targets: cleared.state.targets.map(moved) },
    notice,
  };
}

/**
 * @param {State} state
 * @param {[string, ...string[]]} points
 * @returns {Result}
 */
function placeTarget(state, points) {
  const [only] = state.targets;
  if (state.question === "shortest" && only) {
    const result = moveMarker(state, only, points);
    return { ...result, notice: result.notice || (result.state.targets[0] === only ? "" : ONE_TARGET) };
  }
  if (state.targets.length >= MAX_TARGETS) {
    return { state, notice: `There can be ${MAX_TARGETS} targets at most.` };
  }
  const square = points.findLast((point) => !obstacleOn(state, point));
  const notice = obstacleOn(state, points.at(-1) ?? points[0]);
  return { state: square ? { ...state, targets: [...new Set([...state.targets, square])] } : state, notice };
}

/**
 * @param {State} state
 * @param {Set<string>} squares
 */
function withoutPaint(state, squares) {
  const cleared = { ...state };
  for (const kind of PAINTS) {
    cleared[kind] = state[kind].filter((name) => !squares.has(name));
  }
  return cleared;
}

/**
 * Terrain can lie under a marker, but a wall cannot.
 * @param {State} state
 * @param {Paint} kind
 * @param {Set<string>} squares
 * @returns {Result}
 */
function paint(state, kind, squares) {
  const refused = [...squares].filter((square) => kind === "walls" && hasMarker(asked(state), square));
  const added = [...squares].filter((square) => !refused.includes(square) && !state[kind].includes(square));
  const way = makeWay(state, kind === "walls" ? added : []);
  const cleared = withoutPaint(way.state, new Set(added));
  return {
    state: { ...cleared, [kind]: [...cleared[kind], ...added] },
    notice: refused[0] ? obstacleOn(state, refused[0]) : way.notice,
  };
}

/**
 * It takes one thing off each square: its paint, or else its target.
 * @param {State} state
 * @param {Set<string>} squares
 * @returns {Result}
 */
function erase(state, squares) {
  /** @param {string} square */
  const isErased = (square) => squares.has(square) && PAINTS.every((kind) => !state[kind].includes(square));
  const targets = state.targets.filter((square) => !isErased(square));
  const cleared = withoutPaint(state, squares);
  if (targets.length === 0 && !isTour(state)) {
    const notice = "This question needs a target, so one stays. Another tool can drag it.";
    return { state: { ...cleared, targets: state.targets.slice(0, 1) }, notice };
  }
  return {
    state: { ...cleared, targets },
    notice: isErased(state.source) ? obstacleOn(state, state.source) : "",
  };
}
