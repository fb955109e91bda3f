import { test } from "vitest";
import { parseGame } from "../../../src/games/spec.js";
import { expectAgreement } from "./support.js";

test.each([
  ["rays:(1,0),(0,1),(1,1),(1,2),(2,1)", 300],
  ["rays:(1,0),(0,1),(1,1):thickness=3", 200],
  ["rays:(1,0):most=140,(0,1):most=150,(1,1):most=9", 300],
  ["rays:(1,0):least=2,(0,1):least=3,(1,1):shift=(1,0)", 300],
  ["rays:(1,0):least=2:shift=(0,-1),(0,1):least=2:shift=(-1,0)", 150],
  ["rays:(1,0,0),(0,1,0),(0,0,1),(1,1,1)", 45],
  ["vectors:(1,2),(3,1),(0,7),(90,0)", 500],
  ["vectors:(100,-101),(-98,100),(1,1)", 120],
])("%s agrees with the reference up to %i, past the ring buffer's end and a byte's range", (name, to) =>
  expectAgreement(parseGame(name), { to }),
);
