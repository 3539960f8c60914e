/* Spend known shares of the CPU time: through two callers of one helper, in
   the vdso, and in a child.  */

#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define KEPT __attribute__ ((noinline, noclone))

static volatile unsigned long sink;

static inline unsigned long
mix (unsigned long x)
{
  return (x ^ x >> 29) * 0xbf58476d1ce4e5b9;
}

KEPT static void
helper (clock_t ticks)
{
  for (clock_t end = clock () + ticks; clock () < end;)
    for (unsigned long i = 0, x = sink; i < 200000; i++)
      sink = x = mix (x + i);
}

KEPT static void
cheap (void)
{
  helper (CLOCKS_PER_SEC / 20);
  sink++;
}

KEPT static void
costly (void)
{
  helper (CLOCKS_PER_SEC / 4);
  sink++;
}

KEPT static void
watch (void)
{
  struct timespec now;
  for (clock_t end = clock () + CLOCKS_PER_SEC / 10; clock () < end;)
    for (int i = 0; i < 5000; i++)
      timespec_get (&now, TIME_UTC);
}

int
main (void)
{
  cheap ();
  watch ();
  if (fork () == 0)
    costly ();
  else
    wait (NULL);
  return 0;
}
