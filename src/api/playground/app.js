// Wires the page together. An edit changes the state, and everything is drawn again from that.

import { drawAnswer, routeOf, stepperOf } from "./answer.js";
import { drawBoard } from "./board.js";
import { copyText } from "./clipboard.js";
import { create, element, setText } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { bindFields, discardDrafts, drawFields, hasDrafts } from "./fields.js";
import { Gestures } from "./gestures.js";
import { fromFragment, toFragment } from "./link.js";
import { PIECES } from "./pieces.js";
import { curlCommand, mapRequest, questionRequest, shownRequest, tiesRequest } from "./request.js";
import { Resource } from "./service.js";
import { snapshot } from "./snapshot.js";
import { asked, hasTerrain } from "./state.js";
import { Store } from "./store.js";

/** @import {Answer, Table} from "./answer.js" */
/** @import {DistanceMap} from "./board.js" */

const CAPTIONS = new Map(
  EXAMPLES.map(({ link, caption }) => [toFragment(fromFragment(link).state), caption]),
);

/** @type {Resource<Answer>} */
const question = new Resource(draw);
/** @type {Resource<DistanceMap>} */
const heat = new Resource(draw);
/** @type {Resource<Table>} */
const ties = new Resource(draw);
const store = new Store(update);
const gestures = new Gestures(store);

/** @param {boolean} discardsTyping */
function update(discardsTyping) {
  const state = asked(store.state);
  question.want(questionRequest(state));
  heat.want(state.heat ? mapRequest(state) : undefined);
  ties.want(state.question === "nearest" ? tiesRequest(state) : undefined);
  drawFields(store, discardsTyping);
  setText("notice", store.notice);
  setText("caption", CAPTIONS.get(store.saved) ?? "");
  setText("copy", "Copy");
  element("last-path", HTMLElement).hidden = state.question !== "shortest" || state.path === 1;
  element("grid-rows", HTMLElement).hidden = !hasTerrain(state);
  element("undo", HTMLButtonElement).ariaDisabled = String(!store.canUndo && !hasDrafts());
  element("redo", HTMLButtonElement).ariaDisabled = String(!store.canRedo);
  draw();
}

function draw() {
  const state = asked(store.state);
  drawBoard(store.state, question.current && routeOf(state, question.current, ties.current), heat.current);
  drawAnswer(state, question, ties.current, question.trouble || heat.trouble);
  setText("curl", curlCommand(shownRequest(state, question.current)));
  const isDrawn =
    question.current && (heat.current || !state.heat) && (ties.current || state.question !== "nearest");
  element("save", HTMLButtonElement).ariaDisabled = String(!isDrawn);
  setText("save", "Save as SVG");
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
  store.save({ ...store.state, path: stepperOf(store.state, question.answer).number + by });
}

/** During a drag, or while a box holds a refused number, it takes back only that. */
function undo() {
  if (!gestures.cancelDrag() && !discardDrafts(store)) {
    store.undo();
  }
}

function redo() {
  gestures.cancelDrag();
  store.redo();
}

/** The words that the page has beside the board. */
function caption() {
  /** @param {string} id */
  const text = (id) => element(id, HTMLElement).textContent ?? "";
  const { distance = -1, cost } = question.current ?? {};
  const { piece, leapA, leapB } = store.state;
  const name = piece === "leaper" ? `A leap of ${leapA} by ${leapB}` : PIECES[piece].label;
  const moves = `${distance} move${distance === 1 ? "" : "s"}${cost === undefined ? "" : `, at a cost of ${cost}`}`;
  return [
    `${name}${distance < 0 ? "" : `: ${moves}`}. ${text("summary")}`,
    distance < 0 && !store.state.heat ? "" : text("numbers"),
    store.state.heat ? `The colours run from 0 to ${text("farthest")}.` : "",
    hasTerrain(asked(store.state)) ? "Landing on forest costs 3, and on swamp 5." : "",
  ];
}

function savePicture() {
  const picture = new Blob([snapshot(caption())], { type: "image/svg+xml" });
  const link = create("a", { href: URL.createObjectURL(picture), download: "knight.svg" });
  link.click();
  URL.revokeObjectURL(link.href);
  setText("save", "Saved");
}

bindFields(store);
onClick("save", savePicture);
onClick("previous", () => step(-1));
onClick("next", () => step(1));
onClick("undo", undo);
onClick("redo", redo);
onClick("copy", async () =>
  setText("copy", (await copyText(element("curl", HTMLElement))) ? "Copied" : "Press Ctrl+C"),
);
window.addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && !event.defaultPrevented ? event.key.toLowerCase() : "";
  if (key === "z" || key === "y") {
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)();
  }
});
element("examples", HTMLElement).append(
  ...EXAMPLES.map(({ title, link, caption }) =>
    create("a", { textContent: title, href: link, title: caption }),
  ),
);
store.start();
