// The games with no Grundy value, which the library has behind `otherGame`, under the same methods as the command has them.
import { readCount } from "../../api/options.js";
import { otherGame } from "../../api/other-game.js";
import { badOption } from "../../errors.js";
import { type Answers, answersOf } from "../../games/no-grundy-value/answers.js";
import type { OtherCommand } from "../../games/no-grundy-value/pages.js";
import { otherGamePage } from "../game-argument.js";
import { movesLimiter } from "../no-grundy-value.js";
import { toJson } from "../output.js";
import { requireReplyRoom } from "./limits.js";
import type { Call, Method } from "./methods.js";

const FOREIGN = ["sum", "misere", "pass", "block", "along", "order", "terms", "of", "format"] as const;

async function answer(command: OtherCommand, call: Call): Promise<object> {
  const game = otherGame(call.game);
  const foreign = FOREIGN.find((name) => (call[name] ?? false) !== false);
  if (foreign) throw badOption(`${foreign} does not apply to ${game.family}`);
  const { value, move, period, table } = answersOf(game) as Required<Answers>;
  const position = String(call.position ?? "");
  if (command === "value") return value.find(position, call);
  if (command === "period") return period.find(call);
  if (command === "move") {
    const limited = movesLimiter(call.limit);
    return limited(await move.find(position, call));
  }
  const rows: object[] = [];
  let bytes = 0;
  requireReplyRoom('{"heap":0,"value":0},'.length * (readCount(call.to, "--to") - readCount(call.from ?? 0, "--from")));
  for await (const row of table.rows(call)) {
    rows.push(row);
    bytes += toJson(row).length;
    requireReplyRoom(bytes);
  }
  return { game: game.name, rows };
}

export const orOtherGame =
  (command: OtherCommand, usual: Method["run"]): Method["run"] =>
  (call) =>
    call.game !== undefined && otherGamePage(call.game, command) ? answer(command, call).then(toJson) : usual(call);
