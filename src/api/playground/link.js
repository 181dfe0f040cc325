// A state as the fragment of a link, such as `#width=12&targets=h8,b3&heat=true`. Defaults are left out.

import { PIECES } from "./pieces.js";
import { isName } from "./squares.js";
import { DEFAULTS, MAX_TARGETS, parseNumber, QUESTIONS } from "./state.js";

/** @import {State} from "./state.js" */

/**
 * @param {string} text
 * @param {number} most
 */
function names(text, most) {
  const list = [...new Set(text.split(","))];
  return list.every(isName) && list.length <= most ? list : undefined;
}

/** @type {{[Field in keyof State]: (text: string) => State[Field] | undefined}} */
const PARSERS = {
  width: (text) => parseNumber("width", text),
  height: (text) => parseNumber("height", text),
  piece: (text) => (Object.hasOwn(PIECES, text) ? /** @type {State["piece"]} */ (text) : undefined),
  leapA: (text) => parseNumber("leapA", text),
  leapB: (text) => parseNumber("leapB", text),
  question: (text) => QUESTIONS.find((question) => question === text),
  source: (text) => (isName(text) ? text : undefined),
  targets: (text) => names(text, MAX_TARGETS),
  walls: (text) => names(text, Number.POSITIVE_INFINITY),
  heat: (text) => (["true", "false"].includes(text) ? text === "true" : undefined),
  path: (text) => parseNumber("path", text),
};
const FIELDS = /** @type {(keyof State)[]} */ (Object.keys(PARSERS));

/** @param {State} state */
export function toFragment(state) {
  const changed = FIELDS.filter((field) => String(state[field]) !== String(DEFAULTS[field]));
  return `#${changed.map((field) => `${field}=${state[field]}`).join("&")}`;
}

/**
 * The state, and the names of the parts that could not be read.
 * @param {string} fragment
 */
export function fromFragment(fragment) {
  const state = { ...DEFAULTS };
  const unread = [];
  for (const [name, text] of new URLSearchParams(fragment.slice(1))) {
    const field = FIELDS.find((known) => known === name);
    const value = field && PARSERS[field](text);
    if (value === undefined) {
      unread.push(name);
    } else {
      Object.assign(state, { [name]: value });
    }
  }
  return { state, unread };
}
