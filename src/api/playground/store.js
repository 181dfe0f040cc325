// Holds the state and its undo stack. The state is kept in the address bar, and the stack in the
// page's one history entry, so both outlast a reload.

import { fromFragment, toFragment } from "./link.js";

/** @import {State} from "./state.js" */

const MOST_UNDOS = 500;

export class Store {
  /** The link's parts that could not be read. */
  unread = /** @type {string[]} */ ([]);
  state = fromFragment("").state;
  /** The saved state as a fragment, those before it, and those that were undone. The nearest are last. */
  saved = "";
  #past = /** @type {string[]} */ ([]);
  #undone = /** @type {string[]} */ ([]);
  #lastGroup = "";
  #onChange;

  /** @param {(discardsTyping: boolean) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    window.addEventListener("popstate", () => this.load());
    window.addEventListener("pageshow", (event) => event.persisted && this.load());
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** Following a link from this page, such as an example, counts as an edit. */
  load() {
    const { state, unread } = fromFragment(location.hash);
    const before = this.saved && this.saved !== toFragment(state) ? [this.saved] : [];
    this.#past = history.state?.past ?? [...this.#past, ...before];
    this.#undone = history.state?.undone ?? [];
    [this.state, this.unread, this.saved, this.#lastGroup] = [state, unread, toFragment(state), ""];
    this.#record(location.href);
    this.#onChange(true);
  }

  /**
   * Shows a state without saving it, as in the middle of a drag.
   * @param {State} state
   */
  preview(state) {
    [this.state, this.unread] = [state, []];
    this.#onChange(false);
  }

  /**
   * Edits in a row that name the same group, such as the digits of one number, are undone together.
   * @param {State} state
   */
  save(state, group = "") {
    const fragment = toFragment(state);
    if (fragment !== this.saved) {
      const before = (group && group === this.#lastGroup && this.#past.pop()) || this.saved;
      // A group that ends where it began leaves nothing to undo.
      this.#past = before === fragment ? this.#past : [...this.#past, before].slice(-MOST_UNDOS);
      [this.saved, this.#undone, this.#lastGroup] = [fragment, [], before === fragment ? "" : group];
      this.#record(fragment);
    }
    this.preview(state);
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
      to.push(this.saved);
      [this.saved, this.state, this.unread, this.#lastGroup] = [
        fragment,
        fromFragment(fragment).state,
        [],
        "",
      ];
      this.#record(fragment);
      this.#onChange(true);
    }
  }

  /** @param {string} address */
  #record(address) {
    try {
      history.replaceState({ past: this.#past, undone: this.#undone }, "", address);
    } catch {
      // Browsers limit how often this may be called. The next edit brings the address up to date.
    }
  }
}
