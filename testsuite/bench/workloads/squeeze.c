/* A workload in C: compress generated text with LZ77, and price the result
   with Huffman codes.  */

#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum
{
  ROUNDS = 40,
  TEXT_SIZE = 1 << 21,
  WINDOW = 1 << 15,
  HASH_BITS = 13,
  MIN_MATCH = 4,
  MAX_MATCH = 255,
  MAX_TRIES = 24,
  LITERALS = 256,
  SYMBOLS = LITERALS + MAX_MATCH + 1
};

struct squeezer
{
  unsigned char text[TEXT_SIZE + MAX_MATCH];
  int newest[1 << HASH_BITS]; /* The last position with each hash.  */
  int older[WINDOW];          /* The one before a position.  */
  long uses[SYMBOLS];
};

static uint32_t
next_random (uint32_t *state)
{
  *state ^= *state << 13;
  *state ^= *state >> 17;
  *state ^= *state << 5;
  return *state;
}

/* Words from a vocabulary in which a few are common.  */
static void
write_text (unsigned char *text, uint32_t seed)
{
  for (int at = 0; at < TEXT_SIZE;)
    {
      uint32_t vocabulary = 1 + next_random (&seed) % 3000;
      uint32_t word = 1 + next_random (&seed) % vocabulary;
      for (uint32_t letters = 2 + word % 7; letters > 0; letters--)
        text[at++] = (unsigned char)('a' + next_random (&word) % 26);
      text[at++] = ' ';
    }
}

static void
remember (struct squeezer *squeezer, int at)
{
  uint32_t start;
  memcpy (&start, squeezer->text + at, sizeof start);
  uint32_t hash = start * 2654435761U >> (32 - HASH_BITS);
  squeezer->older[at % WINDOW] = squeezer->newest[hash];
  squeezer->newest[hash] = at;
}

static int
common_length (const unsigned char *a, const unsigned char *b)
{
  int length = 0;
  while (length < MAX_MATCH && a[length] == b[length])
    length++;
  return length;
}

static __attribute__ ((noinline)) int
longest_match (const struct squeezer *squeezer, int at, int tries)
{
  int best = 0;
  for (int from = squeezer->older[at % WINDOW];
       from > 0 && at - from < WINDOW && tries-- > 0;
       from = squeezer->older[from % WINDOW])
    {
      int length = common_length (squeezer->text + from, squeezer->text + at);
      if (length > best)
        best = length;
    }
  return best;
}

static __attribute__ ((noinline)) void
count_symbols (struct squeezer *squeezer)
{
  memset (squeezer->newest, 0, sizeof squeezer->newest);
  memset (squeezer->uses, 0, sizeof squeezer->uses);
  for (int at = 0; at < TEXT_SIZE; at++)
    {
      remember (squeezer, at);
      int length = longest_match (squeezer, at, MAX_TRIES);
      if (length < MIN_MATCH)
        squeezer->uses[squeezer->text[at]]++;
      else
        for (squeezer->uses[LITERALS + length]++; length > 1; length--)
          remember (squeezer, ++at);
    }
}

/* Remove and return the smallest weight, or 0 if none is left.  */
static long
take_lightest (long *weights, int *place)
{
  *place = 0;
  for (int i = 1; i < SYMBOLS; i++)
    if (weights[i] && (!weights[*place] || weights[i] < weights[*place]))
      *place = i;
  long weight = weights[*place];
  weights[*place] = 0;
  return weight;
}

static long
huffman_bits (long *weights)
{
  for (long bits = 0;;)
    {
      int place;
      long first = take_lightest (weights, &place);
      long second = take_lightest (weights, &place);
      if (!second)
        return bits;
      weights[place] = first + second;
      bits += first + second;
    }
}

int
main (void)
{
  static struct squeezer squeezer;
  long bits = 0;
  for (uint32_t round = 1; round <= ROUNDS; round++)
    {
      write_text (squeezer.text, round);
      count_symbols (&squeezer);
      bits += huffman_bits (squeezer.uses);
    }
  printf ("%ld bits\n", bits);
  return 0;
}
