// The settings beside the board: drawn from the state, and edits to it. What is being typed stays
// in its boxes, and is no part of the state until it is entered.

import { create, element, setText } from "./dom.js";
import { PIECES } from "./pieces.js";
import { fitted, parseNumber, QUESTIONS, RANGES } from "./state.js";

/** @import {NumberField, State} from "./state.js" */
/** @import {Store} from "./store.js" */
/** @typedef {{name: string, fields: [NumberField, NumberField], joint: string, rule: string}} Pair Two boxes that are judged together. */

/** Typing is entered after this long without a key. */
const PAUSE_MS = 900;
/** @type {Pair[]} */
const PAIRS = [
  { name: "size", fields: ["width", "height"], joint: "×", rule: "" },
  { name: "leap", fields: ["leapA", "leapB"], joint: "by", rule: ", not both 0" },
];
const PIECE_NAMES = /** @type {State["piece"][]} */ (Object.keys(PIECES));

const question = element("question", HTMLSelectElement);
const piece = element("piece", HTMLSelectElement);
const heat = element("heat", HTMLInputElement);
/** @param {NumberField} field */
const box = (field) => element(field, HTMLInputElement);
/** The pairs whose boxes hold typing that has not been entered, or was refused. */
const drafts = /** @type {Set<Pair>} */ (new Set());

/** Undo takes such typing back first. */
export const hasDraft = () => drafts.size > 0;

/**
 * What the boxes hold, unless that is refused.
 * @param {Pair} pair
 */
function typed({ fields: [first, second] }) {
  const [a, b] = [first, second].map((field) => parseNumber(field, box(field).value));
  return a === undefined || b === undefined || a + b === 0 ? undefined : { [first]: a, [second]: b };
}

/**
 * @param {State} state
 * @param {boolean} discardsTyping
 */
export function drawFields(state, discardsTyping) {
  for (const pair of PAIRS) {
    const { name, fields, joint, rule } = pair;
    if (discardsTyping) {
      drafts.delete(pair);
    }
    const isRefused = drafts.has(pair) && !typed(pair);
    for (const field of fields) {
      box(field).ariaInvalid = String(isRefused);
      if (!drafts.has(pair) && box(field).value !== String(state[field])) {
        box(field).value = String(state[field]);
      }
    }
    const kept = fields.map((field) => state[field]).join(` ${joint} `);
    setText(
      `${name}-note`,
      isRefused ? `Enter ${RANGES[fields[0]].join(" to ")}${rule}. It stays ${kept}.` : "",
    );
  }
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
const edit = (store, change) => store.edit(fitted({ ...store.state, path: 1, ...change }));

/**
 * Makes an edit of what has been typed, unless it is refused.
 * @param {Store} store
 */
export function enterDrafts(store) {
  for (const pair of drafts) {
    const change = typed(pair);
    if (change) {
      drafts.delete(pair);
      const isSame = pair.fields.every((field) => change[field] === store.state[field]);
      edit(store, isSame ? { path: store.state.path } : change);
    }
  }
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

  let pause = 0;
  for (const pair of PAIRS) {
    for (const field of pair.fields) {
      const input = box(field);
      input.min = String(RANGES[field][0]);
      input.max = String(RANGES[field][1]);
      input.addEventListener("input", () => {
        drafts.add(pair);
        clearTimeout(pause);
        pause = setTimeout(enterDrafts, PAUSE_MS, store);
        store.preview(store.state);
      });
      input.addEventListener("keydown", ({ key }) => key === "Enter" && enterDrafts(store));
      input.addEventListener("blur", () => enterDrafts(store));
    }
  }
}
