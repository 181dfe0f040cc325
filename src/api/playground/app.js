// The playground's state. Each change asks the service again; nothing is solved here.

import { draw, key, layOut, listen } from "./board.js";
import { element } from "./dom.js";
import { curlCommand, distanceMap, shortest } from "./service.js";

/** @import {Scene, Tool} from "./board.js" */
/** @import {Answer, DistanceMap, Square} from "./service.js" */

/** The service's defaults. */
const MAX_PATHS = 1000;
const MAX_PATH_MOVES = 100_000;

/** @param {string} id */
const input = (id) => element(id, HTMLInputElement);
/** @param {string} id */
const button = (id) => element(id, HTMLButtonElement);
const curl = element("curl", HTMLTextAreaElement);

/** @type {Scene} */
const scene = { width: 8, height: 8, source: [0, 7], destination: [7, 0], blocked: new Map() };
/** @type {{answer?: Answer, map?: DistanceMap | undefined, problem?: string}} */
let result = {};
let shownPath = 0;
let latest = new AbortController();

async function ask() {
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  const { width, height, source, destination, blocked } = scene;
  const board = { width, height, ...(blocked.size > 0 && { blocked: [...blocked.values()] }) };
  const piece = { board, leaper: [input("leap-a").valueAsNumber, input("leap-b").valueAsNumber], source };
  // No path is longer than the board has squares, so this many always fit in an answer.
  const max_paths = Math.min(MAX_PATHS, Math.floor(MAX_PATH_MOVES / (width * height)) - 1);
  const request = { ...piece, destination, count_paths: true, max_paths };
  curl.value = curlCommand(request);
  button("copy").textContent = "Copy";
  draw(scene, [], result.map);

  const outcome = await Promise.all([
    shortest(request, signal),
    input("heat").checked ? distanceMap(piece, signal) : undefined,
  ]).then(
    ([answer, map]) => ({ answer, map }),
    (/** @type {Error} */ error) => ({ problem: error.message }),
  );
  if (!signal.aborted) {
    result = outcome;
    show(0);
  }
}

/** @param {number} wanted The path to draw, which wraps around. */
function show(wanted) {
  const { answer, map, problem } = result;
  const paths = answer?.paths ?? [];
  shownPath = (wanted + paths.length) % Math.max(1, paths.length);
  draw(scene, paths[shownPath] ?? [], map);

  const of = answer?.path_count === String(paths.length) ? "of" : "of the first";
  const texts = {
    distance: answer?.distance === -1 ? "No way" : String(answer?.distance ?? "–"),
    count: answer ? BigInt(answer.path_count).toLocaleString("en") : "–",
    position:
      paths.length > 0
        ? `Path ${shownPath + 1} ${of} ${paths.length.toLocaleString("en")}`
        : "No path to show",
    problem: problem ?? "",
  };
  for (const [id, text] of Object.entries(texts)) {
    element(id, HTMLElement).textContent = text;
  }
  button("previous").disabled = paths.length < 2;
  button("next").disabled = paths.length < 2;
}

function resize() {
  for (const side of /** @type {const} */ (["width", "height"])) {
    if (input(side).value && input(side).reportValidity()) {
      scene[side] = input(side).valueAsNumber;
    }
  }
  for (const end of /** @type {const} */ (["source", "destination"])) {
    scene[end] = [Math.min(scene[end][0], scene.width - 1), Math.min(scene[end][1], scene.height - 1)];
  }
  scene.blocked = new Map([...scene.blocked].filter(([, [x, y]]) => x < scene.width && y < scene.height));
  result = {};
  layOut(scene);
  ask();
}

/**
 * An end that is pressed is picked up, whichever tool is chosen.
 * @param {Square} square
 * @returns {Tool}
 */
function toolFor(square) {
  const chosen = document.querySelector("#tools :checked")?.getAttribute("value");
  const ends = /** @type {const} */ (["source", "destination"]);
  return ends.find((end) => key(scene[end]) === key(square)) ?? ends.find((end) => end === chosen) ?? "block";
}

listen((first, tool = toolFor(first)) => {
  const erases = scene.blocked.has(key(first));
  return (square) => {
    if (tool !== "block") {
      scene[tool] = square;
    } else if (erases) {
      scene.blocked.delete(key(square));
    } else {
      scene.blocked.set(key(square), square);
    }
    ask();
  };
});

for (const [id, handler] of Object.entries({
  width: resize,
  height: resize,
  "leap-a": ask,
  "leap-b": ask,
  heat: ask,
})) {
  input(id).addEventListener("change", handler);
}
button("previous").addEventListener("click", () => show(shownPath - 1));
button("next").addEventListener("click", () => show(shownPath + 1));
button("clear").addEventListener("click", () => {
  scene.blocked.clear();
  ask();
});
button("copy").addEventListener("click", async () => {
  curl.select();
  try {
    await navigator.clipboard.writeText(curl.value);
    button("copy").textContent = "Copied";
  } catch {
    // Over plain HTTP a page has no clipboard, so the selection is left for the user to copy.
    button("copy").textContent = "Selected";
  }
});

resize();
