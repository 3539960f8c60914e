// Functions without linkage names: static, anonymous, local and C ones.

#include "stack.h"

volatile long sink;

namespace
{
struct Square : Shape
{
  long
  area () const override
  {
    return sink * sink;
  }
};
}

static long
mix (long value)
{
  if (__builtin_expect (value < 0, 0))
    throw value;
  return value * 31 + sink;
}

extern "C" long
plain (long value)
{
  struct Local
  {
    __attribute__ ((noinline)) static long
    twice (long x)
    {
      return mix (x) + mix (x + 1);
    }
  };
  return Local::twice (value) + 1;
}

int
main (int argc, char **)
{
  Shape *volatile shape = argc > 1 ? new Square : new Shape;
  try
    {
      sink = sum_up_to (argc) + second (mix (argc)) + plain (shape->area ());
    }
  catch (int)
    {
      sink = 0;
    }
  delete shape;
  return 0;
}
