// Draws the board.

import { create, element } from "./dom.js";
import { PIECES } from "./pieces.js";
import { columnName, nameOf, pointOf } from "./squares.js";

/** @import {State} from "./state.js" */
/** @import {Route} from "./answer.js" */
/** @typedef {{distances: number[][], counts: number[]}} DistanceMap */

const frame = element("frame", HTMLElement);
const board = element("board", HTMLElement);
const overlay = element("overlay", SVGSVGElement);
/** @type {Map<string, HTMLElement>} */
export const cells = new Map();
let size = "";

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

/**
 * @param {State} state
 * @param {Route | undefined} route
 * @param {DistanceMap | undefined} map
 */
export function drawBoard(state, route, map) {
  if (size !== `${state.width} ${state.height}`) {
    size = `${state.width} ${state.height}`;
    layOut(state);
    // A board that scrolls opens on the piece.
    const { offsetLeft = 0, offsetTop = 0 } = cells.get(state.source) ?? {};
    frame.scrollTo(offsetLeft - frame.clientWidth / 2, offsetTop - frame.clientHeight / 2);
  }
  const { path = [], stops = [] } = route ?? {};
  const isTrip = state.question === "trip" || state.question === "tour";
  const [walls, farthest] = [new Set(state.walls), (map?.counts.length ?? 1) - 1];
  for (const [name, cell] of cells) {
    const [x, y] = pointOf(name);
    const [move, stop, distance] = [path.indexOf(name), stops.indexOf(name), map?.distances[y]?.[x] ?? -1];
    const roles = {
      piece: name === state.source,
      target: state.targets.includes(name),
      wall: walls.has(name),
    };
    for (const [role, applies] of Object.entries({ ...roles, step: move > 0, warm: distance >= 0 })) {
      cell.classList.toggle(role, applies);
    }
    cell.style.setProperty("--heat", String(distance / Math.max(1, farthest)));

    // A trip numbers its stops, and any other path its moves.
    const [kind, number] = isTrip ? ["stop", stop + 1] : ["move", move];
    const unnumbered = roles.target ? "★" : distance > 0 && move < 0 ? String(distance) : "";
    cell.dataset.text = roles.piece ? PIECES[state.piece].symbol : number > 0 ? String(number) : unnumbered;
    const notes = Object.entries(roles).flatMap(([role, applies]) => (applies ? [role] : []));
    const detail = number > 0 ? [`${kind} ${number}`] : distance > 0 ? [`distance ${distance}`] : [];
    cell.title = [name, ...notes, ...detail].join(", ");
    cell.ariaLabel = cell.title;
  }
  const points = path.map(pointOf).map(([x, y]) => `${x},${-y}`);
  element("line", SVGPolylineElement).setAttribute("points", points.join(" "));
  element("legend", HTMLElement).classList.toggle("off", !map);
  element("farthest", HTMLElement).textContent = `${farthest} ${farthest === 1 ? "move" : "moves"}`;
}

/**
 * The square at a point of the window, or the nearest one if the point is outside the board.
 * @param {number} clientX
 * @param {number} clientY
 */
export function squareAt(clientX, clientY) {
  const { left, bottom, width, height } = overlay.getBoundingClientRect();
  const { width: columns, height: rows } = overlay.viewBox.baseVal;
  /** @type {(share: number, count: number) => number} */
  const index = (share, count) => Math.max(0, Math.min(count - 1, Math.floor(share * count)));
  return nameOf([index((clientX - left) / width, columns), index((bottom - clientY) / height, rows)]);
}
