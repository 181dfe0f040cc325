// The requests that a state stands for. The one shown as a command is the one that is sent.

import { PIECES } from "./pieces.js";
import { nameOf, pointOf } from "./squares.js";
import { hasTerrain, isTour } from "./state.js";

/** @import {Answer} from "./answer.js" */
/** @import {State} from "./state.js" */
/** @typedef {{route: string, body: {stops?: unknown[], [field: string]: unknown}}} Request */

/**
 * The board and the piece, without what the service assumes.
 * @param {State} state
 */
function setup(state) {
  const { width, height, walls } = state;
  const board = hasTerrain(state)
    ? { grid: gridOf(state), costs: { T: 3, "~": 5 } }
    : {
        ...((width !== 8 || height !== 8) && { width, height }),
        ...(walls.length > 0 && { blocked: walls }),
      };
  return { ...(Object.keys(board).length > 0 && { board }), ...PIECES[state.piece].fields(state) };
}

/** @param {State} state */
function gridOf({ width, height, walls, forest, swamp }) {
  const painted = Object.entries({ T: forest, "~": swamp, "#": walls });
  const cells = new Map(painted.flatMap(([cell, names]) => names.map((name) => [name, cell])));
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => cells.get(nameOf([x, y])) ?? ".").join(""),
  );
}

/**
 * Terrain takes a grid, and a grid takes pairs in place of names.
 * @param {State} state
 */
function markers(state) {
  const write = hasTerrain(state) ? pointOf : (/** @type {string} */ name) => name;
  return { source: write(state.source), targets: state.targets.map((name) => write(name)) };
}

/**
 * @param {State} state
 * @returns {Request}
 */
export function questionRequest(state) {
  const [{ question, path }, { source, targets }] = [state, markers(state)];
  if (question === "shortest") {
    const later = path > 1 && { max_paths: path, include_path: false };
    return {
      route: "shortest",
      body: { source, destination: targets[0], ...setup(state), count_paths: true, ...later },
    };
  }
  if (question === "nearest") {
    return { route: "nearest", body: { sources: [source], destinations: targets, ...setup(state) } };
  }
  if (isTour(state)) {
    return {
      route: "tour",
      body: { source, ...(question === "closed_tour" && { closed: true }), ...setup(state) },
    };
  }
  const back = question === "round_trip" && { destination: source };
  return { route: "trip", body: { source, stops: targets, ...back, ...setup(state) } };
}

/**
 * @param {State} state
 * @returns {Request}
 */
export const mapRequest = (state) => ({
  route: "map",
  body: { source: markers(state).source, ...setup(state) },
});

/**
 * The nearest pair does not tell of ties, but a table of the same squares does.
 * @param {State} state
 * @returns {Request}
 */
export const tiesRequest = (state) => ({ ...questionRequest(state), route: "table" });

/**
 * The same trip with its stops in this order, which needs no proof.
 * @param {Request} trip
 * @param {number[]} order
 * @returns {Request}
 */
export const inOrder = ({ route, body }, order) => ({
  route,
  body: { ...body, stops: order.map((index) => body.stops?.[index]), keep_order: true },
});

/**
 * The request whose answer is the one on the board.
 * @param {State} state
 * @param {Answer | undefined} answer
 */
export function shownRequest(state, answer) {
  const request = questionRequest(state);
  return answer?.order && answer.lower_bound !== undefined ? inOrder(request, answer.order) : request;
}

/** @param {Request} request */
export const addressOf = ({ route }) => new URL(`knight/${route}`, document.baseURI).href;

/**
 * One field a line, with spaces to wrap at. No text in a request holds a comma, a colon or a quote.
 * @param {Request} request
 */
export function curlCommand(request) {
  const fields = Object.entries(request.body).map(
    ([name, value]) => `  "${name}": ${JSON.stringify(value).replace(/[,:]/g, "$& ")}`,
  );
  return `curl '${addressOf(request).replaceAll("'", "%27")}' \\\n-d '{\n${fields.join(",\n")}\n}'`;
}
