import { test } from "vitest";
import { expectRefusal } from "../support/command.js";

test("an unknown suite is refused", () => expectRefusal("bench fastest", /one of reference/));

test("a release that is not built is refused", () => expectRefusal("bench rules --release test", /"npm ci"/));
