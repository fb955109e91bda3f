// JSON Lines: one object on each line.
import type { FileFormat } from "../format.js";

export const jsonl = {
  endings: /\.(jsonl?|ndjson)$/i,

  sweep(parameters, results) {
    const keys = parameters.map((name) => `"${name}":`);
    const start = (values: readonly number[], game: string): string => {
      let fields = "{";
      for (let index = 0; index < keys.length; index++) fields += `${keys[index]}${values[index]},`;
      return `${fields}"game":${JSON.stringify(game)}`;
    };
    return {
      header: "",
      result: (values, game, result) => `${start(values, game)},${results.json(result).slice(1)}\n`,
      failure: (values, game, message) => `${start(values, game)},"error":${JSON.stringify(message)}}\n`,
    };
  },
} satisfies FileFormat;
