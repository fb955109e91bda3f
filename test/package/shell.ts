import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** The environment of a user's shell: `npm run` adds settings, and the checkout's tools to PATH. */
export const plainEnvironment = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(package|lifecycle|config_local)|NODE_ENV|VITEST)/.test(name),
    ),
  ),
  PATH: process.env.PATH.split(":")
    .filter((folder) => !folder.includes("node_modules"))
    .join(":"),
};

/** Gives a program's stdout and stderr, or fails with all that it said. */
export async function run(cwd, [program, ...args], env = plainEnvironment) {
  try {
    return await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 });
  } catch (cause) {
    throw new Error(`${cause.message}\n${cause.stdout}`, { cause });
  }
}

export const outputOf = async (cwd, command, env = plainEnvironment) => (await run(cwd, command, env)).stdout;
