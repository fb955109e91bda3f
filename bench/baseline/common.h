// What the yardsticks share.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Some of these jobs take little longer than the start of a process, so each prints its own seconds on stderr.
static struct timespec started;
__attribute__((constructor)) static void startClock(void) { clock_gettime(CLOCK_MONOTONIC, &started); }
__attribute__((destructor)) static void printSeconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  fprintf(stderr, "%.9f\n", now.tv_sec - started.tv_sec + 1e-9 * (now.tv_nsec - started.tv_nsec));
}

/** A scan reads this many flags at a time, so an array of them needs as many to spare. */
#define CHUNK 32
typedef uint8_t Chunk __attribute__((vector_size(CHUNK), aligned(1), may_alias));

static inline void refuse(const char *usage) {
  fprintf(stderr, "usage: %s\n", usage);
  _Exit(2);
}

static inline void *zeroes(size_t count, size_t size) {
  void *memory = calloc(count + CHUNK, size);
  if (memory) return memory;
  fputs("out of memory\n", stderr);
  _Exit(2);
}

/** The place of the first byte that is not 0 in a comparison's result, or CHUNK. */
#ifdef __AVX2__
#include <immintrin.h>
static inline size_t firstTrue(Chunk tests) {
  return __builtin_ctzll((uint32_t)_mm256_movemask_epi8((__m256i)tests) | 1ull << CHUNK);
}
#else
static inline size_t firstTrue(Chunk tests) {
  uint64_t words[CHUNK / 8];
  memcpy(words, &tests, CHUNK);
  for (size_t at = 0; at < CHUNK / 8; at++) {
    if (words[at]) return 8 * at + __builtin_ctzll(words[at]) / 8;
  }
  return CHUNK;
}
#endif

static inline Chunk chunkAt(const uint8_t *flags) { return *(const Chunk *)flags; }

/** Of all the heaps of all the cold positions found. */
typedef struct {
  uint64_t count, sum;
} Tally;

/** Counts a position whose heaps total `sum`, and its other orders: `copies` in all. */
static inline void tallyCold(Tally *tally, size_t heaps, size_t copies, uint64_t sum) {
  tally->count += heaps * copies;
  tally->sum += sum * copies;
}

static inline void printTally(Tally tally) { printf("%" PRIu64 " %" PRIu64 "\n", tally.count, tally.sum); }
