/* Rewind a file, and watch a pipe without reading it.  */

#include "gprof2/record/standard_input.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

/* The writer of a pipeline starts with gprof2.  Many pipes stay idle.  */
#define WRITER_MILLISECONDS 50

static int
waiting_bytes (void)
{
  int count;
  return ioctl (STDIN_FILENO, FIONREAD, &count) == 0 ? count : 0;
}

struct standard_input
standard_input_mark (void)
{
  struct standard_input mark = { .offset = -1 };
  struct pollfd input = { .fd = STDIN_FILENO, .events = POLLIN };
  struct stat status;
  if (fstat (STDIN_FILENO, &status) != 0)
    return mark;
  if (S_ISREG (status.st_mode))
    mark.offset = lseek (STDIN_FILENO, 0, SEEK_CUR);
  else if (S_ISFIFO (status.st_mode)
           && poll (&input, 1, WRITER_MILLISECONDS) > 0)
    mark.piped_bytes = waiting_bytes ();
  return mark;
}

void
standard_input_rewind (struct standard_input mark)
{
  if (mark.offset >= 0)
    lseek (STDIN_FILENO, mark.offset, SEEK_SET);
}

bool
standard_input_was_drained (struct standard_input mark)
{
  return mark.piped_bytes > 0 && waiting_bytes () < mark.piped_bytes;
}
