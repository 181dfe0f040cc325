// Wires the page together. An edit changes the state, and everything is drawn again from that.

import { drawAnswer, pathNumber, routeOf } from "./answer.js";
import { drawBoard } from "./board.js";
import { copyText } from "./clipboard.js";
import { create, element, setText } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { bindFields, drawFields } from "./fields.js";
import { listen } from "./gestures.js";
import { curlCommand, mapRequest, questionRequest } from "./request.js";
import { Resource } from "./service.js";
import { apply, visible } from "./state.js";
import { Store } from "./store.js";

/** @import {Answer} from "./answer.js" */
/** @import {DistanceMap} from "./board.js" */
/** @import {Stroke} from "./gestures.js" */
/** @import {Tool} from "./state.js" */

/** @type {Resource<Answer>} */
const question = new Resource(draw);
/** @type {Resource<DistanceMap>} */
const heat = new Resource(draw);
const store = new Store((navigated) => {
  const state = visible(store.state);
  question.want(questionRequest(state));
  heat.want(state.heat ? mapRequest(state) : undefined);
  drawFields(state, navigated);
  setText(
    "notice",
    store.unread.length > 0 ? `The link's ${store.unread.join(", ")} could not be read.` : "",
  );
  setText("curl", curlCommand(questionRequest(state)));
  setText("copy", "Copy");
  element("last-path", HTMLElement).hidden = state.question !== "shortest" || state.path === 1;
  element("undo", HTMLButtonElement).ariaDisabled = String(!store.canUndo);
  draw();
});

function draw() {
  const state = visible(store.state);
  const route = question.isCurrent && question.answer ? routeOf(state, question.answer) : undefined;
  drawBoard(state, route, heat.isCurrent ? heat.answer : undefined);
  drawAnswer(state, question, question.trouble || heat.trouble);
}

/**
 * The piece or a target that is pressed is picked up, and the wall tool erases if it starts on a wall.
 * @param {string} square
 * @returns {Tool}
 */
function toolAt(square) {
  const { source, targets, walls } = visible(store.state);
  const chosen = /** @type {Tool} */ (document.querySelector("#tools :checked")?.getAttribute("value"));
  if (square === source) {
    return "piece";
  }
  if (targets.includes(square)) {
    return chosen === "erase" ? chosen : "target";
  }
  return chosen === "wall" && walls.includes(square) ? "erase" : chosen;
}

/**
 * @param {string} first
 * @returns {Stroke}
 */
function beginStroke(first, tool = toolAt(first)) {
  let refusal = "";
  /** @type {number | undefined} */
  let targetIndex;
  /** @param {string[]} squares */
  const extend = (squares) => {
    let { state } = store;
    // Walls are painted all along a drag. A marker only goes to where the pointer is.
    for (const square of tool === "wall" || tool === "erase" ? squares : squares.slice(-1)) {
      const result = apply(state, tool, square, targetIndex);
      if (typeof result === "string") {
        refusal = result;
      } else {
        state = result;
        refusal = tool === "wall" ? refusal : "";
        const index = visible(state).targets.indexOf(square);
        targetIndex ??= index < 0 ? undefined : index;
      }
    }
    store.preview(state);
    setText("notice", refusal);
  };
  extend([first]);
  const end = () => {
    store.save(store.state);
    setText("notice", refusal);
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
  if (question.answer && question.isCurrent) {
    store.save({ ...store.state, path: pathNumber(question.answer) + by }, "path");
  }
}

listen(beginStroke);
bindFields(store);
onClick("previous", () => step(-1));
onClick("next", () => step(1));
onClick("undo", () => store.undo());
onClick("copy", async () =>
  setText("copy", (await copyText(element("curl", HTMLElement))) ? "Copied" : "Press Ctrl+C"),
);
window.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement && event.target.type === "number";
  if ((event.ctrlKey || event.metaKey) && event.key === "z" && !isTyping) {
    event.preventDefault();
    store.undo();
  }
});
element("examples", HTMLElement).append(
  ...EXAMPLES.map(([textContent, href]) => create("a", { textContent, href })),
);
store.load();
