// resvg is WASM and the font comes with it, so a machine with only Node draws the same pixels as any other.

type Rasteriser = (svg: string) => Uint8Array;

let loading: Promise<Rasteriser> | undefined;

async function load(): Promise<Rasteriser> {
  const { initWasm, Resvg } = await import("@resvg/resvg-wasm");
  const { FONT_SUBSETS, RESVG_WASM } = await import("../../generated/png-assets.js");
  await initWasm(Buffer.from(RESVG_WASM, "base64"));
  return (svg) => {
    // resvg unpacks each font for each picture, so it gets only the alphabets that occur.
    const fontBuffers = FONT_SUBSETS.filter(({ letters }) => new RegExp(letters).test(svg))
      .flatMap(({ fonts }) => fonts)
      .map((font) => Buffer.from(font, "base64"));
    const drawing = new Resvg(svg, { font: { fontBuffers, defaultFontFamily: "Arimo" } });
    const image = drawing.render();
    const png = image.asPng();
    image.free();
    drawing.free();
    return png;
  };
}

export async function rasterise(svg: string): Promise<Uint8Array> {
  loading ??= load();
  return (await loading)(svg);
}
