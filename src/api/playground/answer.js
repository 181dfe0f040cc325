// Shows the service's answer in words and figures.

import { create, element, setText } from "./dom.js";
import { nameOf } from "./squares.js";
import { isTour, RANGES } from "./state.js";

/** @import {Point} from "./squares.js" */
/** @import {State} from "./state.js" */
/** @import {Resource} from "./service.js" */
/** @typedef {{path: string[], stops: string[], lost: string[]}} Route The squares landed on, the targets among them in order, and those out of reach. */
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
 * @property {number} [lower_bound] Only for a trip whose order is not proved the best.
 */

/** The service's default limit on the moves in one answer. */
const MAX_PATH_MOVES = 100_000;
/** A longer list would hide the other messages. */
const MOST_NAMED = 3;

/**
 * @param {State} state
 * @param {Answer} answer
 * @param {Table} [table] From the piece to each target.
 * @returns {Route}
 */
export function routeOf({ targets }, answer, table) {
  const path = (answer.paths?.at(-1) ?? answer.path ?? []).map(nameOf);
  const last = path.slice(-1).filter((name) => targets.includes(name));
  const lost = targets.filter(
    (_, at) => answer.unreachable_stops?.includes(at) ?? (table?.distances[0]?.[at] ?? answer.distance) < 0,
  );
  return { path, stops: answer.order?.flatMap((index) => targets[index] ?? []) ?? last, lost };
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
 * Such as "a1 or b2", or "a1, b2, c3 or 97 other targets".
 * @param {string[]} targets
 */
function someOf(targets) {
  const named = targets.length > MOST_NAMED + 1 ? targets.slice(0, MOST_NAMED) : targets;
  const others = named === targets ? [] : [`${targets.length - MOST_NAMED} other targets`];
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format([...named, ...others]);
}

/** @param {Answer} answer */
function notProved({ cost, lower_bound }) {
  const bound =
    cost === undefined ? `takes fewer than ${lower_bound} moves` : `costs less than ${lower_bound}`;
  return `This order is the best found, but not proved the best. No order ${bound}.`;
}

/**
 * @param {State} state
 * @param {Answer} answer
 * @param {Table | undefined} table From the piece to each target.
 */
function summary(state, answer, table) {
  const { source, targets, question } = state;
  const { path, stops, lost } = routeOf(state, answer, table);
  if (isTour(state) && answer.reason) {
    return `There is no tour. ${answer.reason}`;
  }
  if (answer.distance < 0) {
    return lost.length > 0
      ? `No path leads from ${source} to ${someOf(lost)}.`
      : "Each target can be reached, but this piece cannot make the whole trip.";
  }
  const tied = targets.filter(
    (_, at) => table?.distances[0]?.[at] === answer.distance && table.costs?.[0]?.[at] === answer.cost,
  );
  const [equally, nearest] =
    answer.cost === undefined
      ? ["near", "The nearest target"]
      : ["cheap to reach", "The cheapest target to reach"];
  const best = answer.lower_bound === undefined ? "The best order is" : `${notProved(answer)} It is`;
  return {
    shortest: `From ${source} to ${stops[0]}.`,
    nearest:
      tied.length > 1
        ? `${new Intl.ListFormat("en").format(tied)} are equally ${equally}. The path goes to ${stops[0]}.`
        : `${nearest} is ${stops[0]}.`,
    trip: `${best} ${stops.join(", ")}.`,
    round_trip: `${best} ${stops.join(", ")}, and back to ${source}.`,
    open_tour: `Every free square once, from ${source} to ${path.at(-1)}.`,
    closed_tour: `Every free square once, and back to ${source}.`,
  }[question];
}

function clearFigures() {
  for (const id of ["distance", "cost", "count", "summary", "position"]) {
    setText(id, "–");
  }
  element("path", HTMLElement).replaceChildren();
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
  setText("trouble", trouble);
  element("stepper", HTMLElement).classList.toggle("off", state.question !== "shortest");
  element("counted", HTMLElement).hidden = state.question !== "shortest";
  const { listable, number } = stepperOf(state, answer);
  element("previous", HTMLButtonElement).ariaDisabled = String(number <= 1);
  element("next", HTMLButtonElement).ariaDisabled = String(number >= listable);
  setText("verdict", "");
  if (!answer || !isCurrent) {
    // They stay through a short wait, so that they do not flicker.
    if (trouble) {
      clearFigures();
    }
    return;
  }
  if (answer.distance < 0) {
    setText("verdict", summary(state, answer, table));
  } else if (answer.lower_bound !== undefined) {
    setText("verdict", notProved(answer));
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
