// These formulas against their rules, on more parameters and larger boxes than the catalog's test walks.
import { describe, test } from "vitest";
import { expectAgreement } from "./support.js";

describe("the formula agrees with the rules", () => {
  test.each([
    ["delete-nim", 40],
    ["variant-delete-nim", 33],
    ["all-but-one-delete-nim:heaps=3", 20],
    ["all-but-one-delete-nim:heaps=4", 17],
    ["no-more-than-half-delete-nim:heaps=3", 16],
    ["no-more-than-half-delete-nim:heaps=5", 6],
    ["half-delete-nim:heaps=4", 10],
    ["half-delete-nim:heaps=6", 5],
    ["single-delete-nim:heaps=4", 16],
  ])("%s to %i", expectAgreement);
});
