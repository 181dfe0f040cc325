// What the tools do. An edit changes only what it touches, and wins over whatever is hidden on its square.

import { isTour, MAX_TARGETS, nearestFree, PAINTS, visible } from "./state.js";

/** @import {Paint, State, Tool} from "./state.js" */

/**
 * @param {Tool} tool
 * @returns {tool is Paint | "erase"}
 */
export const isBrush = (tool) => tool !== "piece" && tool !== "target";

/**
 * One use of a tool on a square: the new state, or the reason why not.
 * @param {State} state
 * @param {Tool} tool
 * @param {string} square
 * @param {number} [targetIndex] The target to move, in place of adding one.
 * @returns {State | string}
 */
export function apply(state, tool, square, targetIndex) {
  const shown = visible(state);
  const [index, next] = [shown.targets.indexOf(square), { ...state, path: 1 }];
  const moved = state.question === "shortest" ? 0 : targetIndex;
  if (isTour(state) && (tool === "target" || tool === "forest" || tool === "swamp")) {
    return "A tour visits every free square, so it takes no targets and no terrain.";
  }
  if (tool === "forest" || tool === "swamp") {
    return paint(next, tool, square);
  }
  if (square === shown.source) {
    return tool === "piece" ? state : `The piece stands on ${square}. Drag it away first.`;
  }
  if (index >= 0) {
    if (tool === "erase" && shown.targets.length > 1) {
      return { ...next, targets: state.targets.toSpliced(index, 1) };
    }
    const stays = tool === "target" && (moved === undefined || moved === index);
    return stays ? state : `There is a target on ${square}. Drag it away first.`;
  }
  if (tool === "erase") {
    return paint(next, undefined, square);
  }
  if (tool !== "walls" && shown.walls.includes(square)) {
    return `There is a wall on ${square}. Erase it first.`;
  }
  if (tool === "target") {
    return placeTarget(next, square, moved);
  }
  const changed = tool === "piece" ? { ...next, source: square } : paint(next, tool, square);
  const targets = state.targets.filter((name) => name !== square);
  return {
    ...changed,
    targets: targets.length > 0 ? targets : [nearestFree(changed, square, [changed.source])],
  };
}

/**
 * @param {State} state
 * @param {string} square
 * @param {number | undefined} moved
 */
function placeTarget(state, square, moved) {
  if (moved === undefined && state.targets.length >= MAX_TARGETS) {
    return `There can be ${MAX_TARGETS} targets at most.`;
  }
  const targets = moved === undefined ? [...state.targets, square] : state.targets.with(moved, square);
  return { ...state, targets: [...new Set(targets)] };
}

/**
 * @param {State} state
 * @param {Paint | undefined} kind
 * @param {string} square
 * @returns {State}
 */
function paint(state, kind, square) {
  const painted = { ...state };
  for (const each of PAINTS) {
    const others = state[each].filter((name) => name !== square);
    painted[each] = each === kind ? [...others, square] : others;
  }
  return painted;
}
