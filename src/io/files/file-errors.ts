import { type ErrorCode, messageOf, NimberError } from "../../errors.js";

const CAUSES = new Map([
  ["ENOENT", "no such file or folder"],
  ["ENOTDIR", "a part of its path is not a folder"],
  ["EISDIR", "it is a folder"],
  ["EACCES", "permission denied"],
  ["EPERM", "permission denied"],
  ["EBUSY", "another program is using it"],
  ["ELOOP", "its links lead in a circle"],
  ["EROFS", "the disk is read-only"],
  ["ENOSPC", "the disk is full"],
  ["EDQUOT", "the disk quota is used up"],
  ["EFBIG", "the file is too large for this system"],
]);

export const systemCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

export const causeOf = (error: unknown): string => CAUSES.get(systemCode(error) ?? "") ?? messageOf(error);

/** Runs `action`, and reports a failure of the system as: cannot DOING: the cause. */
export async function onFile<Result>(code: ErrorCode, doing: string, action: () => Promise<Result>): Promise<Result> {
  try {
    return await action();
  } catch (cause) {
    if (cause instanceof NimberError) throw cause;
    throw new NimberError(code, `cannot ${doing}: ${causeOf(cause)}`, { cause });
  }
}

/** `onFile` for one file. */
export type Guard = <Result>(action: () => Promise<Result>) => Promise<Result>;

export function guardFor(code: ErrorCode, doing: string): Guard {
  return (action) => onFile(code, doing, action);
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

/** For tidying up, whose failure must neither undo a result nor hide another failure. */
export async function bestEffort(action: Promise<unknown>): Promise<void> {
  await action.catch(() => {});
}
