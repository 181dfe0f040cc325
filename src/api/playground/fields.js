// The settings beside the board: drawn from the state, and edits to it.

import { create, element, setText } from "./dom.js";
import { PIECES } from "./pieces.js";
import { parseNumber, QUESTIONS, RANGES } from "./state.js";

/** @import {NumberField, State} from "./state.js" */
/** @import {Store} from "./store.js" */

/** @type {Record<NumberField, {note: string, rest: string}>} */
const NUMBERS = {
  width: { note: "size-note", rest: ". The width" },
  height: { note: "size-note", rest: ". The height" },
  leapA: { note: "leap-note", rest: ", not both 0. It" },
  leapB: { note: "leap-note", rest: ", not both 0. It" },
};
const NUMBER_FIELDS = /** @type {NumberField[]} */ (Object.keys(NUMBERS));
const PIECE_NAMES = /** @type {State["piece"][]} */ (Object.keys(PIECES));

const question = element("question", HTMLSelectElement);
const piece = element("piece", HTMLSelectElement);
const heat = element("heat", HTMLInputElement);
/** The fields whose text is not a usable number. They keep that text, with a note beside it. */
const invalid = /** @type {Set<NumberField>} */ (new Set());

/** Such text is no edit yet, but Undo takes it back first. */
export const hasUnusableText = () => invalid.size > 0;

/**
 * @param {State} state
 * @param {NumberField} field
 * @param {string} text
 */
function usableNumber(state, field, text) {
  const value = parseNumber(field, text);
  return value === 0 && state[field === "leapA" ? "leapB" : "leapA"] === 0 ? undefined : value;
}

/**
 * @param {State} state
 * @param {boolean} discardsTyping
 */
export function drawFields(state, discardsTyping) {
  if (discardsTyping) {
    invalid.clear();
  }
  for (const field of NUMBER_FIELDS) {
    const input = element(field, HTMLInputElement);
    input.ariaInvalid = String(invalid.has(field));
    if (!invalid.has(field) && parseNumber(field, input.value) !== state[field]) {
      input.value = String(state[field]);
    }
  }
  for (const note of ["size-note", "leap-note"]) {
    const field = NUMBER_FIELDS.find((name) => invalid.has(name) && NUMBERS[name].note === note);
    setText(
      note,
      field ? `Enter ${RANGES[field].join(" to ")}${NUMBERS[field].rest} stays ${state[field]}.` : "",
    );
  }
  [question.value, piece.value, heat.checked] = [state.question, state.piece, state.heat];
  element("leap", HTMLElement).hidden = state.piece !== "leaper";
  setText("about", PIECES[state.piece].about);
}

/** @param {Store} store */
export function bindFields(store) {
  /** @param {Partial<State>} change */
  const edit = (change, group = "") => store.save({ ...store.state, path: 1, ...change }, group);
  piece.append(...PIECE_NAMES.map((value) => create("option", { value, textContent: PIECES[value].label })));
  piece.addEventListener("change", () => edit({ piece: PIECE_NAMES[piece.selectedIndex] ?? "knight" }));
  question.addEventListener("change", () =>
    edit({ question: QUESTIONS[question.selectedIndex] ?? "shortest" }),
  );
  heat.addEventListener("change", () => store.save({ ...store.state, heat: heat.checked }));
  element("clear", HTMLButtonElement).addEventListener("click", () =>
    edit({ walls: [], forest: [], swamp: [] }),
  );

  for (const field of NUMBER_FIELDS) {
    const input = element(field, HTMLInputElement);
    [input.min, input.max] = [String(RANGES[field][0]), String(RANGES[field][1])];
    // Typing 100 passes through 10, so an unusable text goes back to the value from before it.
    let [before, visits] = [store.state, 0];
    input.addEventListener("focus", () => {
      [before, visits] = [store.state, visits + 1];
    });
    // On each key and not on leaving the field, or the board would change under the next click.
    input.addEventListener("input", () => {
      const value = usableNumber(store.state, field, input.value);
      invalid[value === undefined ? "add" : "delete"](field);
      const old = visits > 0 ? before : store.state;
      const isUnchanged = value === undefined || value === old[field];
      edit({ [field]: value ?? old[field], path: isUnchanged ? old.path : 1 }, `${field} ${visits}`);
    });
  }
}
