// Wires the page together. An edit changes the state, and everything is drawn again from that.

import { drawAnswer, routeOf, stepperOf } from "./answer.js";
import { drawBoard } from "./board.js";
import { copyText } from "./clipboard.js";
import { create, element, setText } from "./dom.js";
import { apply, isBrush } from "./edits.js";
import { EXAMPLES } from "./examples.js";
import { bindFields, drawFields, hasUnusableText } from "./fields.js";
import { listen } from "./gestures.js";
import { curlCommand, mapRequest, questionRequest, tiesRequest } from "./request.js";
import { Resource } from "./service.js";
import { hasTerrain, visible } from "./state.js";
import { Store } from "./store.js";

/** @import {Answer, Table} from "./answer.js" */
/** @import {DistanceMap} from "./board.js" */
/** @import {Stroke} from "./gestures.js" */
/** @import {Tool} from "./state.js" */

const ONE_TARGET =
  "A shortest path has one target, so it moved. For several, set Find to the nearest or a trip.";

/** @type {Resource<Answer>} */
const question = new Resource(draw);
/** @type {Resource<DistanceMap>} */
const heat = new Resource(draw);
/** @type {Resource<Table>} */
const ties = new Resource(draw);
const store = new Store(update);

/** @param {boolean} discardsTyping */
function update(discardsTyping) {
  const state = visible(store.state);
  question.want(questionRequest(state));
  heat.want(state.heat ? mapRequest(state) : undefined);
  ties.want(state.question === "nearest" ? tiesRequest(state) : undefined);
  drawFields(state, discardsTyping);
  const unread = store.unread.length > 5 ? [...store.unread.slice(0, 4), "and more"] : store.unread;
  setText("notice", unread.length > 0 ? `The link's ${unread.join(", ")} could not be read.` : "");
  setText("caption", EXAMPLES.find(({ link }) => link === store.saved)?.caption ?? "");
  setText("curl", curlCommand(questionRequest(state)));
  setText("copy", "Copy");
  element("last-path", HTMLElement).hidden = state.question !== "shortest" || state.path === 1;
  element("grid-rows", HTMLElement).hidden = !hasTerrain(state);
  element("undo", HTMLButtonElement).ariaDisabled = String(!store.canUndo && !hasUnusableText());
  element("redo", HTMLButtonElement).ariaDisabled = String(!store.canRedo);
  draw();
}

function draw() {
  const state = visible(store.state);
  drawBoard(state, question.current && routeOf(state, question.current), heat.current);
  drawAnswer(state, question, ties.current, question.trouble || heat.trouble);
}

/**
 * The piece or a target that is pressed is picked up, and a paint erases if it starts on its own kind.
 * @param {string} square
 * @returns {Tool}
 */
function toolAt(square) {
  const shown = visible(store.state);
  const chosen = /** @type {Tool} */ (document.querySelector("#tools :checked")?.getAttribute("value"));
  if (square === shown.source) {
    return "piece";
  }
  if (shown.targets.includes(square)) {
    return chosen === "erase" ? chosen : "target";
  }
  return isBrush(chosen) && chosen !== "erase" && shown[chosen].includes(square) ? "erase" : chosen;
}

/**
 * @param {string} first
 * @returns {Stroke}
 */
function beginStroke(first, tool = toolAt(first)) {
  const start = store.state;
  const held = visible(start).targets.indexOf(first);
  const movesTheOnlyTarget = tool === "target" && held < 0 && start.question === "shortest";
  let notice = "";
  /** @param {string[]} squares */
  const extend = (squares) => {
    let { state } = store;
    // A brush paints all along a drag. A marker goes straight from where it was to where the pointer is.
    for (const square of isBrush(tool) ? squares : squares.slice(-1)) {
      const result = apply(isBrush(tool) ? state : start, tool, square, held < 0 ? undefined : held);
      if (typeof result === "string") {
        notice = result;
      } else {
        state = result;
        notice = tool === "walls" ? notice : movesTheOnlyTarget ? ONE_TARGET : "";
      }
    }
    store.preview(state);
    setText("notice", notice);
  };
  extend([first]);
  const end = () => {
    store.save(store.state);
    setText("notice", notice);
  };
  return { extend, end };
}

/**
 * Buttons are marked with `aria-disabled`, since a disabled one would lose the keyboard's focus.
 * @param {string} id
 * @param {() => void} action
 */
function onClick(id, action) {
  const button = element(id, HTMLButtonElement);
  button.addEventListener("click", () => button.ariaDisabled !== "true" && action());
}

/** @param {number} by */
function step(by) {
  store.save({ ...store.state, path: stepperOf(store.state, question.answer).number + by }, "path");
}

const undo = () => (hasUnusableText() ? update(true) : store.undo());

listen(beginStroke);
bindFields(store);
onClick("previous", () => step(-1));
onClick("next", () => step(1));
onClick("undo", undo);
onClick("redo", () => store.redo());
onClick("copy", async () =>
  setText("copy", (await copyText(element("curl", HTMLElement))) ? "Copied" : "Press Ctrl+C"),
);
window.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement && event.target.type === "number";
  const key = (event.ctrlKey || event.metaKey) && !isTyping ? event.key.toLowerCase() : "";
  if (key === "z" || key === "y") {
    event.preventDefault();
    (key === "y" || event.shiftKey ? () => store.redo() : undo)();
  }
});
element("examples", HTMLElement).append(
  ...EXAMPLES.map(({ title, link, caption }) =>
    create("a", { textContent: title, href: link, title: caption }),
  ),
);
store.load();
