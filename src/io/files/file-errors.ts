import { type ErrorCode, messageOf, NimberError } from "../../errors.js";

const CAUSES = new Map([
  ["ENOENT", "no such file or folder"],
  ["ENOTDIR", "a part of its path is not a folder"],
  ["EISDIR", "it is a folder"],
  ["EACCES", "permission denied"],
  ["EPERM", "permission denied"],
  ["EROFS", "the disk is read-only"],
  ["ENOSPC", "the disk is full"],
  ["EDQUOT", "the disk quota is used up"],
  ["EFBIG", "the file is too large for this system"],
]);

export const systemCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** Runs `action`, and reports a failure of the system as: cannot DOING: the cause. */
export async function onFile<Result>(code: ErrorCode, doing: string, action: () => Promise<Result>): Promise<Result> {
  try {
    return await action();
  } catch (cause) {
    if (cause instanceof NimberError) throw cause;
    throw new NimberError(code, `cannot ${doing}: ${CAUSES.get(systemCode(cause) ?? "") ?? messageOf(cause)}`, {
      cause,
    });
  }
}

/** The result of `action`, or undefined if its file is not there. */
export async function ifPresent<Result>(action: Promise<Result>): Promise<Result | undefined> {
  try {
    return await action;
  } catch (error) {
    if (systemCode(error) === "ENOENT") return undefined;
    throw error;
  }
}
