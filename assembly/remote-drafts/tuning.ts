// The tuning constants of these kernels. None can change a value.

/** The score of one reward, against 4096 to be listed. A smaller one sends more bytes, and a larger lists more by chance. */
export const REWARD: u32 = 1024;
