/* A counter for queens alone, with every trick that we know. Usage: tuned_queens N, for 6 to 30. Needs AVX2.

   The queens on the four edges are placed first, once for each orbit of the eight symmetries. The other rows are
   then filled by the three masks, eight nodes to a vector, and a depth at a time, so that nothing is branched on. */
#include <immintrin.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { BATCH = 256, ROOM = BATCH + 16, MOST = 32 };

/* Nodes that have cells left to try in their row. */
typedef struct {
  uint32_t columns[ROOM], left[ROOM], right[ROOM], cells[ROOM];
  int len;
} Batch;

static int n, depths, gap[MOST];
static uint32_t allowed[MOST];
static Batch batches[MOST];
static __m256i packing[256];
static uint64_t found;

static inline __m256i load(const uint32_t *from) { return _mm256_loadu_si256((const __m256i *)from); }
static inline void store(uint32_t *to, __m256i lanes) { _mm256_storeu_si256((__m256i *)to, lanes); }

static inline unsigned nonzero(__m256i lanes) {
  return ~_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(lanes, _mm256_setzero_si256()))) & 255;
}

/* Writes the nodes that have cells at this place, and returns how many. */
static inline int put(Batch *batch, int at, __m256i columns, __m256i left, __m256i right, __m256i cells) {
  unsigned kept = nonzero(cells);
  store(batch->columns + at, _mm256_permutevar8x32_epi32(columns, packing[kept]));
  store(batch->left + at, _mm256_permutevar8x32_epi32(left, packing[kept]));
  store(batch->right + at, _mm256_permutevar8x32_epi32(right, packing[kept]));
  store(batch->cells + at, _mm256_permutevar8x32_epi32(cells, packing[kept]));
  return __builtin_popcount(kept);
}

/* Gives each node of a batch one more child, until at most `rest` nodes are left. */
static void expand(int depth, int rest) {
  Batch *own = &batches[depth], *next = own + 1;
  const __m256i open = _mm256_set1_epi32(allowed[depth + 1]), zero = _mm256_setzero_si256();
  const __m256i shift = _mm256_set1_epi32(gap[depth]);
  while (own->len > rest) {
    int len = own->len, kept = 0, born = next->len;
    store(own->cells + len, zero);
    for (int at = 0; at < len; at += 8) {
      __m256i columns = load(own->columns + at), left = load(own->left + at), right = load(own->right + at);
      __m256i cells = load(own->cells + at), queen = cells & _mm256_sub_epi32(zero, cells);
      kept += put(own, kept, columns, left, right, cells ^ queen);
      columns |= queen;
      left = _mm256_sllv_epi32(left | queen, shift);
      right = _mm256_srlv_epi32(right | queen, shift);
      cells = _mm256_andnot_si256(_mm256_cmpeq_epi32(queen, zero) | columns | left | right, open);
      if (depth + 2 == depths) {
        found += __builtin_popcount(nonzero(cells));
      } else if ((born += put(next, born, columns, left, right, cells)) >= BATCH) {
        next->len = born;
        expand(depth + 1, BATCH / 4);
        born = next->len;
      }
    }
    own->len = kept, next->len = born;
  }
}

/* The ways to fill the board, given the columns of the first and last rows and the rows of those columns. */
static uint64_t complete(const int edges[4]) {
  const int queens[4][2] = {{0, edges[0]}, {n - 1, edges[1]}, {edges[2], 0}, {edges[3], n - 1}};
  for (int a = 0; a < 4; a++)
    for (int b = 0; b < a; b++) {
      int down = abs(queens[a][0] - queens[b][0]), across = abs(queens[a][1] - queens[b][1]);
      if ((down || across) && (!down || !across || down == across)) return 0;
    }
  depths = 0;
  for (int row = 1, before = 0; row < n - 1; row++) {
    if (row == edges[2] || row == edges[3]) continue;
    uint64_t attacked = 0;
    for (int q = 0; q < 4; q++) {
      uint64_t bit = 1ull << queens[q][1];
      attacked |= bit | bit << abs(row - queens[q][0]) | bit >> abs(row - queens[q][0]);
    }
    if (depths) gap[depths - 1] = row - before;
    allowed[depths++] = ~attacked & ((1u << n) - 1);
    before = row;
  }
  batches[0].columns[0] = batches[0].left[0] = batches[0].right[0] = 0;
  batches[0].cells[0] = allowed[0];
  batches[0].len = 1;
  found = 0;
  for (int depth = 0; depth < depths - 1; depth++) expand(depth, 0);
  return found;
}

/* The size of the orbit of these edge queens, or 0 unless they are its least member. */
static int weight(const int edges[4]) {
  int top = edges[0], bottom = edges[1], first = edges[2], last = edges[3], own = 0, same = 0;
  for (int image = 0; image < 8; image++) {
    int code = ((first * n + last) * n + top) * n + bottom, old_top = top, old_bottom = bottom, old_first = first;
    if (image == 0) own = code;
    if (code < own) return 0;
    same += code == own;
    if (image % 2) {
      top = first, bottom = last, first = old_top, last = old_bottom;
    } else {
      top = n - 1 - top, bottom = n - 1 - bottom, first = last, last = old_first;
    }
  }
  return 8 / same;
}

int main(int argc, char **argv) {
  n = argc > 1 ? atoi(argv[1]) : 0;
  if (n < 6 || n > 30) return fputs("usage: tuned_queens N, for 6 to 30\n", stderr), 2;
  for (int kept = 0; kept < 256; kept++) {
    uint32_t lanes[8] = {0};
    for (int lane = 0, len = 0; lane < 8; lane++)
      if (kept >> lane & 1) lanes[len++] = lane;
    packing[kept] = load(lanes);
  }
  uint64_t total = 0;
  for (int code = 0; code < n * n * n * n; code++) {
    const int edges[4] = {code % n, code / n % n, code / n / n % n, code / n / n / n};
    int orbit = weight(edges);
    if (orbit) total += orbit * complete(edges);
  }
  printf("%llu\n", (unsigned long long)total);
}
