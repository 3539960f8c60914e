// The unit whose copies of stack.h the linker discards.

#include "stack.h"

static long seed = sink + 1;

long
unused (long count)
{
  return sum_up_to (count) * sum_up_to (seed);
}

long
second (long count)
{
  Shape shape;
  Stack<double> stack;
  for (long i = 0; i < count; i++)
    stack.push (static_cast<double> (i + seed));
  double product = stack.fold ([] (double a, double b) { return a * b + 1; });
  return sum_up_to (count) + shape.area () + static_cast<long> (product);
}
