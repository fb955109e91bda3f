import { rasterise } from "#png";
import { readChoice, readCount } from "../api/options.js";
import { badOption, quoted } from "../errors.js";
import { type ThemeName, themes } from "./drawing/colours.js";
import type { Size } from "./drawing/figure.js";
import { drawSvg } from "./drawing/svg.js";
import type { Picture } from "./pictures/picture.js";

export interface DrawingOptions {
  /** Width and height in pixels, as `[1200, 720]` or `"1200x720"`. */
  readonly size?: readonly [number, number] | string;
  readonly theme?: ThemeName;
  /** A file to write as well, which is replaced only by a whole picture. Node only. */
  readonly out?: string;
  /** The format of `out`, if its ending does not say. */
  readonly format?: "png" | "svg";
}

export interface Drawing {
  readonly svg: string;
  png(): Promise<Uint8Array>;
}

const WIDE: Size = { width: 1200, height: 720 };
/** Its frame is square. */
const SQUARE: Size = { width: 848, height: 900 };
const LEAST_PIXELS = 320;
const MOST_PIXELS = 4096;

export function readSize({ size }: DrawingOptions, isSquare: boolean): Size {
  if (size === undefined) return isSquare ? SQUARE : WIDE;
  const sides = typeof size === "string" ? size.split(/[x×,]/i) : size;
  if (sides?.length !== 2) throw badOption(`--size must be like 1200x720, not ${quoted(String(size))}`);
  const [width, height] = sides.map((side) => readCount(side, "each side in --size", LEAST_PIXELS, MOST_PIXELS));
  return { width, height };
}

function readFormat(out: string, format: string | undefined): "png" | "svg" {
  const named = format ?? /\.(png|svg)$/i.exec(out)?.[1].toLowerCase();
  if (named === undefined) throw badOption(`--out must end in .png or .svg, and ${quoted(String(out))} does not`);
  return readChoice(named, "--format", ["png", "svg"]);
}

/** Checks the options and opens the file first, so that no long run ends in a refusal. */
export async function drawTo(options: DrawingOptions, size: Size, fill: () => Promise<Picture>): Promise<Drawing> {
  const theme = themes[readChoice(options.theme ?? "light", "--theme", ["light", "dark"])];
  const draw = async (): Promise<Drawing> => {
    const svg = drawSvg((await fill()).figure(theme), size, theme);
    return { svg, png: () => rasterise(svg) };
  };
  if (options.out === undefined) return draw();
  const format = readFormat(options.out, options.format);
  return (await import("#files")).writeWhole(options.out, async (write) => {
    const drawing = await draw();
    await write(format === "png" ? await drawing.png() : new TextEncoder().encode(`${drawing.svg}\n`));
    return drawing;
  });
}
