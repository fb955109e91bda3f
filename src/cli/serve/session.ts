// One client's lines and their replies.
import type { JSONRPCID, JSONRPCResponse, JSONRPCServer } from "json-rpc-2.0";
import { describeBytes, NimberError } from "../../errors.js";
import { MOST_REPLY_BYTES, MOST_UNANSWERED, MOST_UNANSWERED_BYTES } from "./limits.js";
import { failureOf, idOf, parseLine, readRequest, spellResponse } from "./messages.js";
import type { Outbox } from "./outbox.js";

export class Session {
  private unanswered = 0;
  private unansweredBytes = 0;
  /** Of the results that wait for the rest of their batches. */
  private heldBytes = 0;
  private onAnswer: (() => void) | undefined;

  constructor(
    private readonly dispatcher: JSONRPCServer<JSONRPCID | undefined>,
    private readonly outbox: Outbox,
  ) {}

  get isFull(): boolean {
    return this.unanswered >= MOST_UNANSWERED || this.unansweredBytes >= MOST_UNANSWERED_BYTES || this.outbox.isFull;
  }

  async whenNotFull(): Promise<void> {
    while (this.isFull) await (this.outbox.isFull ? this.outbox.flush() : this.nextAnswer());
  }

  async whenAllAnswered(): Promise<void> {
    while (this.unanswered > 0) await this.nextAnswer();
    await this.outbox.flush();
  }

  /** Null stands for a line that is too long. */
  take(line: Buffer | null): void {
    try {
      const parsed = parseLine(line);
      if (parsed !== undefined) void this.answer(parsed, line?.length ?? 0);
    } catch (error) {
      this.outbox.send(spellResponse(failureOf(null, error)));
    }
  }

  private nextAnswer(): Promise<void> {
    return new Promise((resolve) => {
      this.onAnswer = resolve;
    });
  }

  private async answer(parsed: unknown, bytes: number): Promise<void> {
    const count = Array.isArray(parsed) ? parsed.length : 1;
    this.unanswered += count;
    this.unansweredBytes += bytes;
    if (Array.isArray(parsed)) await this.answerBatch(parsed);
    else {
      const response = await this.respond(parsed);
      if (response) this.outbox.send(spellResponse(response));
    }
    this.unanswered -= count;
    this.unansweredBytes -= bytes;
    this.onAnswer?.();
    this.onAnswer = undefined;
  }

  /** Null for a notification. */
  private respond(message: unknown): PromiseLike<JSONRPCResponse | null> | JSONRPCResponse {
    try {
      const request = readRequest(message);
      return this.dispatcher.receive(request, request.id);
    } catch (error) {
      return failureOf(idOf(message), error);
    }
  }

  /** Not left to json-rpc-2.0, which gives a batch's only response without its list, and holds results of any size. */
  private async answerBatch(messages: readonly unknown[]): Promise<void> {
    let held = 0;
    const hold = async (message: unknown): Promise<string[]> => {
      const response = await this.respond(message);
      if (!response) return [];
      const bytes = response.result?.length ?? 0;
      if (this.heldBytes + bytes > MOST_REPLY_BYTES) {
        const cause = `the results of batches pass the limit of ${describeBytes(MOST_REPLY_BYTES)}`;
        return [spellResponse(failureOf(response.id, new NimberError("LIMIT", `${cause}; send this request alone`)))];
      }
      held += bytes;
      this.heldBytes += bytes;
      return [spellResponse(response)];
    };
    const replies = (await Promise.all(messages.map(hold))).flat();
    this.heldBytes -= held;
    if (replies.length > 0) this.outbox.send(`[${replies.join()}]`);
  }
}
