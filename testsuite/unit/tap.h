/* Run test functions, and print a line of TAP for each.  */

#ifndef TESTSUITE_UNIT_TAP_H
#define TESTSUITE_UNIT_TAP_H

#include "lib/base.h"

/* A check that fails marks the running test, and returns false.  */
#define CHECK(condition) tap_check (condition, #condition, __FILE__, __LINE__)
#define CHECK_NUMBER(actual, expected)                                        \
  tap_check_number (actual, expected, #actual, __FILE__, __LINE__)
/* Either text may be NULL.  */
#define CHECK_TEXT(actual, expected)                                          \
  tap_check_text (actual, expected, #actual, __FILE__, __LINE__)

#define RUN(test) (test (), tap_report (#test))

bool tap_check (bool holds, const char *what, const char *file, int line);
bool tap_check_number (uint64_t actual, uint64_t expected, const char *what,
                       const char *file, int line);
bool tap_check_text (const char *actual, const char *expected,
                     const char *what, const char *file, int line);

/* Print the verdict on the checks since the last one.  */
void tap_report (const char *name);

/* Print the plan, and return the exit status.  */
int tap_finish (void);

/* The next of a sequence of numbers that is the same in every run.  */
uint64_t random_bits (void);

static inline uint64_t
random_below (uint64_t limit)
{
  return random_bits () % limit;
}

#endif
