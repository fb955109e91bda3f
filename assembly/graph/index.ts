// The inner loops of the search of any game: a hash table of positions, and scans of their options.
export { CELL_BYTES, COLD, CONTINUED, FLAGS, HOT, IN_SUM, ON_PATH, UNKNOWN } from "./layout";
export { FOUND_COLD, firstUndecided, firstWithoutValue, hasColdOption, mex } from "./options";
export { BUCKET_BYTES, intern, PositionTable, rehash } from "./positions";
