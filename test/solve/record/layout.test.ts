import fc from "fast-check";
import { expect, test } from "vitest";
import { parseGame } from "../../../src/games/spec.js";
import { DEFAULT_INTERVAL, plannedEnd, sparseWaypoint } from "../../../src/solve/record/layout.js";
import { theoremOf } from "../../../src/solve/record/search.js";
import { APPARENT_SCHEDULE, probeAfter, proofSchedule } from "../../../src/theory/period/probes.js";

test("no segment passes a power of two, so each milestone is at the end of one", () => {
  const waypoint = fc.option(fc.record({ window: fc.integer({ min: 1, max: 1e7 }), lead: fc.constant(0) }), {
    nil: undefined,
  });
  fc.assert(
    fc.property(
      fc.integer({ min: 4097, max: 2 ** 50 }),
      fc.integer({ min: 13, max: 40 }),
      waypoint,
      (from, bits, start) => {
        const end = plannedEnd(from, 2 ** bits, start);
        expect(end).toBeGreaterThanOrEqual(from);
        expect((end - 1).toString(2).length).toBe((from - 1).toString(2).length);
      },
    ),
  );
});

test("10^12 heaps of Officers take under 1 GB, even during a save", () => {
  const waypoint = sparseWaypoint({ lastRare: 20_627, head: 2 ** 20 });
  const onDisk = (bytes) => 4096 * Math.ceil(bytes / 4096);
  // Every value below 512 may occur, with two counts of 9 digits and two heaps of 13.
  const segmentBytes = onDisk(2 * waypoint.window) + onDisk(512 * 48 + 1000) + 200;
  let total = 2 * 2 ** 22;
  for (let from = 2 ** 22 + 1; from <= 1e12; from = plannedEnd(from, DEFAULT_INTERVAL, waypoint) + 1)
    total += segmentBytes;
  for (const schedule of [proofSchedule(theoremOf(parseGame("officers"))), APPARENT_SCHEDULE]) {
    let searchBytes = 0;
    for (let probe = probeAfter(schedule, 0); probe.start <= 1.2e12; probe = probeAfter(schedule, probe.start)) {
      if (probe.last > 1e12) searchBytes += 4 * probe.stride + (searchBytes === 0 ? (8 * 1e12) / probe.stride : 0);
    }
    total += 2 * searchBytes;
  }
  expect(total).toBeLessThan(1e9);
});
