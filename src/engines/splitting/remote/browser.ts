import type { SplittingShape } from "../../../games/shapes/splitting.js";
import type { Stream, StreamRequest } from "../../stream.js";

/** A page can reach no Redis server, so its bundle has none of this folder and computes alone. */
export const openOnCluster = (
  _: unknown,
  shape: SplittingShape,
  request: StreamRequest,
  open: (shape: SplittingShape, request: StreamRequest) => Promise<Stream>,
): Promise<Stream> => open(shape, request);
