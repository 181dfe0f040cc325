// Draws the board.

import { create, element, setText } from "./dom.js";
import { legOf, PIECES } from "./pieces.js";
import { columnName, nameOf, pointOf } from "./squares.js";
import { asked, isTour, isTrip } from "./state.js";

/** @import {State} from "./state.js" */
/** @import {Route} from "./answer.js" */
/** @typedef {{distances: number[][], costs?: number[][]}} DistanceMap */

const MOST_NUMBERED = 400;

const frame = element("frame", HTMLElement);
const board = element("board", HTMLElement);
const overlay = element("overlay", SVGSVGElement);
/** @type {Map<string, HTMLElement>} */
export const cells = new Map();
let size = "";

function showOverflow() {
  const hiddenWidth = frame.scrollWidth - frame.clientWidth;
  const scrolls = hiddenWidth > 1 || frame.scrollHeight - frame.clientHeight > 1;
  frame.classList.toggle("scrolls", scrolls);
  frame.classList.toggle("goes-on", hiddenWidth - frame.scrollLeft > 1);
  element("scrolls", HTMLElement).hidden = !scrolls;
}

frame.addEventListener("scroll", showOverflow);
const resizes = new ResizeObserver(showOverflow);
resizes.observe(frame);
resizes.observe(board);

/** @param {State} state */
function layOut({ width, height, source }) {
  frame.style.setProperty("--columns", String(width));
  frame.style.setProperty("--rows", String(height));
  overlay.setAttribute("viewBox", `-0.5 ${0.5 - height} ${width} ${height}`);
  const columns = Array.from({ length: width }, (_, x) => x);
  /** @param {HTMLElement[]} children */
  const addRow = (children) => board.appendChild(create("div", { role: "row" })).append(...children);
  cells.clear();
  board.replaceChildren();
  for (let y = height - 1; y >= 0; y--) {
    const squares = columns.map((x) => {
      const name = nameOf([x, y]);
      const cell = create("div", {
        role: "gridcell",
        className: (x + y) % 2 ? "" : "dark",
        tabIndex: name === source ? 0 : -1,
      });
      cell.dataset.square = name;
      cells.set(name, cell);
      return cell;
    });
    addRow([create("div", { role: "rowheader", textContent: String(y + 1) }), ...squares]);
  }
  addRow(
    ["", ...columns.map(columnName)].map((textContent) =>
      create("div", { role: "columnheader", textContent }),
    ),
  );
}

/** @param {State} state */
function resize(state) {
  const focused = document.activeElement instanceof HTMLElement && document.activeElement.dataset.square;
  layOut(state);
  // A board that scrolls opens on the piece.
  const { offsetLeft = 0, offsetTop = 0 } = cells.get(state.source) ?? {};
  frame.scrollTo(offsetLeft - frame.clientWidth / 2, offsetTop - frame.clientHeight / 2);
  if (focused) {
    (cells.get(focused) ?? cells.get(state.source))?.focus();
  }
}

/**
 * The squares that a horse passes, one for each move.
 * @param {string[]} path
 */
const legsOf = (path) =>
  path.slice(1).map((name, index) => {
    const [[x, y], [toX, toY]] = [pointOf(path[index] ?? name), pointOf(name)];
    const [right = 0, up = 0] = legOf([toX - x, toY - y]);
    return nameOf([x + right, y + up]);
  });

/**
 * @param {State} state
 * @param {Route | undefined} route
 * @param {DistanceMap | undefined} map
 */
export function drawBoard(state, route, map) {
  if (size !== `${state.width} ${state.height}`) {
    size = `${state.width} ${state.height}`;
    resize(state);
  }
  const { path = [], stops = [], lost = [] } = route ?? {};
  // In a tour the legs would make the line too hard to follow.
  const legs = state.piece === "horse" && !isTour(state) ? legsOf(path) : [];
  const { source, targets, walls, forest, swamp } = state;
  const counted = asked(state);
  const ignoredTargets = targets.slice(counted.targets.length);
  const ignoredTerrain = isTour(state) ? [...forest, ...swamp] : [];
  const lists = {
    piece: [source],
    target: targets,
    wall: walls,
    forest,
    swamp,
    leg: legs,
    unreachable: lost,
    "ignored-target": ignoredTargets,
    "ignored-terrain": ignoredTerrain,
  };
  const roles = Object.entries(lists).map(([role, names]) => ({ role, names: new Set(names) }));
  const [values, measure] = map?.costs ? [map.costs, "cost"] : [map?.distances ?? [], "distance"];
  const farthest = Math.max(0, ...values.flat());
  for (const [name, cell] of cells) {
    const [x, y] = pointOf(name);
    const [move, stop, value] = [path.indexOf(name), stops.indexOf(name), values[y]?.[x] ?? -1];
    const notes = roles
      .filter(({ role, names }) => cell.classList.toggle(role, names.has(name)))
      .map((it) => it.role.replace("-", " "));
    // A tour lands everywhere, so its numbers are lighter, and a long one has only its line.
    const isLegible = !isTour(state) || path.length <= MOST_NUMBERED;
    cell.classList.toggle("toured", move > 0 && isTour(state) && isLegible);
    cell.classList.toggle("step", move > 0 && !isTour(state));
    cell.classList.toggle("warm", value >= 0);
    cell.classList.toggle("out-of-reach", map !== undefined && value < 0);
    cell.classList.toggle("measured", value > 0 && move < 0 && name !== source && !notes.includes("target"));
    cell.style.setProperty("--heat", String(value / Math.max(1, farthest)));

    // A trip numbers its stops, and any other path its moves.
    const [kind, number] = isTrip(state) ? ["stop", stop + 1] : ["move", move];
    if (name === source) {
      cell.dataset.text = PIECES[state.piece].symbol;
    } else if (number > 0 && isLegible) {
      cell.dataset.text = String(number);
    } else if (notes.includes("target")) {
      cell.dataset.text = notes.includes("unreachable") ? "✕" : "★";
    } else {
      cell.dataset.text = value > 0 && move < 0 ? String(value) : "";
    }
    const detail = number > 0 ? [`${kind} ${number}`] : value > 0 ? [`${measure} ${value}`] : [];
    cell.title = [name, ...notes, ...detail].join(", ");
    cell.ariaLabel = cell.title;
  }
  const points = path.flatMap((name, move) => [name, ...legs.slice(move, move + 1)]).map(pointOf);
  element("line", SVGPolylineElement).setAttribute("points", points.map(([x, y]) => `${x},${-y}`).join(" "));
  element("legend", HTMLElement).classList.toggle("off", !map);
  setText("farthest", String(farthest));
  board.style.setProperty("--digits", String(String(farthest).length));
  const ignored = Object.entries({ targets: ignoredTargets, terrain: ignoredTerrain }).filter(
    ([, it]) => it.length > 0,
  );
  const dimmed =
    ignored.length > 0
      ? ` This question ignores the pale ${ignored.map(([kind]) => kind).join(" and ")}.`
      : "";
  setText("numbers", explainNumbers(state, map && measure) + dimmed);
}

/**
 * @param {State} state
 * @param {string | undefined} measure What the heat map shows, if it is on.
 */
function explainNumbers(state, measure) {
  if (isTour(state)) {
    return `The line follows the tour, and any numbers count its moves.${measure ? ` The colours show the ${measure} from the piece.` : ""}`;
  }
  const circled = `Numbers in circles ${isTrip(state) ? "give the order of the stops" : "count the moves"}.`;
  return measure ? `${circled} Plain ones, if they fit, give the ${measure} from the piece.` : circled;
}

/**
 * The square in sight that is nearest to a point of the window. It is `undefined` if something covers it.
 * @param {number} clientX
 * @param {number} clientY
 */
export function squareAt(clientX, clientY) {
  const [all, { left, top }] = [overlay.getBoundingClientRect(), frame.getBoundingClientRect()];
  const label = board.querySelector("[role='columnheader']")?.clientHeight ?? 0;
  const right = Math.min(all.right, left + frame.clientWidth, document.documentElement.clientWidth);
  const bottom = Math.min(
    all.bottom,
    top + frame.clientHeight - label,
    document.documentElement.clientHeight,
  );
  const x = Math.min(Math.max(clientX, left + label + 2, 0), right - 2);
  const hit = document.elementFromPoint(x, Math.min(Math.max(clientY, top + 2, 0), bottom - 2));
  return hit instanceof HTMLElement ? hit.dataset.square : undefined;
}
