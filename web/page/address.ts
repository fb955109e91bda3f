import { hashOfView, type View } from "../view.js";

/** What changed a view. Zooms and widths come many in a row, and a position belongs to the view that it is played in. */
export type Step = "choice" | "kind" | "zoom" | "width" | "position" | "link";

let lastStep: Step = "link";

/** Puts a view in the address. Each step is one that Back undoes, but a run of zooms or of widths counts as one. */
export function record(view: View, step: Step): void {
  const hash = hashOfView(view);
  if (hash === location.hash && step !== "link") return;
  const continues = step === lastStep && (step === "zoom" || step === "width");
  if (continues || step === "link" || step === "position") history.replaceState(null, "", hash);
  else history.pushState(null, "", hash);
  if (step !== "position") lastStep = step;
}
