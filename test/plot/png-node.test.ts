import { expect, test } from "vitest";
import { rasterise } from "../../src/plot/drawing/png-node.js";
import { FONT_FAMILY } from "../../src/plot/drawing/text.js";

const draw = async (letter) => {
  const text = `<text y="20" font-size="20" font-weight="bold" font-family="${FONT_FAMILY}">${letter}</text>`;
  const png = await rasterise(`<svg xmlns="http://www.w3.org/2000/svg" width="30" height="30">${text}</svg>`);
  return Buffer.from(png).toString("base64");
};

test("Greek, Cyrillic and accented letters each look different from the others, and from the box for no letter", async () => {
  const letters = [..."oőΩλЖяệ日"];
  expect(new Set(await Promise.all(letters.map(draw))).size).toBe(letters.length);
});
