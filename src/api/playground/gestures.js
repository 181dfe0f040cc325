// Turns the pointer and the keyboard on the board into strokes: a first square, more squares, an end.

import { cells, squareAt } from "./board.js";
import { element } from "./dom.js";
import { line, nameOf, pointOf } from "./squares.js";

/** @import {Point} from "./squares.js" */
/** @import {Tool} from "./state.js" */
/** @typedef {{extend: (squares: string[]) => void, end: () => void}} Stroke */

/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** @type {Record<string, Tool | undefined>} */
const SHORTCUTS = {
  p: "piece",
  t: "target",
  w: "walls",
  f: "forest",
  s: "swamp",
  e: "erase",
  delete: "erase",
};

/** @param {EventTarget | null} target */
const squareOf = (target) => (target instanceof HTMLElement ? target.dataset.square : undefined);

/** @param {(square: string, tool?: Tool) => Stroke} begin */
export function listen(begin) {
  const board = element("board", HTMLElement);
  /** @type {{stroke: Stroke, last: string} | undefined} */
  let drag;
  let awaitsTap = false;

  board.addEventListener("pointerdown", (event) => {
    const square = squareOf(event.target);
    // A finger on an ordinary square may be starting to scroll or zoom, so only its tap counts.
    awaitsTap = event.pointerType === "touch" && !cells.get(square ?? "")?.matches(".piece, .target");
    if (square && event.button === 0 && !awaitsTap && !drag) {
      drag = { stroke: begin(square), last: square };
    }
  });
  board.addEventListener("click", (event) => {
    const square = squareOf(event.target);
    if (square && awaitsTap) {
      begin(square).end();
    }
  });
  window.addEventListener("pointermove", (event) => {
    const square = drag && squareAt(event.clientX, event.clientY);
    if (drag && square && square !== drag.last) {
      // A quick pointer skips squares between two events.
      drag.stroke.extend(line(drag.last, square));
      drag.last = square;
    }
  });
  for (const ending of ["pointerup", "pointercancel"]) {
    window.addEventListener(ending, () => {
      drag?.stroke.end();
      drag = undefined;
    });
  }

  // The board is one stop for the Tab key.
  board.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLElement && squareOf(target)) {
      board.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
      target.tabIndex = 0;
    }
  });
  board.addEventListener("keydown", (event) => {
    const [square, arrow, tool] = [
      squareOf(event.target),
      ARROWS[event.key],
      SHORTCUTS[event.key.toLowerCase()],
    ];
    const isOurs = arrow || tool || event.key === "Enter" || event.key === " ";
    if (!square || !isOurs || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    event.preventDefault();
    if (arrow) {
      const [x, y] = pointOf(square);
      cells.get(nameOf([x + arrow[0], y + arrow[1]]))?.focus();
    } else {
      begin(square, tool).end();
    }
  });
}
