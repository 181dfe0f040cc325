// Requests with only their required fields must type-check against the generated types.
import type { components } from "./api.js";

type Schemas = components["schemas"];

export const shortest: Schemas["ShortestRequest"] = { source: "a1", destination: [7, 7] };
export const batch: Schemas["BatchRequest"] = { board: { width: 9, height: 9 }, pairs: [] };
export const map: Schemas["MapRequest"] = { board: { grid: [[0, 1]], walls: "1" }, source: [0, 0] };
export const field: Schemas["MapRequest"] = { destinations: ["E"], include_steps: true, packed: true };
export const bytesOf = (answer: Schemas["MapAnswer"]): string | undefined => answer.packed?.steps?.bdata;
export const reach: Schemas["ReachRequest"] = {
  board: { grid: ["T."], costs: { T: 3 } },
  sources: [],
  max_cost: 4,
};
export const nearest: Schemas["NearestRequest"] = { sources: ["a1"], destinations: [[7, 7]] };
export const table: Schemas["TableRequest"] = { sources: [], moves: [[1, 2], { by: [2, 1], via: [[1, 0]] }] };
export const trip: Schemas["TripRequest"] = { source: "a1", stops: ["b3"] };
export const tour: Schemas["TourRequest"] = {};
// @ts-expect-error The types are not so loose that anything passes.
export const incomplete: Schemas["ShortestRequest"] = { source: "a1" };
