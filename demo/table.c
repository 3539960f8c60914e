/* A program to profile: it formats a table of squares, and checks it.

   Its own code is quick.  The time goes to the C library, which a profile made
   with -pg cannot see.  One with stacks leads back to the line that asks for
   it: strcat looks for the end of the table again for every row.  */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum
{
  ROWS = 60000,
  ROW_BYTES = 32,
  CHECKS = 40
};

static void
fill_table (char *table)
{
  for (long n = 0; n < ROWS; n++)
    {
      char row[ROW_BYTES];
      snprintf (row, sizeof row, "%ld %ld\n", n, n * n);
      strcat (table, row);
    }
}

static long
count_squares (char *text)
{
  long count = 0;
  for (long row = 0; row < ROWS; row++)
    {
      long n = strtol (text, &text, 10);
      count += strtol (text, &text, 10) == n * n;
    }
  return count;
}

int
main (void)
{
  static char table[ROWS * ROW_BYTES];
  long right = 0;
  fill_table (table);
  for (int check = 0; check < CHECKS; check++)
    right += count_squares (table);
  printf ("%ld of %d rows are right\n", right / CHECKS, ROWS);
  return 0;
}
