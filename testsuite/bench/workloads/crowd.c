/* 64 threads that sort, each as many times as the argument says.  */

#include <pthread.h>
#include <stdlib.h>

enum
{
  THREADS = 64,
  NUMBERS = 2000
};

static int
compare (const void *a, const void *b)
{
  unsigned x = *(const unsigned *)a, y = *(const unsigned *)b;
  return (x > y) - (x < y);
}

static void *
sort_often (void *rounds)
{
  unsigned numbers[NUMBERS], state = 1;
  for (long round = 0; round < *(const long *)rounds; round++)
    {
      for (int i = 0; i < NUMBERS; i++)
        {
          state = state * 1664525 + 1013904223;
          numbers[i] = state;
        }
      qsort (numbers, NUMBERS, sizeof *numbers, compare);
    }
  return NULL;
}

int
main (int count, char **arguments)
{
  pthread_t threads[THREADS];
  long rounds = count > 1 ? strtol (arguments[1], NULL, 10) : 1;
  for (int i = 0; i < THREADS; i++)
    if (pthread_create (&threads[i], NULL, sort_often, &rounds) != 0)
      return EXIT_FAILURE;
  for (int i = 0; i < THREADS; i++)
    pthread_join (threads[i], NULL);
  return EXIT_SUCCESS;
}
