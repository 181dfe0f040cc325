// Calls to the JSON routes.

/** @typedef {[number, number]} Square */
/** @typedef {{distance: number, path_count: string, paths: Square[][]}} Answer */
/** @typedef {{distances: number[][], counts: number[]}} DistanceMap */

/** @param {string} route */
const address = (route) => new URL(`knight/${route}`, document.baseURI).href;

/**
 * Rejects with the service's own message, if it gave one.
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal} signal
 */
async function post(route, request, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(address(route), {
    method: "POST",
    headers,
    body: JSON.stringify(request),
    signal,
  }).catch(() => {
    throw new Error("The service did not answer.");
  });
  const body = await response.json().catch(() => null);
  if (!response.ok || body === null) {
    throw new Error(body?.detail ?? `The answer, with status ${response.status}, is not the service's.`);
  }
  return body;
}

/** @type {(request: object, signal: AbortSignal) => Promise<Answer>} */
export const shortest = (request, signal) => post("shortest", request, signal);

/** @type {(request: object, signal: AbortSignal) => Promise<DistanceMap>} */
export const distanceMap = (request, signal) => post("map", request, signal);

/** @param {object} request */
export function curlCommand(request) {
  const url = address("shortest").replaceAll("'", "%27");
  return `curl '${url}' \\\n  -d '${JSON.stringify(request)}'`;
}
