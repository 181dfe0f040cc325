// The settings beside the board: drawn from the state, and edits to it. What is being typed stays
// in its boxes, and is no part of the state until it is entered: by Enter, or by leaving both boxes of a pair.

import { create, element, setText } from "./dom.js";
import { PIECES } from "./pieces.js";
import { fitted, losses, parseNumber, QUESTIONS, RANGES } from "./state.js";

/** @import {NumberField, State} from "./state.js" */
/** @import {Store} from "./store.js" */
/** @typedef {{name: string, fields: [NumberField, NumberField], joint: string, rule: string}} Pair Two boxes that are judged together. */

/** @type {Pair} */
const SIZE = { name: "size", fields: ["width", "height"], joint: "×", rule: "" };
/** @type {Pair[]} */
const PAIRS = [SIZE, { name: "leap", fields: ["leapA", "leapB"], joint: "by", rule: ", not both 0" }];
const PIECE_NAMES = /** @type {State["piece"][]} */ (Object.keys(PIECES));

const question = element("question", HTMLSelectElement);
const piece = element("piece", HTMLSelectElement);
const heat = element("heat", HTMLInputElement);
/** @param {NumberField} field */
const box = (field) => element(field, HTMLInputElement);
/** The pairs whose boxes hold typing that has not been entered, or was refused. */
const drafts = /** @type {Set<Pair>} */ (new Set());

/**
 * What the boxes hold, unless that is refused.
 * @param {Pair} pair
 */
function typed({ fields: [first, second] }) {
  const [a, b] = [first, second].map((field) => parseNumber(field, box(field).value));
  return a === undefined || b === undefined || a + b === 0 ? undefined : { [first]: a, [second]: b };
}

/**
 * What to say under a pair's boxes while they hold typing.
 * @param {Pair} pair
 * @param {State} state
 */
function draftNote(pair, state) {
  const { fields, joint, rule } = pair;
  const kept = fields.map((field) => state[field]).join(` ${joint} `);
  return typed(pair)
    ? "Press Enter to apply it."
    : `Enter ${RANGES[fields[0]].join(" to ")}${rule}. It stays ${kept}.`;
}

/**
 * @param {Store} store
 * @param {boolean} discardsTyping
 */
export function drawFields({ state, loss }, discardsTyping) {
  for (const pair of PAIRS) {
    if (discardsTyping) {
      drafts.delete(pair);
    }
    const hasDraft = drafts.has(pair);
    for (const field of pair.fields) {
      box(field).ariaInvalid = String(hasDraft && !typed(pair));
      if (!hasDraft && box(field).value !== String(state[field])) {
        box(field).value = String(state[field]);
      }
    }
    const otherwise = pair === SIZE ? loss : "";
    setText(`${pair.name}-note`, hasDraft ? draftNote(pair, state) : otherwise);
  }
  element("undo-resize", HTMLButtonElement).hidden = !loss || drafts.has(SIZE);
  question.value = state.question;
  piece.value = state.piece;
  heat.checked = state.heat;
  element("leap", HTMLElement).hidden = state.piece !== "leaper";
  setText("about", PIECES[state.piece].about);
}

/**
 * @param {Store} store
 * @param {Partial<State>} change
 */
function edit(store, change) {
  const wanted = { ...store.state, path: 1, ...change };
  const state = fitted(wanted);
  store.edit(state, losses(wanted, state));
}

export const hasDrafts = () => drafts.size > 0;

/** Whether the focus is in a box that holds typing. */
export const isTyping = () =>
  [...drafts].some(({ fields }) => fields.some((field) => box(field) === document.activeElement));

/**
 * Tells whether there were any.
 * @param {Store} store
 */
export function discardDrafts(store) {
  const had = hasDrafts();
  drafts.clear();
  store.preview(store.state);
  return had;
}

/**
 * Makes an edit of what has been typed, unless it is refused.
 * @param {Store} store
 */
function enterDrafts(store) {
  for (const pair of drafts) {
    const change = typed(pair);
    if (change) {
      drafts.delete(pair);
      const isSame = pair.fields.every((field) => change[field] === store.state[field]);
      edit(store, isSame ? { path: store.state.path } : change);
    }
  }
}

/**
 * @param {Store} store
 * @param {Pair} pair
 * @param {NumberField} field
 */
function bindBox(store, pair, field) {
  const input = box(field);
  input.min = String(RANGES[field][0]);
  input.max = String(RANGES[field][1]);
  input.addEventListener("input", () => {
    // In Firefox, a click on a box's arrows does not focus it.
    input.focus();
    drafts.add(pair);
    store.preview(store.state);
  });
  input.addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
    if (event.key === "Enter") {
      enterDrafts(store);
    } else if ((event.key === "Escape" || isUndo) && drafts.delete(pair)) {
      event.preventDefault();
      store.preview(store.state);
    }
  });
  input.addEventListener("blur", ({ relatedTarget }) => {
    // A box stays the active element when only its window loses the focus.
    const next = relatedTarget ?? document.activeElement;
    if (!pair.fields.some((it) => box(it) === next)) {
      enterDrafts(store);
    }
  });
  // A box that is read-only lets the wheel scroll the page, and keeps its number.
  input.addEventListener("wheel", () => {
    input.readOnly = true;
    setTimeout(() => {
      input.readOnly = false;
    });
  });
}

/** @param {Store} store */
export function bindFields(store) {
  piece.append(...PIECE_NAMES.map((value) => create("option", { value, textContent: PIECES[value].label })));
  piece.addEventListener("change", () =>
    edit(store, { piece: PIECE_NAMES[piece.selectedIndex] ?? "knight" }),
  );
  question.addEventListener("change", () =>
    edit(store, { question: QUESTIONS[question.selectedIndex] ?? "shortest" }),
  );
  heat.addEventListener("change", () => store.edit({ ...store.state, heat: heat.checked }));
  element("clear", HTMLButtonElement).addEventListener("click", () =>
    edit(store, { walls: [], forest: [], swamp: [] }),
  );

  element("undo-resize", HTMLButtonElement).addEventListener("click", () => {
    store.undoLoss();
    box("width").focus();
  });
  for (const pair of PAIRS) {
    for (const field of pair.fields) {
      bindBox(store, pair, field);
    }
  }
}
