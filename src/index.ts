// The public API. Whatever is exported here keeps working in every later release.
export { type AlphaTag, alphaTag, alphaTagCutoffs } from "./api/alpha-tag.js";
export {
  type Beatty,
  type BeattyLine,
  type BeattySequence,
  beatty,
  beattyPartition,
  beattySequence,
} from "./api/beatty.js";
export { close } from "./api/close.js";
export type { ColdPositions } from "./api/cold.js";
export type { ColdCount, CountOptions } from "./api/count.js";
export type { Fit } from "./api/fit.js";
export { type GameInfo, games } from "./api/games.js";
export type { GenusOptions, GenusTable } from "./api/genus.js";
export { type Edges, graphGame, type SolvedNode, solveGraph } from "./api/graph.js";
export { type Counterexample, type MixedRadixBase, type MoveSetTest, mixedRadix } from "./api/mixed-radix.js";
export type { Bound, ColdOptions, Count, GameInput, RangeOptions, RunOptions, SequenceOptions } from "./api/options.js";
export { type OtherGame, otherGame } from "./api/other-game.js";
export { type PeriodOptions, period } from "./api/period.js";
export type { ListingOptions, OptionList, ValuedOption } from "./api/position-options.js";
export type { Component, PositionInput } from "./api/positions.js";
export { type PrepareOptions, prepare, type Solver } from "./api/prepare.js";
export type { QuotientOptions } from "./api/quotient.js";
export type { AuditOptions, Recorded, RecordingOptions } from "./api/record.js";
export type { SolveOptions } from "./api/solve.js";
export { stats } from "./api/stats.js";
export { type Block, blocks, type Table, table } from "./api/table.js";
export type { PositionOptions } from "./api/value.js";
export { type Move, type MoveOptions, type Value, value, type WinningMoves, winningMoves } from "./api/value.js";
export type { VerifyOptions } from "./api/verify.js";
export type { WriteOptions } from "./api/write.js";
export type { WriteColdOptions } from "./api/write-cold.js";
export {
  audit,
  checkQuotient,
  cold,
  count,
  fitBeatty,
  genus,
  options,
  quotient,
  run,
  solve,
  sweep,
  verify,
  writeCold,
  writeSweep,
  writeTable,
} from "./deferred.js";
export { type ErrorCode, NimberError } from "./errors.js";
export { defineGame, type GameDefinition } from "./games/define.js";
export type { FormulaDefinition } from "./games/define-formula.js";
export type { BigPosition, Formula, Game, Option, Outcome, Position, Shape } from "./games/game.js";
export type { Progress } from "./runtime/job.js";
export type { Solution } from "./solve/automaton/solution.js";
export type { CheckpointOptions } from "./solve/checkpoints.js";
export type { PeriodReport } from "./solve/period.js";
export type { Method } from "./solve/provenance.js";
export type { Quotient, QuotientCheck } from "./solve/quotient.js";
export type { Audit } from "./solve/record/audit.js";
export type { Engine } from "./solve/run.js";
export type { Stats } from "./solve/stats.js";
export type { Verdict } from "./solve/verify/result.js";
export type { SweepGames, SweepOptions, SweepRow, WriteSweepOptions } from "./sweep/index.js";
