// Draws the board, and reports what the pointer and the keyboard do on it.

import { element } from "./dom.js";

/** @import {DistanceMap, Square} from "./service.js" */
/** @typedef {"source" | "destination" | "block"} Tool */
/** @typedef {{width: number, height: number, source: Square, destination: Square, blocked: Map<string, Square>}} Scene */

const frame = element("frame", HTMLElement);
const table = element("board", HTMLTableElement);

/** @type {Record<string, Square | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, Tool | undefined>} */
const SHORTCUTS = { s: "source", d: "destination", b: "block" };

/** @param {Square} square */
export const key = ([x, y]) => `${x}, ${y}`;

/** @param {Square} square */
const cellAt = ([x, y]) => table.rows[y]?.cells[x];

/**
 * @param {EventTarget | null} target
 * @returns {Square | undefined}
 */
function squareOf(target) {
  if (target instanceof HTMLTableCellElement && target.parentElement instanceof HTMLTableRowElement) {
    return [target.cellIndex, target.parentElement.rowIndex];
  }
  return undefined;
}

/** @param {Scene} scene */
export function layOut({ width, height }) {
  frame.style.setProperty("--columns", String(width));
  frame.style.setProperty("--rows", String(height));
  element("trail", SVGSVGElement).setAttribute("viewBox", `-0.5 -0.5 ${width} ${height}`);
  table.replaceChildren();
  for (let y = 0; y < height; y++) {
    const row = table.appendChild(document.createElement("tr"));
    for (let x = 0; x < width; x++) {
      const cell = row.insertCell();
      cell.classList.toggle("dark", (x + y) % 2 === 1);
      cell.tabIndex = x + y === 0 ? 0 : -1;
    }
  }
}

/**
 * @param {Scene} scene
 * @param {Square[]} path
 * @param {DistanceMap} [map]
 */
export function draw(scene, path, map) {
  const moves = new Map(path.map((square, move) => [key(square), move]));
  for (const [y, row] of [...table.rows].entries()) {
    for (const [x, cell] of [...row.cells].entries()) {
      const here = key([x, y]);
      const move = moves.get(here);
      const distance = map?.distances[y]?.[x] ?? -1;
      const roles = {
        source: here === key(scene.source),
        destination: here === key(scene.destination),
        blocked: scene.blocked.has(here),
      };
      for (const [name, applies] of Object.entries({
        ...roles,
        step: move !== undefined,
        warm: distance >= 0,
      })) {
        cell.classList.toggle(name, applies);
      }
      cell.style.setProperty("--heat", String(distance / Math.max(1, (map?.counts.length ?? 0) - 1)));
      const unvisited = roles.destination ? "⚑" : distance >= 0 ? distance : "";
      // The selector after the knight keeps phones from drawing it as an emoji.
      cell.dataset.text = roles.source ? "♞\uFE0E" : String(move ?? unvisited);
      const notes = Object.entries(roles).flatMap(([name, applies]) => (applies ? [name] : []));
      const number = move ? [`move ${move}`] : distance > 0 ? [`distance ${distance}`] : [];
      cell.title = [`[${here}]`, ...notes, ...number].join(" ");
      cell.ariaLabel = cell.title;
    }
  }
  element("line", SVGPolylineElement).setAttribute("points", path.join(" "));
}

/**
 * `begin` is called on a press, with the tool if a shortcut named one. It returns what to do with
 * that square, and with each one that a drag then enters.
 * @param {(square: Square, tool?: Tool) => (square: Square) => void} begin
 */
export function listen(begin) {
  /** @type {((square: Square) => void) | undefined} */
  let stroke;
  let last = "";
  /** @param {Square | undefined} square */
  const enter = (square) => {
    if (stroke && square && key(square) !== last) {
      last = key(square);
      stroke(square);
    }
  };
  table.addEventListener("pointerdown", (event) => {
    const square = squareOf(event.target);
    if (square && event.button === 0) {
      [stroke, last] = [begin(square), ""];
      enter(square);
    }
  });
  // A touch stays bound to the square it began on, so the event's target will not do.
  table.addEventListener("pointermove", (event) =>
    enter(squareOf(document.elementFromPoint(event.clientX, event.clientY))),
  );
  for (const ending of ["pointerup", "pointercancel"]) {
    window.addEventListener(ending, () => {
      stroke = undefined;
    });
  }

  // The board is one stop for the Tab key.
  table.addEventListener("focusin", (event) => {
    if (event.target instanceof HTMLTableCellElement) {
      table.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
      event.target.tabIndex = 0;
    }
  });
  table.addEventListener("keydown", (event) => {
    const square = squareOf(event.target);
    const arrow = ARROWS[event.key];
    const tool = SHORTCUTS[event.key.toLowerCase()];
    const applies = tool || event.key === "Enter" || event.key === " ";
    if (!square || event.ctrlKey || event.metaKey || event.altKey || !(arrow || applies)) {
      return;
    }
    event.preventDefault();
    if (arrow) {
      cellAt([square[0] + arrow[0], square[1] + arrow[1]])?.focus();
    } else {
      begin(square, tool)(square);
    }
  });
}
