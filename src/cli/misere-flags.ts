import { type Command, Option } from "commander";

/** The shared flags of `genus` and `quotient`. Two change nothing there, and are taken so that a script can pass them to all. */
export function withMisereFlags(command: Command): Command {
  return command
    .option("--memory <size>", "a bound on the solver's data, such as 256MB")
    .addOption(new Option("--misere").hideHelp())
    .addOption(new Option("--threads <N>").hideHelp());
}
