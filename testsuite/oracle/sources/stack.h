// Templates and inline functions, of which each unit gets a copy.

extern volatile long sink;

long second (long count);

struct Shape
{
  virtual ~Shape () { sink--; }

  virtual long
  area () const
  {
    return sink * 2;
  }
};

template <typename T> class Stack
{
  T items[16];
  int count = 0;

public:
  ~Stack () { sink += count; }

  void
  push (T item)
  {
    if (count == 16)
      throw count;
    items[count++] = item;
  }

  template <typename F>
  __attribute__ ((noinline)) T
  fold (F step) const
  {
    T total = 0;
    for (int i = 0; i < count; i++)
      total = step (total, items[i]);
    return total;
  }
};

__attribute__ ((noinline)) inline long
sum_up_to (long count)
{
  Stack<long> stack;
  for (long i = 0; i < count; i++)
    stack.push (i * sink);
  return stack.fold ([] (long a, long b) { return a + b; });
}
