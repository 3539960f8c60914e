/* Tell a perf.data from other files, without losing what a pipe gave.  */

#include "gprof2/profile/input.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static void
read_head (struct profile_input *input, int descriptor)
{
  while (input->head_size < INPUT_HEAD_BYTES)
    {
      ssize_t got = read (descriptor, input->head + input->head_size,
                          INPUT_HEAD_BYTES - input->head_size);
      if (got > 0)
        input->head_size += (size_t)got;
      else if (got == 0 || errno != EINTR)
        break;
    }
  struct bytes head = { input->head, input->head_size };
  input->is_perf = bytes_start_with (head, "PERFILE2")
                   || bytes_start_with (head, "2ELIFREP")
                   || bytes_start_with (head, "PERFFILE");
}

static void
look_at_file (struct profile_input *input, const char *path, bool keeps_open)
{
  int descriptor = open (path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return;
  read_head (input, descriptor);
  if (keeps_open)
    input->descriptor = descriptor;
  else
    {
      input->head_size = 0;
      close (descriptor);
    }
}

struct profile_input
profile_input_open (const char *path)
{
  struct profile_input input
      = { .path = path, .name = path, .descriptor = -1 };
  struct stat status;
  if (strcmp (path, "-") == 0)
    {
      input.name = "standard input";
      input.descriptor = STDIN_FILENO;
      read_head (&input, STDIN_FILENO);
    }
  else if (stat (path, &status) != 0)
    return input;
  else if (S_ISDIR (status.st_mode))
    {
      char *data = concat (path, "/data", NULL);
      if (stat (data, &status) == 0 && S_ISREG (status.st_mode))
        look_at_file (&input, data, false);
      free (data);
    }
  else
    look_at_file (&input, path, !S_ISREG (status.st_mode));
  return input;
}

bool
profile_input_load (const struct profile_input *input, struct file *file,
                    struct error *error)
{
  if (input->descriptor < 0)
    return file_open (file, input->path, error);
  return file_open_descriptor (file, input->descriptor,
                               (struct bytes){ input->head, input->head_size },
                               input->name, error);
}

void
profile_input_close (struct profile_input *input)
{
  if (input->descriptor >= 0 && strcmp (input->path, "-") != 0)
    close (input->descriptor);
  input->descriptor = -1;
}
