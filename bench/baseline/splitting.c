// The yardstick for splitting games: the faster of a plain unrolled loop, and scalar sparse space with the best mask
// and the heap's parity. It times both now and then, and goes on with the winner.
//
//   splitting CODE|grundy TO          prints the sum of (n+1)*G(n) mod 2^64 over heaps 0..TO
//   splitting CODE|grundy TO period   prints "period preperiod" once Guy and Smith's theorem proves them, or exits with 1
//
// A total is what a move leaves to be split. Each has one set of marks, which all the heaps that reach it share. The
// plain loop marks every split of a total.
//
// A heap is common when its value has an odd number of bits in the mask, and rare otherwise. Two common parts XOR to a
// rare value, so only splits with a rare part can exclude a common one. The least common value that they miss is the
// answer, provided that some split shows each rare value below it.
#include "common.h"

#define MOST_DIGITS 257
#define MOST_VALUES 65536

static int digits[MOST_DIGITS], places, unequal;
static int singles[MOST_DIGITS], singleCount, splits[MOST_DIGITS], splitCount;
// The parity that all splitting places share, or -1.
static int placeParity;

static uint16_t *values, *rareValues;
static uint32_t *rareHeaps;
static size_t rareCount, rareAtLastChoice;
// A power of two above every value.
static unsigned span = 1;
// A heap's key is its value and, as the lowest bit, the parity of its size plus a splitting place.
static int64_t keyCounts[2 * MOST_VALUES], scores[2 * MOST_VALUES];
static uint8_t commonKey[2 * MOST_VALUES];
// G(n) is also at mirror[-n], so that one word holds four parts and another their four partners.
static uint16_t *mirror;

typedef struct {
  size_t total;
  // The splits whose smaller part is below this are marked.
  size_t nextPart;
  // The mask under which the splits with a rare part were marked.
  unsigned rareMask;
  uint8_t seen[MOST_VALUES + 2 * CHUNK];
} Marks;

// A ring, with a place for each total that a heap can reach.
static Marks *totals;
static size_t ringMask;
static unsigned mask;

static void fail(const char *message) {
  fprintf(stderr, "splitting: %s\n", message);
  exit(2);
}

static void readCode(const char *code) {
  unequal = strcmp(code, "grundy") == 0;
  if (unequal) code = "4.";
  if ((code[0] != '0' && code[0] != '4') || code[1] != '.') fail("a code reads like 0.77 or 4.3");
  digits[places++] = code[0] - '0';
  for (code += 2; *code; code++) {
    if (*code < '0' || *code > '7' || places == MOST_DIGITS) fail("a code has up to 256 digits from 0 to 7");
    digits[places++] = *code - '0';
  }
  while (places > 1 && digits[places - 1] == 0) places--;
  for (int take = 0; take < places; take++) {
    if (digits[take] & 2) singles[singleCount++] = take;
    if (digits[take] & 4) splits[splitCount++] = take;
  }
  placeParity = splits[0] & 1;
  for (int i = 1; i < splitCount; i++) {
    if ((splits[i] ^ splits[0]) & 1) placeParity = -1;
  }
}

static unsigned keyOf(size_t heap, unsigned value) {
  return 2 * value + (placeParity < 0 ? 0 : (heap + placeParity) & 1);
}

static void noteIfRare(size_t heap) {
  if (commonKey[keyOf(heap, values[heap])]) return;
  rareHeaps[rareCount] = heap;
  rareValues[rareCount++] = values[heap];
}

// A Walsh-Hadamard transform of the counts scores every mask at once.
static void chooseMask(size_t last) {
  unsigned keys = 2 * span, best = 0;
  memcpy(scores, keyCounts, keys * sizeof *scores);
  for (unsigned bit = 1; bit < keys; bit *= 2) {
    for (unsigned key = 0; key < keys; key++) {
      if (key & bit) continue;
      int64_t even = scores[key], odd = scores[key | bit];
      scores[key] = even + odd;
      scores[key | bit] = even - odd;
    }
  }
  for (unsigned other = 1; other < keys; other++) {
    if (scores[other] < scores[best]) best = other;
  }
  for (unsigned key = 0; key < keys; key++) commonKey[key] = __builtin_parity(key & best);
  if (best != mask) {
    mask = best;
    rareCount = 0;
    for (size_t heap = 1; heap <= last; heap++) noteIfRare(heap);
  }
  rareAtLastChoice = rareCount;
}

static void markRareSplits(Marks *marks) {
  size_t count = rareCount, rest = marks->total;
  while (count > 0 && rareHeaps[count - 1] >= rest) count--;
  uint8_t *seen = marks->seen;
  const uint16_t *end = values + rest;
  const uint16_t *parts = rareValues;
  const uint32_t *sizes = rareHeaps;
  marks->rareMask = mask;
  if (unequal && count > 0 && 2 * (size_t)sizes[count - 1] >= rest) {
    for (size_t i = 0; i < count; i++) {
      if (2 * (size_t)sizes[i] != rest) seen[parts[i] ^ *(end - sizes[i])] = 1;
    }
    return;
  }
#pragma GCC unroll 8
  for (size_t i = 0; i < count; i++) seen[parts[i] ^ *(end - sizes[i])] = 1;
}

// Marks the splits whose smaller part is below `end`, and says whether that is all of them.
static inline int markSplits(Marks *marks, size_t end) {
  size_t part = marks->nextPart, last = (marks->total - unequal) / 2;
  if (end > last + 1) end = last + 1;
  uint8_t *seen = marks->seen;
  const uint16_t *small = values, *large = mirror - marks->total;
#pragma GCC unroll 4
  for (; part + 4 <= end; part += 4) {
    uint64_t four, partners;
    memcpy(&four, small + part, 8);
    memcpy(&partners, large + part, 8);
    four ^= partners;
    uint32_t lower = four, upper = four >> 32;
    seen[lower & 0xffff] = seen[lower >> 16] = seen[upper & 0xffff] = seen[upper >> 16] = 1;
  }
  for (; part < end; part++) seen[small[part] ^ large[part]] = 1;
  marks->nextPart = part;
  return part > last;
}

static inline unsigned leastUnseen(Marks *const *reached, int count, const uint8_t *others, unsigned least) {
  for (unsigned from = least;; from += CHUNK) {
    Chunk seen = chunkAt(others + from);
    for (int i = 0; i < count; i++) seen |= chunkAt(reached[i]->seen + from);
    size_t at = firstTrue((Chunk)(seen == 0));
    if (at < CHUNK) return from + at;
  }
}

static unsigned valueOf(size_t heap, int isPlain) {
  static uint8_t unsplit[MOST_VALUES + 2 * CHUNK];
  Marks *reached[MOST_DIGITS];
  int count = 0;
  for (; count < splitCount && (size_t)splits[count] < heap; count++) {
    size_t total = heap - splits[count];
    Marks *marks = reached[count] = totals + (total & ringMask);
    if (marks->total != total) {
      memset(marks->seen, 0, span);
      marks->total = total, marks->nextPart = 1, marks->rareMask = -1;
    }
    if (isPlain) markSplits(marks, total);
    else if (marks->rareMask != mask) markRareSplits(marks);
  }
  unsplit[0] = heap < (size_t)places && (digits[heap] & 1);
  for (int i = 0; i < singleCount && (size_t)singles[i] < heap; i++) unsplit[values[heap - singles[i]]] = 1;

  const uint8_t *common = commonKey + keyOf(heap, 0);
  unsigned least = leastUnseen(reached, count, unsplit, 0);
  // The totals take turns, a stretch at a time: a value that one never gives is often easy for another.
  for (size_t end = 1, stretch = 16, done = isPlain; !done && least < span && !common[2 * least];) {
    end += stretch;
    done = 1;
    for (int i = 0; i < count; i++) done &= markSplits(reached[i], end);
    least = leastUnseen(reached, count, unsplit, least);
    if (end > 4 * stretch && stretch < 512) stretch *= 2;
  }
  for (int i = 0; i < singleCount && (size_t)singles[i] < heap; i++) unsplit[values[heap - singles[i]]] = 0;
  return least;
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + 1e-9 * time.tv_nsec;
}

// Each time that the table has grown by an eighth, sparse space gets a trial, and then the plain loop gets one that
// ends as soon as it has lost.
static int prefersPlain(size_t heap) {
  static size_t raceStart = 256, length;
  static double began, sparseSeconds;
  static int isPlain;
  if (heap < raceStart) return isPlain;
  if (heap == raceStart) length = 32 + heap / 1024, began = now();
  if (heap < raceStart + length) return 0;
  if (heap == raceStart + length) sparseSeconds = now() - began, began = now();
  // No processor marks 10 splits in a nanosecond.
  isPlain = now() - began < sparseSeconds && 1e-10 * length * heap / 2 < sparseSeconds;
  if (!isPlain || heap == raceStart + 2 * length) raceStart = heap + heap / 8;
  return isPlain;
}

static void extend(size_t heap) {
  unsigned value = valueOf(heap, prefersPlain(heap));
  if (value >= MOST_VALUES) fail("a value passed 16 bits");
  values[heap] = *(mirror - heap) = value;
  keyCounts[keyOf(heap, value)]++;
  int grew = value >= span;
  if (grew) {
    span *= 2;
    keyCounts[keyOf(heap, value)]--;
    chooseMask(heap - 1);
    keyCounts[keyOf(heap, value)]++;
  }
  if (splitCount == 0) return;
  noteIfRare(heap);
  if (grew || rareCount > rareAtLastChoice + rareAtLastChoice / 32) chooseMask(heap);
}

// The least period that heaps 0..last prove, found by matching the table's end against itself (the Z algorithm).
static int reportPeriod(size_t last) {
  size_t most = last / 2, left = 0, right = 0;
  uint32_t *matched = malloc((most + 1) * sizeof *matched);
  if (!matched) fail("out of memory");
  for (size_t period = 1; period <= most; period++) {
    size_t length = 0;
    if (period < right) length = matched[period - left] < right - period ? matched[period - left] : right - period;
    while (period + length <= last && values[last - length] == values[last - period - length]) length++;
    matched[period] = length;
    if (period + length > right) left = period, right = period + length;
    size_t start = last + 1 - period - length;
    if (2 * (start > 0 ? start : 1) + (2 + unequal) * period + places - 1 <= last + 1) {
      printf("%zu %zu\n", period, start);
      return 1;
    }
  }
  free(matched);
  return 0;
}

int main(int count, char **arguments) {
  int wantsPeriod = count == 4 && strcmp(arguments[3], "period") == 0;
  if (count != 3 && !wantsPeriod) fail("usage: splitting CODE|grundy TO [period]");
  readCode(arguments[1]);
  char *rest;
  size_t to = strtoull(arguments[2], &rest, 10);
  if (*rest || rest == arguments[2] || to >= UINT32_MAX) fail("TO is a decimal number below 2^32");
  values = zeroes(to + 1, sizeof *values);
  mirror = (uint16_t *)zeroes(to + 1, sizeof *mirror) + to;
  rareValues = zeroes(to + 1, sizeof *rareValues);
  rareHeaps = zeroes(to + 1, sizeof *rareHeaps);
  while (splitCount > 0 && ringMask < (size_t)(splits[splitCount - 1] - splits[0])) ringMask = 2 * ringMask + 1;
  totals = zeroes(ringMask + 1, sizeof *totals);

  uint64_t checksum = 0;
  for (size_t heap = 1, nextSearch = 16; heap <= to; heap++) {
    extend(heap);
    checksum += (uint64_t)(heap + 1) * values[heap];
    if (wantsPeriod && (heap == nextSearch || heap == to)) {
      if (reportPeriod(heap)) return 0;
      nextSearch += nextSearch / 16;
    }
  }
  if (wantsPeriod) return 1;
  printf("%llu\n", (unsigned long long)checksum);
  return 0;
}
