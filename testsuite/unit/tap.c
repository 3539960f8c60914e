/* Run test functions, and print a line of TAP for each.  */

#include "testsuite/unit/tap.h"

#include "lib/id_map.h"

#include <stdio.h>

#define MOST_FAILURES_SHOWN 10

static unsigned reported, failures;

static bool
count_failure (void)
{
  return ++failures <= MOST_FAILURES_SHOWN;
}

bool
tap_check (bool holds, const char *what, const char *file, int line)
{
  if (!holds && count_failure ())
    printf ("# %s:%d: not true: %s\n", file, line, what);
  return holds;
}

bool
tap_check_number (uint64_t actual, uint64_t expected, const char *what,
                  const char *file, int line)
{
  if (actual != expected && count_failure ())
    printf ("# %s:%d: %s is 0x%" PRIx64 ", not 0x%" PRIx64 "\n", file, line,
            what, actual, expected);
  return actual == expected;
}

bool
tap_check_text (const char *actual, const char *expected, const char *what,
                const char *file, int line)
{
  bool holds = actual && expected ? strcmp (actual, expected) == 0
                                  : actual == expected;
  if (!holds && count_failure ())
    printf ("# %s:%d: %s is \"%s\", not \"%s\"\n", file, line, what,
            actual ? actual : "(null)", expected ? expected : "(null)");
  return holds;
}

void
tap_report (const char *name)
{
  printf ("%s %u - %s\n", failures ? "not ok" : "ok", ++reported, name);
  fflush (stdout);
  failures = 0;
}

int
tap_finish (void)
{
  printf ("1..%u\n", reported);
  return reported > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

uint64_t
random_bits (void)
{
  static uint64_t drawn;
  return hash_mix (hash_mix (hash_mix (0, ++drawn), 1), 2);
}
