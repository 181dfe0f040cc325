// A state as the fragment of a link, such as `#width=12&targets=h8,b3&heat=true`. Defaults are left out.

import { PIECES } from "./pieces.js";
import { isName } from "./squares.js";
import { DEFAULTS, fitted, losses, MAX_TARGETS, parseNumber, QUESTIONS } from "./state.js";

/** @import {State} from "./state.js" */

/** @typedef {(part: string) => void} Report Names a part of a link that could not be read. */

/**
 * The names that can be read, up to `most`.
 * @param {string} text
 * @param {Report} report
 */
function names(text, report, most = Number.POSITIVE_INFINITY) {
  const parts = [...new Set(text.split(",").map((part) => part.trim()))].filter(Boolean);
  const read = new Set(parts.filter(isName).slice(0, most));
  parts.filter((part) => !read.has(part)).forEach(report);
  return [...read];
}

/** @type {{[Field in keyof State]: (text: string, report: Report) => State[Field] | undefined}} */
const PARSERS = {
  width: (text) => parseNumber("width", text),
  height: (text) => parseNumber("height", text),
  piece: (text) => (Object.hasOwn(PIECES, text) ? /** @type {State["piece"]} */ (text) : undefined),
  leapA: (text) => parseNumber("leapA", text),
  leapB: (text) => parseNumber("leapB", text),
  // In links that are already out there, `tour` means the round trip.
  question: (text) => QUESTIONS.find((question) => question === (text === "tour" ? "round_trip" : text)),
  source: (text) => (isName(text) ? text : undefined),
  targets: (text, report) =>
    !text || text.split(",").some(isName) ? names(text, report, MAX_TARGETS) : undefined,
  walls: names,
  forest: names,
  swamp: names,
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
 * The state, and a notice if it is not all that the link says. Letter case is ignored, and so is the punctuation
 * of a sentence that the link ended.
 * @param {string} fragment
 */
export function fromFragment(fragment) {
  const given = /** @type {Partial<State>} */ ({});
  const unread = /** @type {string[]} */ ([]);
  for (const [name, text] of new URLSearchParams(
    fragment
      .slice(1)
      .toLowerCase()
      .replace(/[.,;:!?)\]]+$/, ""),
  )) {
    const field = FIELDS.find((known) => known.toLowerCase() === name);
    const value = field && PARSERS[field](text, (part) => unread.push(`“${part}” in ${field}`));
    if (!field || value === undefined) {
      unread.push(name);
    } else {
      Object.assign(given, { [field]: value });
    }
  }
  const state = fitted({ ...DEFAULTS, ...given });
  const listed = unread.length > 5 ? [...unread.slice(0, 4), "and more"] : unread;
  const loss = losses({ ...state, ...given }, state);
  const sentences = [
    unread.length > 0 && `The link's ${listed.join(", ")} could not be read.`,
    loss && `The link does not fit its board of ${state.width} × ${state.height}. ${loss}`,
  ];
  return { state, notice: sentences.filter(Boolean).join(" ") };
}
