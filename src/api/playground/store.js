// Holds the state and its undo stack. The state is kept in the address bar, and the stack in the
// page's one history entry, so both outlast a reload.

import { fromFragment, toFragment } from "./link.js";

/** @import {State} from "./state.js" */

const MOST_UNDOS = 500;
/** Browsers ignore a page that changes its address more often than this. */
const ADDRESS_MS = 350;
/** The manual links back with this fragment. It is also the key of the tab's last board. */
const RESUME = "#resume";
/** The key of an edit that is not in the address yet. */
const UNWRITTEN = "unwritten";

export class Store {
  /** What is wrong with the saved fragment, if that is a damaged link. */
  notice = "";
  /** What a new size has removed or moved. It stays until the board is drawn on. */
  loss = "";
  /** The length of the undo stack before that edit. */
  #undosBeforeLoss = 0;
  state = fromFragment("").state;
  /**
   * The saved state as a fragment, those before it, and those that were undone. The nearest are last.
   * A damaged link is kept as it came, so that it can be mended.
   */
  saved = "";
  #past = /** @type {string[]} */ ([]);
  #undone = /** @type {string[]} */ ([]);
  #writtenAt = Number.NEGATIVE_INFINITY;
  #nextWrite = 0;
  #onChange;

  /** @param {(discardsTyping: boolean) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    window.addEventListener("popstate", () => this.#load());
    window.addEventListener("pageshow", (event) => event.persisted && this.#load());
    // A link leaves this history entry, which must be up to date by then.
    window.addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && this.#write());
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** A reload shows the address, which may lag behind the last edit. */
  start() {
    const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    const unwritten = navigation?.type === "reload" && tabStorage()?.getItem(UNWRITTEN);
    this.#load();
    if (unwritten) {
      this.edit(fromFragment(unwritten).state);
    }
  }

  /** Following a link from this page, such as an example, counts as an edit. */
  #load() {
    const link = location.hash === RESUME ? (tabStorage()?.getItem(RESUME) ?? "") : location.hash;
    const before = this.saved;
    this.#read(link);
    this.#past = history.state?.past ?? [...this.#past, ...(before && before !== this.saved ? [before] : [])];
    this.#undone = history.state?.undone ?? [];
    this.#write();
    this.#onChange(true);
  }

  /** @param {string} fragment */
  #read(fragment) {
    const { state, notice } = fromFragment(fragment);
    this.state = state;
    this.notice = notice;
    this.loss = "";
    this.saved = notice ? fragment : toFragment(state);
  }

  /**
   * Shows a state without saving it, as in the middle of a drag.
   * @param {State} state
   */
  preview(state) {
    this.state = state;
    this.#onChange(false);
  }

  /**
   * Saves a state as an edit, which Undo takes back.
   * @param {State} state
   */
  edit(state, loss = "") {
    if (this.#differs(state)) {
      if (loss || drawingOf(state) !== drawingOf(fromFragment(this.saved).state)) {
        this.loss = loss;
        this.#undosBeforeLoss = Math.min(this.#past.length, MOST_UNDOS - 1);
      }
      this.#past = [...this.#past, this.saved].slice(-MOST_UNDOS);
      this.#undone = [];
    }
    this.save(state);
  }

  /** @param {State} state */
  save(state) {
    if (this.#differs(state)) {
      this.saved = toFragment(state);
      this.notice = "";
      this.#writeSoon();
    }
    this.preview(state);
  }

  /** @param {State} state */
  #differs(state) {
    return toFragment(state) !== (this.notice ? toFragment(fromFragment(this.saved).state) : this.saved);
  }

  undo() {
    this.#restore(this.#past, this.#undone);
  }

  /** Takes back the edit that `loss` is about, and any change of a setting since. */
  undoLoss() {
    while (this.#past.length > this.#undosBeforeLoss) {
      this.undo();
    }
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
      this.#read(fragment);
      this.#writeSoon();
      this.#onChange(true);
    }
  }

  #writeSoon() {
    if (performance.now() - this.#writtenAt >= ADDRESS_MS) {
      this.#write();
    } else {
      clearTimeout(this.#nextWrite);
      this.#nextWrite = setTimeout(() => this.#write(), ADDRESS_MS);
      tabStorage()?.setItem(UNWRITTEN, this.saved);
    }
  }

  #write() {
    clearTimeout(this.#nextWrite);
    this.#writtenAt = performance.now();
    history.replaceState({ past: this.#past, undone: this.#undone }, "", this.saved);
    tabStorage()?.setItem(RESUME, this.saved);
    tabStorage()?.removeItem(UNWRITTEN);
  }
}

/** @param {State} state */
const drawingOf = ({ width, height, source, targets, walls, forest, swamp }) =>
  JSON.stringify([width, height, source, targets, walls, forest, swamp]);

function tabStorage() {
  try {
    return sessionStorage;
  } catch {
    // A browser that blocks cookies refuses this too.
    return undefined;
  }
}
