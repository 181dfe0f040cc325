// Holds the state and its undo stack. The state is kept in the address bar, and the stack in the
// page's one history entry, so both outlast a reload.

import { fromFragment, toFragment } from "./link.js";

/** @import {State} from "./state.js" */

const MOST_UNDOS = 500;
/** Browsers ignore a page that changes its address more often than this. */
const ADDRESS_MS = 350;
/** The manual links back with this fragment. It is also the key of the tab's last board. */
const RESUME = "#resume";

export class Store {
  /** The link's parts that could not be read. */
  unread = /** @type {string[]} */ ([]);
  /** What the last edit has removed or moved, if it changed the size. */
  loss = "";
  state = fromFragment("").state;
  /** The saved state as a fragment, those before it, and those that were undone. The nearest are last. */
  saved = "";
  #past = /** @type {string[]} */ ([]);
  #undone = /** @type {string[]} */ ([]);
  #writtenAt = Number.NEGATIVE_INFINITY;
  #nextWrite = 0;
  #onChange;

  /** @param {(discardsTyping: boolean) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    window.addEventListener("popstate", () => this.load());
    window.addEventListener("pageshow", (event) => event.persisted && this.load());
    // A link leaves this history entry, which must be up to date by then.
    window.addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && this.#write());
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** Following a link from this page, such as an example, counts as an edit. */
  load() {
    const link = location.hash === RESUME ? (tabStorage()?.getItem(RESUME) ?? "") : location.hash;
    const { state, unread } = fromFragment(link);
    const before = this.saved && this.saved !== toFragment(state) ? [this.saved] : [];
    this.#past = history.state?.past ?? [...this.#past, ...before];
    this.#undone = history.state?.undone ?? [];
    this.state = state;
    this.unread = unread;
    this.loss = "";
    this.saved = toFragment(state);
    // A damaged link stays in the address bar, where it can be mended.
    this.#write(link || "#");
    this.#onChange(true);
  }

  /**
   * Shows a state without saving it, as in the middle of a drag.
   * @param {State} state
   */
  preview(state, discardsTyping = false) {
    this.state = state;
    this.unread = [];
    this.#onChange(discardsTyping);
  }

  /**
   * Saves a state as an edit, which Undo takes back.
   * @param {State} state
   */
  edit(state, loss = "") {
    if (toFragment(state) !== this.saved) {
      this.loss = loss;
      this.#past = [...this.#past, this.saved].slice(-MOST_UNDOS);
      this.#undone = [];
    }
    this.save(state);
  }

  /** @param {State} state */
  save(state, discardsTyping = false) {
    this.saved = toFragment(state);
    clearTimeout(this.#nextWrite);
    if (performance.now() - this.#writtenAt >= ADDRESS_MS) {
      this.#write();
    } else {
      this.#nextWrite = setTimeout(() => this.#write(), ADDRESS_MS);
    }
    this.preview(state, discardsTyping);
  }

  undo() {
    this.#restore(this.#past, this.#undone);
  }

  redo() {
    this.#restore(this.#undone, this.#past);
  }

  /**
   * @param {string[]} from
   * @param {string[]} to
   */
  #restore(from, to) {
    const fragment = from.pop();
    if (fragment) {
      this.loss = "";
      to.push(this.saved);
      this.save(fromFragment(fragment).state, true);
    }
  }

  #write(address = this.saved) {
    clearTimeout(this.#nextWrite);
    this.#writtenAt = performance.now();
    history.replaceState({ past: this.#past, undone: this.#undone }, "", address);
    tabStorage()?.setItem(RESUME, this.saved);
  }
}

function tabStorage() {
  try {
    return sessionStorage;
  } catch {
    // A browser that blocks cookies refuses this too.
    return undefined;
  }
}
