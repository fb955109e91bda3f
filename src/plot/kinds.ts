// Which pictures a game has, and how each is made. The command and the explorer both choose here.
import { hasValues } from "../engines/play.js";
import { NimberError } from "../errors.js";
import { type Game, tableHeaps } from "../games/game.js";
import { byHeap } from "./pictures/by-heap.js";
import { type ColdPicture, ColdPlanePicture } from "./pictures/cold.js";
import { ColdCountPicture } from "./pictures/cold-count.js";
import { FoldPicture } from "./pictures/fold.js";
import { HeatMapPicture } from "./pictures/heat-map.js";
import { HistogramPicture } from "./pictures/histogram.js";
import type { Setting, TablePicture } from "./pictures/picture.js";
import { type RarityFinder, rarityFinder } from "./pictures/rarity.js";
import { ValuesPicture } from "./pictures/values.js";

export type PlotKind = "values" | "fold" | "heatmap" | "cold" | "histogram";
export const PLOT_KINDS: readonly PlotKind[] = ["values", "fold", "heatmap", "cold", "histogram"];

/** The first is the one to show when none is asked for. */
export function kindsFor(game: Game): PlotKind[] {
  const heaps = tableHeaps(game);
  if (heaps === 1)
    return game.valid ? ["cold", "histogram", "values", "fold"] : ["values", "fold", "cold", "histogram"];
  return heaps === 2 ? ["heatmap", "cold", "histogram"] : ["cold", "histogram"];
}

export function requireKind(game: Game, kind: PlotKind): void {
  const kinds = kindsFor(game);
  if (kinds.includes(kind)) return;
  throw new NimberError("UNSUPPORTED", `${game.name} has no ${kind} plot; its kinds are ${kinds.join(", ")}`);
}

/** Whether both axes count heaps, so that the frame should be square. */
export const isSquare = (game: Game, kind: PlotKind): boolean => kind !== "histogram" && tableHeaps(game) > 1;

export function tablePicture(
  game: Game,
  kind: Exclude<PlotKind, "cold">,
  setting: Setting,
  fold: number,
  findRarity: RarityFinder = rarityFinder(game, !hasValues(setting)),
): TablePicture {
  if (kind === "values") return byHeap(game, setting, new ValuesPicture(setting, findRarity));
  if (kind === "fold") return byHeap(game, setting, new FoldPicture(setting, fold));
  if (kind === "heatmap") return new HeatMapPicture(setting, game);
  return new HistogramPicture(setting, findRarity, tableHeaps(game) === 1 && !setting.isLine ? "heap" : "position");
}

export function coldPicture(game: Game, setting: Setting): ColdPicture {
  const heaps = tableHeaps(game);
  return heaps === 1 ? new ColdCountPicture(setting) : new ColdPlanePicture(setting, heaps);
}
