import { readListRequest } from "../api/listing.js";
import {
  type Bound,
  type ColdOptions,
  type Count,
  type GameInput,
  type RecordOption,
  readChoice,
  readCount,
} from "../api/options.js";
import { readLine, readOrder, withSequence } from "../api/sequence.js";
import { startWithRecord } from "../api/sequence-run.js";
import { variantOf } from "../engines/play.js";
import { boundsOf, requireEnd } from "../engines/rows.js";
import { badOption } from "../errors.js";
import type { Game } from "../games/game.js";
import { admit } from "../runtime/admission.js";
import { alongLine } from "../solve/line/index.js";
import { orderLine } from "../solve/line/orders.js";
import { type Provenance, provenance } from "../solve/provenance.js";
import { withSource } from "../solve/rows.js";
import type { RangeRun, Run } from "../solve/run.js";
import { isSquare, kindsFor, PLOT_KINDS, type PlotKind, requireKind, tablePicture } from "./kinds.js";
import { listedPicture } from "./listed.js";
import { type Drawing, type DrawingOptions, drawTo, readSize } from "./output.js";
import type { Picture, Setting, TablePicture } from "./pictures/picture.js";

/** `value`, `pairs` and `column` choose what a picture of the kind "cold" shows, and imply that kind. */
export interface PlotOptions extends ColdOptions<Bound>, DrawingOptions, RecordOption {
  /** By default "values" for one heap, "heatmap" for two and "cold" for more; "fold" if a width is given. */
  readonly kind?: PlotKind;
  /** How many heaps make a row of the folded sequence. */
  readonly fold?: Count;
}

export interface Plot extends Drawing, Provenance {
  readonly kind: PlotKind;
}

/** The game whose table would be drawn: that of the line or the order, if there is one. */
function drawnGame(run: Run, options: PlotOptions): Game {
  const order = readOrder(run, options);
  return (order === "rows" ? readLine(run, options) : alongLine(run, orderLine(run.game, order))).game;
}

function readKind(game: Game, { kind, fold, value, pairs, column }: PlotOptions): PlotKind {
  const listFlag = column !== undefined ? "--column" : pairs ? "--pairs" : value !== undefined ? "--value" : undefined;
  const usual = listFlag ? "cold" : fold === undefined ? kindsFor(game)[0] : "fold";
  const chosen = readChoice(kind ?? usual, "--kind", PLOT_KINDS);
  requireKind(game, chosen);
  if (chosen === "fold" && fold === undefined) throw badOption("--kind fold needs a width, as in --fold 12");
  if (chosen !== "fold" && fold !== undefined) throw badOption(`--fold does not go with --kind ${chosen}`);
  if (chosen !== "cold" && listFlag) throw badOption(`${listFlag} does not go with --kind ${chosen}`);
  return chosen;
}

function fillFromTable(run: RangeRun, picture: TablePicture): Promise<{ picture: Picture } & Provenance> {
  return withSource(run, {}, async (source) => {
    requireEnd(run.game, boundsOf(run));
    for (let block = await source.next(); block; block = await source.next()) {
      picture.add(source.position - block.length, block);
    }
    return { picture, ...provenance(run.game, source.method) };
  });
}

/** Draws a range of a game as it streams by. The picture's memory depends on its size, and not on the range. */
export async function plot(game: GameInput, asked: PlotOptions): Promise<Plot> {
  const [started, options] = await startWithRecord(game, asked);
  const kind = readKind(drawnGame(started, options), options);
  const request = kind === "cold" ? readListRequest(started, options) : undefined;
  const run = request?.run ?? (await withSequence(started, options));
  const fold = readCount(options.fold ?? 1, "--fold", 1);
  const size = readSize(options, isSquare(run.game, kind) && !request?.column);
  const setting: Setting = {
    name: run.game.name,
    heaps: [run.from, run.to],
    size,
    zoom: {},
    corner: run.corner,
    misere: run.misere,
    ...variantOf(run),
    isLine: run.line !== undefined,
    value: request?.value,
  };
  let found: Provenance = { method: "kernel" };
  const drawing = await admit(run.job, () =>
    drawTo(options, size, async () => {
      const { picture, ...rest } = await (request
        ? listedPicture(request, setting)
        : fillFromTable(run, tablePicture(run.game, kind as Exclude<PlotKind, "cold">, setting, fold)));
      found = rest;
      return picture;
    }),
  );
  return { ...drawing, kind, ...found };
}
