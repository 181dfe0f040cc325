// The pieces on offer, and the request fields that describe each.

/** @import {State} from "./state.js" */
/** @typedef {{label: string, symbol: string, about: string, fields: (state: State) => object}} Piece */

// The selector keeps phones from drawing the knight as an emoji.
const KNIGHT = "♞\uFE0E";
/**
 * The square that a horse passes, as an offset.
 * @param {number[]} by
 */
export const legOf = (by) => by.map((length) => Math.trunc(length / 2));

/** @satisfies {Record<string, Piece>} */
export const PIECES = {
  knight: {
    label: "Knight",
    symbol: KNIGHT,
    about: "Goes two squares one way and one the other, over anything between.",
    fields: () => ({}),
  },
  horse: {
    label: "Xiangqi horse",
    symbol: "H",
    about:
      "Moves like a knight, but first steps straight over its leg square, shown as a ring. A wall there blocks it.",
    fields: () => ({ piece: "xiangqi_horse" }),
  },
  shogi: {
    label: "Shogi knight",
    symbol: "S",
    about: "Has only the two knight's moves that go two squares up the board.",
    fields: () => ({ piece: "shogi_knight" }),
  },
  leaper: {
    label: "Any leap",
    symbol: KNIGHT,
    about: "A leap goes so many squares one way and so many the other. A knight's is 1 by 2.",
    fields: (/** @type {State} */ { leapA, leapB }) => ({ leaper: [leapA, leapB] }),
  },
};
