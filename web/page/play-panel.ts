import { HEADS_NOTE } from "../../src/games/coins/board.js";
import type { Description } from "../solver/guide.js";
import type { Verdict } from "../solver/play-verdict.js";
import type { Rules } from "../solver/player.js";
import type { View } from "../view.js";
import { button, byId, clearErrors, field, make, say, showError } from "./dom.js";
import { Activity } from "./play-activity.js";
import { after, Match, type Moment } from "./play-match.js";
import type { Solver } from "./solver.js";

const SUMS = "and a sum with +";
/** For the games whose starts are not written as heaps. */
const START_HELP: Readonly<Record<string, string>> = {
  "poset-game": "Leave it empty to start from the whole poset",
  "subset-takeaway": "Leave it empty if the game's name has n=, and otherwise write n",
  "divisor-game": `Write N, ${SUMS}`,
  graph: "Write the node of each token, with + between them",
  chomp: `Write the rows' lengths with commas, longest first, ${SUMS}`,
};

const COINS_HELP = "Write the places of the heads, with + between them; or coins, as in HTTHT, for their winning moves";

function showVerdict(verdict: Verdict | undefined): void {
  byId("verdict").replaceChildren(
    ...(verdict
      ? [
          make("p", {}, [verdict.text]),
          make(
            "ul",
            {},
            verdict.moves.map((move) => make("li", {}, [move])),
          ),
          make("p", { className: "note" }, [verdict.reason]),
        ]
      : []),
  );
}

/** The form that starts a match. A match lasts until another has begun, or the rules change. */
export class PlayPanel {
  private readonly match = new Match();
  private readonly starting = new Activity(() => {
    byId("start").ariaBusy = String(this.starting.isRunning);
  });
  private rules: Rules | undefined;
  /** The position that the page's address has. */
  private linked: string = "";

  constructor(private readonly onPosition: (position: string) => void) {
    byId("start").onsubmit = (event) => {
      event.preventDefault();
      this.start(event.submitter !== button("move-second"));
    };
  }

  reset({ game, misere, position }: View, { info, hasCoins, samplePosition }: Description): void {
    const keepsRules = this.rules?.game === game && this.rules.misere === misere;
    if (keepsRules && position === this.linked) return;
    if (!keepsRules) this.match.end();
    showVerdict(undefined);
    this.starting.end();
    this.rules = { game, misere };
    this.linked = position;
    clearErrors("position");
    field("position").value = position || (info.name === "poset-game" ? "" : samplePosition);
    const heaps = info.heaps === 1 ? "several heaps as 5 + 7" : `a position's numbers with commas, ${SUMS}`;
    const help = START_HELP[info.name] ?? (hasCoins ? COINS_HELP : `Write ${heaps}`);
    const note = hasCoins && misere ? ` ${HEADS_NOTE}` : "";
    say("position-help", `${help}. Whoever cannot move ${misere ? "wins" : "loses"}.${note}`);
  }

  startAt(position: string): void {
    field("position").value = position;
    this.start(true);
  }

  private start(userMovesFirst: boolean): void {
    const { rules } = this;
    if (!rules) return;
    const text = field("position").value;
    const read = async (solver: Solver): Promise<Moment | Verdict> => {
      const start = await solver.call("readStart", { ...rules, text, userMovesFirst });
      if ("reason" in start) return start;
      const { board, opening } = start;
      const components = await solver.call("listMoves", { ...rules, board });
      const moment: Moment = { rules, board, components, log: [], lastMover: userMovesFirst ? "nimber" : "You" };
      return opening ? after(solver, moment, opening) : moment;
    };
    const begin = (found: Moment | Verdict): void => {
      this.starting.end();
      this.linked = text;
      this.onPosition(text);
      if ("reason" in found) {
        this.match.end();
        showVerdict(found);
      } else this.match.begin(found);
    };
    clearErrors("position");
    // It does not name its position, so it must not stand beside another.
    showVerdict(undefined);
    this.starting.run(read, begin).catch((error) => showError("position", error));
  }
}
