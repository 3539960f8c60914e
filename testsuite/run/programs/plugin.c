/* A library with one costly function.  -DWORK gives that its name.  */

#include "spend.h"

#ifndef WORK
#define WORK library_work
#endif

APART static void
WORK (double milliseconds)
{
  spend (milliseconds);
}

void enter_library (double milliseconds);

void
enter_library (double milliseconds)
{
  WORK (milliseconds);
  sink++;
}
