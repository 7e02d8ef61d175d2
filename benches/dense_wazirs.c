/* A dense transfer matrix for non-attacking wazirs alone, with every trick that we know.
   Usage: dense_wazirs N, for 2 to 32. Prints the placements of any number on N x N, in hexadecimal.

   The frontier is the start of one row and the rest of the row before. Each of the two is ranked by its Zeckendorf
   number, with the top digit at the break, so a step adds whole runs of counts and has no keys. Counts are kept as
   planes of 32-bit digits that carry once a row. Only half the board is swept, and then joined with its image. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 32, DIGITS = 32 };

/* strings[k + 1] is the number of rows of k cells. */
static size_t strings[MOST + 2] = {1, 1};
static int n;

typedef struct {
  uint64_t *planes[DIGITS];
  int digits;
} Counts;

static uint64_t *plane(void) { return calloc(2 * strings[n + 1], sizeof(uint64_t)); }

/* Decides cell x. The counts are a matrix with a line for each string of the cells to come. */
static void step(const uint64_t *restrict before, uint64_t *restrict after, int x) {
  size_t done = strings[x + 1], may_follow = strings[x], rest = strings[n - x], may_precede = strings[n - x - 1];
  for (size_t line = 0; line < rest; line++) {
    const uint64_t *empty_above = before + line * done, *wazir_above = before + (rest + line) * done;
    uint64_t *out = after + line * (done + may_follow);
    if (line < may_precede) {
      for (size_t rank = 0; rank < done; rank++) out[rank] = empty_above[rank] + wazir_above[rank];
    } else {
      for (size_t rank = 0; rank < done; rank++) out[rank] = empty_above[rank];
    }
    for (size_t rank = 0; rank < may_follow; rank++) out[done + rank] = empty_above[rank];
  }
}

/* Rows are swept to and fro, which the mirror makes the same step. */
static void add_row(Counts *counts) {
  static uint64_t *spare;
  if (!spare) spare = plane();
  for (int digit = 0; digit < counts->digits; digit++)
    for (int x = 0; x < n; x++) {
      uint64_t *before = counts->planes[digit];
      step(before, spare, x);
      counts->planes[digit] = spare, spare = before;
    }
  for (int digit = 0; digit < counts->digits; digit++) {
    if (!counts->planes[digit + 1]) counts->planes[digit + 1] = plane();
    uint64_t *low = counts->planes[digit], *high = counts->planes[digit + 1], any = 0;
    for (size_t rank = 0; rank < strings[n + 1]; rank++) {
      any |= low[rank] >> 32, high[rank] += low[rank] >> 32, low[rank] &= UINT32_MAX;
    }
    if (any && digit + 1 == counts->digits) counts->digits++;
  }
}

int main(int argc, char **argv) {
  n = argc > 1 ? atoi(argv[1]) : 0;
  if (n < 2 || n > MOST) return fputs("usage: dense_wazirs N, for 2 to 32\n", stderr), 2;
  for (int k = 2; k <= n + 1; k++) strings[k] = strings[k - 1] + strings[k - 2];
  Counts lower = {{plane()}, 1};
  for (size_t rank = 0; rank < strings[n + 1]; rank++) lower.planes[0][rank] = 1;
  for (int row = 1; row < (n + 1) / 2; row++) add_row(&lower);
  /* The two halves share a row. */
  Counts upper = {{0}, lower.digits};
  for (int digit = 0; digit < lower.digits; digit++)
    upper.planes[digit] = memcpy(plane(), lower.planes[digit], strings[n + 1] * sizeof(uint64_t));
  if (n % 2 == 0) add_row(&lower);

  unsigned __int128 total[2 * DIGITS + 2] = {0};
  for (int a = 0; a < upper.digits; a++)
    for (int b = 0; b < lower.digits; b++)
      for (size_t rank = 0; rank < strings[n + 1]; rank++) total[a + b] += upper.planes[a][rank] * lower.planes[b][rank];
  int top = 0;
  for (int digit = 0; digit <= 2 * DIGITS; digit++) {
    total[digit + 1] += total[digit] >> 32;
    if ((uint32_t)total[digit]) top = digit;
  }
  printf("0x");
  for (int digit = top; digit >= 0; digit--) printf("%08x", (uint32_t)total[digit]);
  puts("");
}
