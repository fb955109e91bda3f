// Answers for a line of another game's positions. The method is chosen only when a stream opens, for the box that holds
// the line, so "kernel" stands in for it until then.
import type { LineRun, LineStream } from "../line/line.js";
import type { RowSupply } from "../source.js";
import type { Approach, StrategyFor } from "../strategy.js";

export const byLine: Approach = {
  rows(asked, { outcomesOnly = false, resume }) {
    const run = asked as LineRun;
    async function open(): Promise<RowSupply> {
      const stream = await run.line.openStream(run, outcomesOnly, resume?.stream);
      return {
        stream,
        get method() {
          return stream.method;
        },
      };
    }
    return [{ method: "kernel", cost: 0, open }];
  },

  streams(asked) {
    const run = asked as LineRun;
    let latest: LineStream | undefined;
    const strategy: StrategyFor<"streams"> = {
      get method() {
        return latest?.method ?? "kernel";
      },
      cost: 0,
      open:
        async () =>
        async ({ to, job, outcomes, resume }) => {
          latest = await run.line.openStream({ ...run, to, job }, outcomes !== undefined, resume);
          return latest;
        },
    };
    return [strategy];
  },
};
