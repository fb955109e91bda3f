import { expect, test } from "vitest";
import { MOST_BATCH_REQUESTS, MOST_LINE_BYTES } from "../../../src/cli/serve/limits.js";
import { exchange, request } from "./client.js";

const kayles = (id, position = "10^100") => JSON.stringify(request(id, "value", { game: "kayles", position }));
const RESULT = '"result":{"value":"1","outcome":"N","method":"period"}';

test("a byte order mark, CRLF, blank lines and a last line with no end are read", async () => {
  const { status, stderr, lines } = await exchange(`\uFEFF${kayles(1)}\r\n\r\n \n\n${kayles("two")}`);
  expect([status, stderr]).toEqual([0, ""]);
  expect(lines.sort()).toEqual([`{"jsonrpc":"2.0","id":"two",${RESULT}}`, `{"jsonrpc":"2.0","id":1,${RESULT}}`]);
});

test("each bad line gets one error that names the cause, and the server goes on", async () => {
  const cases = [
    ["hello", -32700, /not JSON/],
    ['{"jsonrpc":"2.0","id":1', -32700, /not JSON/],
    [Buffer.from([0x22, 0xff, 0x22]), -32700, /utf-8/],
    [`${"[".repeat(1e5)}1e30${"]".repeat(1e5)}`, -32700, /nested too deeply/],
    [kayles(1) + " ".repeat(MOST_LINE_BYTES), -32600, /at most 4 MB/],
    ["[]", -32600, /batch is empty/],
    [`[${new Array(MOST_BATCH_REQUESTS + 1).fill(1)}]`, -32600, /at most 10000 requests/],
    ["null", -32600, /must be an object/],
    ["123456789012345678901234567890", -32600, /must be an object/],
    ['{"method":"games"}', -32600, /"jsonrpc":"2.0"/],
    ['{"jsonrpc":"2.0","method":1}', -32600, /"method"/],
    ['{"jsonrpc":"2.0","method":"games","id":{}}', -32600, /"id"/],
    ['{"jsonrpc":"2.0","method":"games","params":5}', -32600, /"params"/],
    ['{"jsonrpc":"2.0","method":"games","name":"nim"}', -32600, /no member "name"/],
    ['{"jsonrpc":"2.0","method":"toString","id":null}', -32601, /no method "toString"; the methods are value/],
  ];
  const input = [...cases.map(([line]) => line), kayles("last")].flatMap((line) => [line, "\n"]);
  const { status, stderr, replies } = await exchange(Buffer.concat(input.map((part) => Buffer.from(part))));
  expect([status, stderr]).toEqual([0, ""]);
  expect(replies.pop()).toMatchObject({ id: "last", result: { value: "1" } });
  for (const [, code, cause] of cases) {
    const at = replies.findIndex(({ id, error }) => id === null && error.code === code && cause.test(error.message));
    expect(at, String(cause)).not.toBe(-1);
    replies.splice(at, 1);
  }
  expect(replies).toEqual([]);
});

test("a batch gets a list, also of one response, and notifications get nothing", async () => {
  const silent = [request(undefined, "period", { game: "officers" }), request(undefined, "nothing")].map((message) =>
    JSON.stringify(message),
  );
  const input = [`[${kayles(1)},${silent}]`, `[${silent}]`, ...silent, `[${kayles(2)},null,${kayles(3, -1)}]`];
  const { replies } = await exchange(input.join("\n"));
  const summary = replies.map((batch) => batch.map(({ id, result, error }) => [id, result?.value ?? error.code]));
  expect(summary.sort((a, b) => a.length - b.length)).toEqual([
    [[1, "1"]],
    [
      [2, "1"],
      [null, -32600],
      [3, -32602],
    ],
  ]);
});

test("a number past 2^53 is never rounded, as an id or as a heap", async () => {
  const nim = (id, heap) =>
    `{"jsonrpc":"2.0","id":${id},"method":"value","params":{"game":"nim","position":[${heap}]}}`;
  const heaps = ["9007199254740993", "1e30", "1.2676506002282294e+30", "1.00000000000000000001"];
  const { lines } = await exchange(heaps.map((heap, at) => nim(2n ** 64n + BigInt(at), heap)).join("\n"));
  expect(lines.sort()).toEqual([
    expect.stringContaining('"id":18446744073709551616,"result":{"value":"9007199254740993"'),
    expect.stringContaining(`"id":18446744073709551617,"result":{"value":"${10n ** 30n}"`),
    expect.stringMatching(/"id":18446744073709551618,"error".*may have been rounded/),
    expect.stringMatching(/"id":18446744073709551619,"error".*may have been rounded/),
  ]);
});
