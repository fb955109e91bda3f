import type { Command } from "commander";

export interface ServeFlags {
  readonly cache: string;
  readonly threads?: string;
  readonly memory?: string;
}

export function addServe(program: Command): void {
  program
    .command("serve")
    .description("answer JSON-RPC 2.0 requests on stdin and stdout, one message a line")
    .option("--cache <size>", "a bound on the solvers and answers that are kept; 0 keeps none", "256MB")
    .option("--threads <N>", "the most threads of each request (default: all cores)")
    .option("--memory <size>", "a bound on the solver's data of each request, such as 256MB")
    .addHelpText(
      "after",
      `
The methods are the library's calls, with named parameters. "methods" lists them.
  {"jsonrpc":"2.0","id":1,"method":"value","params":{"game":"kayles","position":"10^100"}}`,
    )
    .action(async (flags: ServeFlags) => (await import("./serve/index.js")).serve(flags));
}
