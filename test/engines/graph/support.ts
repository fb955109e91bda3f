import fc from "fast-check";
import { openSearch } from "../../../src/engines/graph/index.js";
import { Job } from "../../../src/runtime/job.js";

export async function searching(game, ask, settings = {}) {
  const search = await openSearch(game, new Job(settings), settings);
  try {
    return await ask(search);
  } finally {
    search.close();
  }
}

/** Node i may move to earlier nodes or sums of them. Its position has numbers of every width, and any length. */
export const randomGames = (mostParts) =>
  fc
    .tuple(
      fc.array(fc.array(fc.array(fc.nat(), { maxLength: mostParts }), { maxLength: 6 }), {
        minLength: 1,
        maxLength: 40,
      }),
      fc.boolean(),
    )
    .map(([nodes, lazy]) => {
      const positionOf = (node) => [node, ...Array(node % 4).fill(2 ** (node + 13) - 1)];
      const optionOf = (parts) => (parts.length === 1 ? parts[0] : { sum: parts });
      const list = ([node]) =>
        node === 0 ? [] : nodes[node].map((parts) => optionOf(parts.map((part) => positionOf(part % node))));
      const game = { name: "random", heaps: "any", moves: lazy ? (position) => list(position).values() : list };
      return { game, positions: nodes.map((_, node) => positionOf(node)).reverse() };
    });
