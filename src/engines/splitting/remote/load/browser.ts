/** A page can reach no Redis server, so its bundle has none of the folder above. */
export const loadRemoteDrafts: undefined = undefined;
