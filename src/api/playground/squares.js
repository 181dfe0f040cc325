// Squares by their chess names: a1 is the bottom left, and columns go on z, aa, ab.

/** @typedef {[number, number]} Point Column and row, from 0. */

/**
 * @param {number} x
 * @returns {string}
 */
export const columnName = (x) =>
  (x >= 26 ? columnName(Math.floor(x / 26) - 1) : "") + String.fromCharCode(97 + (x % 26));

/** @param {Point} point */
export const nameOf = ([x, y]) => `${columnName(x)}${y + 1}`;

/** @param {string} text */
export const isName = (text) => /^[a-z]{1,2}[1-9]\d?$/.test(text);

/**
 * @param {string} name
 * @returns {Point}
 */
export function pointOf(name) {
  const letters = [...name.replace(/\d/g, "")];
  const column = letters.reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 96, 0);
  return [column - 1, Number(name.slice(letters.length)) - 1];
}

/**
 * The squares after `from`, up to `to`, each touching the one before.
 * @param {string} from
 * @param {string} to
 */
export function line(from, to) {
  const [[x, y], [toX, toY]] = [pointOf(from), pointOf(to)];
  const length = Math.max(Math.abs(toX - x), Math.abs(toY - y));
  return Array.from({ length }, (_, step) => {
    const share = (step + 1) / length;
    return nameOf([Math.round(x + (toX - x) * share), Math.round(y + (toY - y) * share)]);
  });
}
