/* A program to profile: it counts the primes below a limit in two ways.

   A profile by function says that is_prime is slow.  A profile by line says
   why: nearly all of the time goes to the one line that divides.  */

#include <stdbool.h>
#include <stdio.h>

enum
{
  LIMIT = 5000000
};

static bool
is_prime (unsigned n)
{
  for (unsigned divisor = 2; divisor * divisor <= n; divisor++)
    if (n % divisor == 0)
      return false;
  return true;
}

static unsigned
count_by_division (void)
{
  unsigned count = 0;
  for (unsigned n = 2; n < LIMIT; n++)
    count += is_prime (n);
  return count;
}

static void
cross_out_multiples (bool *composite, unsigned prime)
{
  for (unsigned n = 2 * prime; n < LIMIT; n += prime)
    composite[n] = true;
}

static unsigned
count_by_sieve (void)
{
  static bool composite[LIMIT];
  unsigned count = 0;
  for (unsigned n = 2; n < LIMIT; n++)
    if (!composite[n])
      {
        cross_out_multiples (composite, n);
        count++;
      }
  return count;
}

int
main (void)
{
  printf ("%u primes by trial division\n", count_by_division ());
  printf ("%u primes by the sieve\n", count_by_sieve ());
  return 0;
}
