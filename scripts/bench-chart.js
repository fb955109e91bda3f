// Draws the output of `nimber bench --json`: node scripts/bench-chart.js < native.json > docs/images/native.svg
import { readFileSync } from "node:fs";
import { scaleLog } from "d3-scale";

const [WIDTH, LEFT, TOP, ROW] = [820, 330, 40, 24];
const BLUE = "#0072b2";

const rows = JSON.parse(readFileSync(0, "utf8")).works.map(({ title, timings }) => ({
  title,
  ratio: timings.find(({ contender }) => contender === "one thread").ratio,
}));
const ticks = [0.5, 1, 2, 5, 10, 20, 50];
const x = scaleLog([ticks[0], ticks.at(-1)], [LEFT, WIDTH - 30]).clamp(true);
const bottom = TOP + ROW * rows.length;
const text = (at, y, words, anchor = "start") => `<text x="${at}" y="${y}" text-anchor="${anchor}">${words}</text>`;
const upright = (at, from, to, colour) => `<path d="M${at.toFixed(1)} ${from}V${to}" stroke="${colour}"/>`;

function bar({ title, ratio }, index) {
  const y = TOP + ROW * index;
  const [from, to] = [x(1), x(ratio)].sort((a, b) => a - b).map(Math.round);
  return [
    text(LEFT - 10, y + 16, title, "end"),
    `<rect x="${from}" y="${y + 4}" width="${to - from}" height="${ROW - 8}" fill="${BLUE}"/>`,
    text(to + 8, y + 16, `${Number(ratio.toPrecision(2))}x`),
  ];
}

console.log(
  [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 50}" font-family="sans-serif" font-size="13">`,
    `<rect width="100%" height="100%" fill="white"/>`,
    `<text x="16" y="24" font-size="16" font-weight="bold">One WASM thread against tuned C</text>`,
    ...ticks.map((tick) => upright(x(tick), TOP, bottom, tick === 1 ? "#333" : "#ddd")),
    ...ticks.map((tick) => text(Math.round(x(tick)), bottom + 17, `${tick}x`, "middle")),
    text((LEFT + WIDTH) / 2, bottom + 38, "times faster, on a log scale", "middle"),
    ...rows.flatMap(bar),
    "</svg>",
  ].join("\n"),
);
