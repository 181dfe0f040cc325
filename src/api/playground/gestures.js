// Turns the pointer and the keyboard on the board into strokes, and those into edits.

import { cells, squareAt } from "./board.js";
import { element, setText } from "./dom.js";
import { applyStroke, hasMarker } from "./edits.js";
import { isTyping } from "./fields.js";
import { toFragment } from "./link.js";
import { nameOf, pointOf } from "./squares.js";

/** @import {Point} from "./squares.js" */
/** @import {State, Tool} from "./state.js" */
/** @import {Store} from "./store.js" */
/** @typedef {{start: State, tool: Tool, points: [string, ...string[]]}} Stroke */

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
  backspace: "erase",
};

/** @param {EventTarget | null} target */
const squareOf = (target) => (target instanceof HTMLElement ? target.dataset.square : undefined);
const chosenTool = () =>
  /** @type {Tool} */ (document.querySelector("#tools :checked")?.getAttribute("value"));

export class Gestures {
  /** @type {Stroke | undefined} */
  #drag;
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    const board = element("board", HTMLElement);
    board.addEventListener("pointerdown", (event) => this.#press(event));
    window.addEventListener("pointermove", (event) => this.#move(event));
    window.addEventListener("pointerup", () => this.#release());
    window.addEventListener("pointercancel", () => this.cancelDrag());
    board.addEventListener("keydown", (event) => this.#type(event));
    // The board is one stop for the Tab key.
    board.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLElement && squareOf(target)) {
        board.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
        target.tabIndex = 0;
      }
    });
  }

  /** Puts back what a drag has changed so far. Tells whether there was one. */
  cancelDrag() {
    const drag = this.#drag;
    this.#drag = undefined;
    if (drag) {
      this.#store.preview(drag.start);
    }
    return drag !== undefined;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const square = squareOf(event.target);
    // A second finger is there to scroll or zoom.
    if (this.cancelDrag() || !square || event.button !== 0 || !event.isPrimary) {
      return;
    }
    // This click only leaves the box, which enters its number.
    if (isTyping()) {
      return;
    }
    this.#drag = { start: this.#store.state, tool: chosenTool(), points: [square] };
    // It is not known yet whether a marker is clicked or picked up.
    if (!hasMarker(this.#drag.start, square)) {
      this.#show(this.#drag, "preview");
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const square = this.#drag && squareAt(event.clientX, event.clientY);
    if (this.#drag && square && square !== this.#drag.points.at(-1)) {
      this.#drag.points.push(square);
      this.#show(this.#drag, "preview");
    }
  }

  #release() {
    if (this.#drag) {
      this.#show(this.#drag, "edit");
    }
    this.#drag = undefined;
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    const square = squareOf(event.target);
    const arrow = ARROWS[event.key];
    const tool = ["Enter", " "].includes(event.key) ? chosenTool() : SHORTCUTS[event.key.toLowerCase()];
    if (!square || !(arrow || tool) || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    event.preventDefault();
    if (arrow) {
      const [x, y] = pointOf(square);
      cells.get(nameOf([x + arrow[0], y + arrow[1]]))?.focus();
    } else if (tool && !this.#drag) {
      this.#show({ start: this.#store.state, tool, points: [square] }, "edit");
    }
  }

  /**
   * @param {Stroke} stroke
   * @param {"preview" | "edit"} how
   */
  #show({ start, tool, points }, how) {
    const { state, notice } = applyStroke(start, tool, points);
    this.#store[how](toFragment(state) === toFragment(start) ? start : { ...state, path: 1 });
    setText("notice", notice || this.#store.notice);
  }
}
