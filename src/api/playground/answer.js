// Shows the service's answer in words and figures.

import { create, element, setText } from "./dom.js";
import { nameOf } from "./squares.js";
import { RANGES } from "./state.js";

/** @import {Point} from "./squares.js" */
/** @import {State} from "./state.js" */
/** @import {Resource} from "./service.js" */
/** @typedef {{path: string[], stops: string[]}} Route The squares landed on, and the targets among them in order. */
/** @typedef {{distances: number[][], costs?: number[][]}} Table */
/**
 * The fields that the page reads, from any of its four routes.
 * @typedef {object} Answer
 * @property {number} distance
 * @property {number} [cost]
 * @property {Point[]} [path]
 * @property {Point[][]} [paths]
 * @property {string} [path_count]
 * @property {number[]} [order]
 * @property {number[]} [unreachable_stops]
 * @property {string} [reason]
 */

/** The service's default limit on the moves in one answer. */
const MAX_PATH_MOVES = 100_000;

/**
 * @param {State} state
 * @param {Answer} answer
 * @returns {Route}
 */
export function routeOf({ targets }, answer) {
  const path = (answer.paths?.at(-1) ?? answer.path ?? []).map(nameOf);
  const last = path.slice(-1).filter((name) => targets.includes(name));
  return { path, stops: answer.order?.flatMap((index) => targets[index] ?? []) ?? last };
}

/**
 * How many of the best paths the service would list, and which is wanted. The last answer is used,
 * even an old one, so that quick clicks on the stepper all count.
 * @param {State} state
 * @param {Answer | undefined} answer
 */
export function stepperOf(state, answer) {
  const fitting = Math.floor(MAX_PATH_MOVES / Math.max(1, answer?.distance ?? 1));
  const listable = Math.min(Number(answer?.path_count ?? 0), RANGES.path[1], fitting);
  return { listable, number: Math.min(state.path, listable) };
}

/**
 * @param {State} state
 * @param {Answer} answer
 * @param {Table | undefined} table From the piece to each target.
 */
function summary(state, answer, table) {
  const { source, targets, question } = state;
  const { path, stops } = routeOf(state, answer);
  if (answer.reason) {
    return `There is no tour. ${answer.reason}`;
  }
  if (answer.distance < 0) {
    const lost = answer.unreachable_stops?.map((index) => targets[index]) ?? targets;
    return lost.length > 0
      ? `No path leads from ${source} to ${lost.join(" or ")}.`
      : "Each target can be reached, but this piece cannot make the whole trip.";
  }
  const tied = targets.filter(
    (_, at) => table?.distances[0]?.[at] === answer.distance && table.costs?.[0]?.[at] === answer.cost,
  );
  return {
    shortest: `From ${source} to ${stops[0]}.`,
    nearest:
      tied.length > 1
        ? `${new Intl.ListFormat("en").format(tied)} are equally near. The path goes to ${stops[0]}.`
        : `The nearest target is ${stops[0]}.`,
    trip: `The best order is ${stops.join(", ")}.`,
    round_trip: `The best order is ${stops.join(", ")}, and back to ${source}.`,
    open_tour: `Every free square once, from ${source} to ${path.at(-1)}.`,
    closed_tour: `Every free square once, and back to ${source}.`,
  }[question];
}

/**
 * @param {State} state
 * @param {Resource<Answer>} resource
 * @param {Table | undefined} table
 * @param {string} trouble
 */
export function drawAnswer(state, { answer, isCurrent }, table, trouble) {
  const card = element("answer", HTMLElement);
  card.classList.toggle("stale", !isCurrent);
  card.ariaBusy = String(!isCurrent && !trouble);
  setText("trouble", trouble && answer && !isCurrent ? `${trouble} These figures are out of date.` : trouble);
  element("stepper", HTMLElement).hidden = state.question !== "shortest";
  element("counted", HTMLElement).hidden = state.question !== "shortest";
  const { listable, number } = stepperOf(state, answer);
  element("previous", HTMLButtonElement).ariaDisabled = String(number <= 1);
  element("next", HTMLButtonElement).ariaDisabled = String(number >= listable);
  if (!answer || !isCurrent) {
    return;
  }
  const count = BigInt(answer.path_count ?? 0);
  const written = count.toLocaleString("en");
  setText("distance", answer.distance < 0 ? "None" : String(answer.distance));
  setText("cost", String(answer.cost));
  element("costed", HTMLElement).hidden = (answer.cost ?? -1) < 0;
  setText("count-name", answer.cost === undefined ? "Shortest paths" : "Best paths");
  setText("count", written);
  element("count", HTMLElement).style.setProperty("--characters", String(written.length));
  setText("summary", summary(state, answer, table));

  const { path, stops } = routeOf(state, answer);
  const names = path.map((name) =>
    create("li", { textContent: name, className: stops.includes(name) ? "stop" : "" }),
  );
  element("path", HTMLElement).replaceChildren(...names);
  const cut = listable < count ? ` (the service lists the first ${listable.toLocaleString("en")})` : "";
  setText("position", count > 0 ? `Path ${number} of ${written}${cut}` : "No path");
}
