// Shows the service's answer in words and figures.

import { create, element, setText } from "./dom.js";
import { RANGES } from "./state.js";

/** @import {State} from "./state.js" */
/** @import {Resource} from "./service.js" */
/** @typedef {{path: string[], stops: string[]}} Route The squares landed on, and the targets among them in order. */
/**
 * The fields that the page reads, from any of its three routes.
 * @typedef {object} Answer
 * @property {number} distance
 * @property {string[]} [path_algebraic]
 * @property {string[][]} [paths_algebraic]
 * @property {string} [path_count]
 * @property {number[]} [order]
 * @property {number[]} [unreachable_stops]
 */

/** The service's default limit on the moves in one answer. */
const MAX_PATH_MOVES = 100_000;

/**
 * @param {State} state
 * @param {Answer} answer
 * @returns {Route}
 */
export function routeOf({ targets }, answer) {
  const path = answer.paths_algebraic?.at(-1) ?? answer.path_algebraic ?? [];
  return { path, stops: answer.order?.flatMap((index) => targets[index] ?? []) ?? path.slice(-1) };
}

/** @param {Answer} answer */
export const pathNumber = (answer) => answer.paths_algebraic?.length ?? 1;

/**
 * @param {State} state
 * @param {Answer} answer
 */
function summary(state, answer) {
  const { source, targets, question } = state;
  const { stops } = routeOf(state, answer);
  if (answer.distance < 0) {
    const lost = answer.unreachable_stops?.map((index) => targets[index]) ?? targets;
    return lost.length > 0
      ? `No path leads from ${source} to ${lost.join(" or ")}.`
      : "Each target can be reached, but this piece cannot make the whole trip.";
  }
  return {
    shortest: `From ${source} to ${stops[0]}.`,
    nearest: `The nearest target is ${stops[0]}.`,
    trip: `The best order is ${stops.join(", ")}.`,
    tour: `The best order is ${stops.join(", ")}, and back to ${source}.`,
  }[question];
}

/**
 * @param {State} state
 * @param {Resource<Answer>} resource
 * @param {string} trouble
 */
export function drawAnswer(state, { answer, isCurrent }, trouble) {
  const card = element("answer", HTMLElement);
  card.classList.toggle("stale", !isCurrent);
  card.ariaBusy = String(!isCurrent && !trouble);
  setText("trouble", trouble && answer && !isCurrent ? `${trouble} These figures are out of date.` : trouble);
  element("stepper", HTMLElement).hidden = state.question !== "shortest";
  element("counted", HTMLElement).hidden = state.question !== "shortest";
  if (!answer || !isCurrent) {
    return;
  }
  const count = BigInt(answer.path_count ?? 0);
  setText("distance", answer.distance < 0 ? "None" : String(answer.distance));
  setText("count", count.toLocaleString("en"));
  setText("summary", summary(state, answer));

  const { path, stops } = routeOf(state, answer);
  const names = path.map((name) =>
    create("li", { textContent: name, className: stops.includes(name) ? "stop" : "" }),
  );
  element("path", HTMLElement).replaceChildren(...names);

  const listable = Math.min(
    Number(count),
    RANGES.path[1],
    Math.floor(MAX_PATH_MOVES / Math.max(1, answer.distance)),
  );
  const cut = listable < count ? ` (the service lists the first ${listable.toLocaleString("en")})` : "";
  setText(
    "position",
    count > 0 ? `Path ${pathNumber(answer)} of ${count.toLocaleString("en")}${cut}` : "No path",
  );
  element("previous", HTMLButtonElement).ariaDisabled = String(pathNumber(answer) <= 1);
  element("next", HTMLButtonElement).ariaDisabled = String(pathNumber(answer) >= listable);
}
