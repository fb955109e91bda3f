import { expect, test } from "vitest";
import { nimber } from "../support/command.js";

test.each([
  ["move mock-turtles HTTHT", "mock-turtles: HTTHT -> TTTTT; turn 1, 4"],
  ["move tartan:ruler,ruler HT/TH", "tartan:ruler,ruler: HT/TH -> TH/HT; turn (1,1), (1,2), (2,1), (2,2)"],
  ["move ruler TTT", "no winning move: the position is cold (by formula)"],
  ["move nim 0 --misere", "no winning move: no move is left, so the player to move has won (by formula)"],
])("%s begins with: %s", async (line, first) => expect((await nimber(line)).stdout.split("\n")[0]).toBe(first));
