// The explorer: one View, kept in the URL, and the panels that show it.
import { NimberError } from "../src/errors.js";
import { record, type Step } from "./page/address.js";
import { showCatalog, showRules } from "./page/catalog.js";
import { button, byId, clearErrors, field, say, showError } from "./page/dom.js";
import { GameFields } from "./page/game-fields.js";
import { PeriodPanel } from "./page/period-panel.js";
import { PlayPanel } from "./page/play-panel.js";
import { PlotPanel } from "./page/plot-panel.js";
import { ProofPanel } from "./page/proof-panel.js";
import { Solver } from "./page/solver.js";
import { followTheme } from "./page/theme.js";
import type { Description } from "./solver/guide.js";
import { type Choice, isFoldWidth, OWN_RULE, type View, viewOfHash } from "./view.js";

const CHOICE_FIELDS = ["to", "misere"];
const NOTICE_MS = 2000;

let view: View = viewOfHash(location.hash);
let description: Description | undefined;
/** The range has been typed since the form was last filled in. */
let isRangeTyped = false;

const guide = new Solver();
const gameFields = new GameFields();
const kindInputs = [...byId("kinds").querySelectorAll("input")];
const play = new PlayPanel((position) => remember({ position }, "position"));
const period = new PeriodPanel(showActivity, (fold) => {
  look({ kind: "fold", fold, zoom: {} }, "kind");
  byId("plot").focus();
});
const proof = new ProofPanel(showActivity);
const plot = new PlotPanel({
  setZoom: (zoom) => look({ zoom }, "zoom"),
  play: (position) => play.startAt(position.join(",")),
  blame,
  onActivity: showActivity,
});

function showActivity(): void {
  button("stop").disabled = !plot.isRunning && !period.isRunning && !proof.isRunning;
}

/** Puts a failure beside the field that can mend it. */
function blame(error: unknown): void {
  const code = error instanceof NimberError ? error.code : undefined;
  if (code === "BAD_OPTION" || code === "LIMIT") showError("to", error);
  else if (code === "UNSUPPORTED" && view.misere) showError("misere", error);
  else if (code === "WORKER_FAILED") showError("plot", error);
  else gameFields.blame(view.game, error);
}

function remember(change: Partial<View>, step: Step): void {
  view = { ...view, ...change };
  record(view, step);
}

/** Another look at the same data. */
function look(change: Partial<View>, step: Step): void {
  if (!description) return;
  remember(change, step);
  clearErrors("to", "misere", "fold", "plot");
  for (const input of kindInputs) {
    input.checked = input.value === view.kind;
    (input.parentElement as HTMLElement).hidden = !description.kinds.some((kind) => kind === input.value);
  }
  byId("fold-field").hidden = view.kind !== "fold";
  if (step !== "width") field("fold").value = String(view.fold);
  plot.show(view, description);
}

function fillForm({ game, to, misere }: View): void {
  clearErrors(...CHOICE_FIELDS);
  gameFields.show(game, description?.rule);
  field("to").value = to;
  field("misere").checked = misere;
  isRangeTyped = false;
}

/** The view with the game's own range and kind of plot, where it names none that the game has. */
function completed(wanted: View, { kinds, suitableTo, suitableKind }: Description): View {
  const kind = kinds.find((known) => known === wanted.kind) ?? suitableKind;
  return { ...wanted, to: wanted.to || String(suitableTo || ""), kind };
}

/** Computes afresh. With no description, the game is unknown, and nothing of the one before stays. */
function load(wanted: View, found: Description | undefined, step: Step): void {
  description = found;
  view = found ? completed(wanted, found) : wanted;
  fillForm(view);
  document.title = `${found?.info.name === OWN_RULE ? found.rule : view.game} · nimber explorer`;
  showRules(found?.info);
  byId("picture").hidden = byId("play").hidden = !found?.info.impartial;
  if (found) play.reset(view, found);
  void period.show(found?.hasPeriod ? view : undefined);
  proof.reset(found?.canSolve ? view : undefined);
  plot.reset();
  if (found?.info.impartial) look({}, step);
  else remember({}, step);
  if (found && !found.info.impartial) {
    showError("game", `${found.info.name} has no Grundy value to plot; the nimber command solves it`);
  }
}

/** Shows what the address says: at the start, after Back or Forward, or when a link is pasted. */
async function followLink(): Promise<void> {
  const wanted = viewOfHash(location.hash);
  const isSameData = wanted.game === view.game && wanted.to === view.to && wanted.misere === view.misere;
  if (description?.info.impartial && isSameData) {
    // What is computed stays, and so does a match that was begun after the view that Back returns to.
    const next = completed({ ...wanted, position: wanted.position || view.position }, description);
    fillForm(next);
    if (next.position !== view.position) play.reset(next, description);
    return look(next, "link");
  }
  const address = location.hash;
  const [answer] = await Promise.allSettled([guide.call("describe", wanted.game)]);
  // Back may have been pressed again meanwhile.
  if (location.hash !== address) return;
  load(wanted, answer.status === "fulfilled" ? answer.value : undefined, "link");
  if (answer.status === "rejected") gameFields.blame(wanted.game, answer.reason);
}

/** A range that was left in its field is taken too, unless it was meant for a game on another number of heaps. */
async function isRangeUnsuited(typed: Choice, { info }: Description): Promise<boolean> {
  if (isRangeTyped || !description || info.tableHeaps === description.info.tableHeaps) return false;
  if (info.tableHeaps < description.info.tableHeaps) return typed.to === String(description.suitableTo);
  return !(await guide.call("isQuick", typed).catch(() => false));
}

/** A name that is no game leaves the page and its address as they are. */
async function submit(game: string, keepsRange: boolean): Promise<void> {
  const typed = { game, to: keepsRange ? field("to").value.trim() : "", misere: field("misere").checked };
  clearErrors(...CHOICE_FIELDS);
  gameFields.clearErrors();
  const found = await guide.call("describe", game).catch((error) => gameFields.blame(game, error));
  if (!found) return;
  const to = (await isRangeUnsuited(typed, found)) ? "" : typed.to;
  const kind = !description || found.suitableKind === description.suitableKind ? view.kind : "";
  const position = typed.game === view.game || !description ? view.position : "";
  load({ ...view, ...typed, to, kind, zoom: {}, position }, found, "choice");
}

async function share(): Promise<void> {
  try {
    await navigator.clipboard.writeText(location.href);
    say("share", "Copied");
    setTimeout(() => say("share", "Copy link"), NOTICE_MS);
  } catch {
    prompt("Copy this link:", location.href);
  }
}

byId("choice").onsubmit = (event) => {
  event.preventDefault();
  void submit(gameFields.text, true);
};
field("to").oninput = () => {
  isRangeTyped = true;
};
field("misere").onchange = () => submit(gameFields.text, true);
for (const input of kindInputs) input.onchange = () => look({ kind: input.value, zoom: {} }, "kind");
field("fold").oninput = () => {
  const fold = field("fold").valueAsNumber;
  if (isFoldWidth(fold)) look({ fold, zoom: {} }, "width");
  else showError("fold", "the width must be a whole number from 1 up");
};
button("stop").onclick = () => {
  plot.stop();
  period.stop();
  proof.stop();
  byId("plot").focus({ preventScroll: true });
};
button("share").onclick = share;
addEventListener("hashchange", followLink);

followTheme(plot.redraw);
guide.call("catalog", undefined).then((games) => showCatalog(games, (example) => submit(example, false)), blame);
void followLink();
