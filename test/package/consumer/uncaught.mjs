import { table } from "nimber";

await table("kayle", { to: 5 });
