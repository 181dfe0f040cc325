// Holds the state, and keeps it in the address bar. Each edit is an entry in the browser's history,
// so Undo and Back are the same thing.

import { fromFragment, toFragment } from "./link.js";

/** @import {State} from "./state.js" */

export class Store {
  /** The link's parts that could not be read. */
  unread = /** @type {string[]} */ ([]);
  state = fromFragment("").state;
  /** How many of this page's entries lie behind the current one. */
  #depth = -1;
  #lastGroup = "";
  #onChange;

  /** @param {(navigated: boolean) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    window.addEventListener("popstate", () => this.load());
    window.addEventListener("pageshow", (event) => event.persisted && this.load());
  }

  get canUndo() {
    return this.#depth > 0;
  }

  load() {
    ({ state: this.state, unread: this.unread } = fromFragment(location.hash));
    this.#depth = history.state?.depth ?? this.#depth + 1;
    this.#lastGroup = "";
    history.replaceState({ depth: this.#depth }, "");
    this.#onChange(true);
  }

  /**
   * Shows a state without saving it, as in the middle of a drag.
   * @param {State} state
   */
  preview(state) {
    this.state = state;
    this.unread = [];
    this.#onChange(false);
  }

  /**
   * Edits in a row that name the same group, such as the digits of one number, are undone together.
   * @param {State} state
   */
  save(state, group = "") {
    const fragment = toFragment(state);
    if (fragment !== (location.hash || "#")) {
      if (group && group === this.#lastGroup) {
        history.replaceState({ depth: this.#depth }, "", fragment);
      } else {
        history.pushState({ depth: ++this.#depth }, "", fragment);
      }
      this.#lastGroup = group;
    }
    this.preview(state);
  }

  undo() {
    if (this.canUndo) {
      history.back();
    }
  }
}
