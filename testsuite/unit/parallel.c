/* The assembly line delivers every part once, in order, on one thread.  */

#include "lib/parallel.h"
#include "testsuite/unit/tap.h"

#include <pthread.h>
#include <sched.h>

#define PARTS 3000
#define MOST_SLOTS 9

struct ledger
{
  size_t slots[MOST_SLOTS];
  pthread_t caller;
  size_t delivered, out_of_turn, elsewhere;
};

static void
make (void *context, size_t slot, size_t part)
{
  struct ledger *ledger = context;
  ledger->slots[slot] = part;
  /* Let later parts overtake this one.  */
  if (part % 7 == 0)
    sched_yield ();
}

static void
deliver (void *context, size_t slot)
{
  struct ledger *ledger = context;
  ledger->out_of_turn += ledger->slots[slot] != ledger->delivered++;
  ledger->elsewhere += !pthread_equal (pthread_self (), ledger->caller);
}

static void
check_line (unsigned jobs, size_t parts, size_t slots)
{
  struct ledger ledger = { .caller = pthread_self () };
  parallel_in_order (
      jobs, (struct assembly_line){ make, deliver, &ledger, parts, slots });
  CHECK (ledger.delivered == parts && ledger.out_of_turn == 0);
  CHECK (ledger.elsewhere == 0);
}

static void
parts_arrive_in_order_with_any_number_of_slots (void)
{
  for (unsigned jobs = 1; jobs <= 5; jobs += 2)
    for (size_t slots = 1; slots <= MOST_SLOTS; slots += 4)
      {
        check_line (jobs, 0, slots);
        check_line (jobs, PARTS, slots);
      }
}

int
main (void)
{
  RUN (parts_arrive_in_order_with_any_number_of_slots);
  return tap_finish ();
}
