/* The writer replaces a file wholly or not at all.  */

#include "lib/writer.h"
#include "lib/file.h"
#include "testsuite/unit/tap.h"

#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* More than the writer buffers.  */
#define LONG_BYTES 200000

static struct error error;

static bool
holds (const char *path, const char *text)
{
  struct file file;
  bool result = file_open (&file, path, &error)
                && file.bytes.size == strlen (text)
                && bytes_start_with (file.bytes, text);
  file_close (&file);
  return result;
}

static size_t
count_files (void)
{
  glob_t found = { 0 };
  glob ("*", 0, NULL, &found);
  glob (".[!.]*", GLOB_APPEND, NULL, &found);
  size_t count = found.gl_pathc;
  globfree (&found);
  return count;
}

static void
store (const char *path, const char *text)
{
  struct writer out;
  if (CHECK (writer_open_file (&out, path, &error)))
    {
      write_format (&out, "%s", text);
      CHECK (writer_close (&out, &error));
    }
}

static void
start_replacing (struct writer *out)
{
  store ("file", "old");
  CHECK (writer_open_file (out, "file", &error));
  write_spaces (out, LONG_BYTES);
  write_spaces (out, LONG_BYTES);
}

static void
a_long_format_is_written_whole (void)
{
  char *text = memset (xcalloc (LONG_BYTES + 1, 1), 'x', LONG_BYTES);
  store ("file", text);
  CHECK (holds ("file", text) && count_files () == 1);
  free (text);
}

static void
abandoning_keeps_the_old_file (void)
{
  struct writer out;
  start_replacing (&out);
  CHECK (holds ("file", "old"));
  writer_abandon (&out);
  CHECK (holds ("file", "old") && count_files () == 1);
}

static void
a_failed_write_keeps_the_old_file (void)
{
  struct writer out;
  struct rlimit usual;
  getrlimit (RLIMIT_FSIZE, &usual);
  signal (SIGXFSZ, SIG_IGN);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ LONG_BYTES, usual.rlim_max });
  start_replacing (&out);
  bool closed = writer_close (&out, &error);
  setrlimit (RLIMIT_FSIZE, &usual);
  CHECK (!closed && starts_with (error.message, "file: cannot write: "));
  CHECK (holds ("file", "old") && count_files () == 1);
}

static void
an_unfinished_file_has_no_name (void)
{
  struct writer out;
  start_replacing (&out);
  CHECK (count_files () == 1);
  writer_abandon (&out);
}

static void
a_link_and_the_mode_survive (void)
{
  struct stat status;
  store ("file", "old");
  CHECK (chmod ("file", 0604) == 0 && symlink ("file", "link") == 0);
  store ("link", "new");
  CHECK (holds ("file", "new"));
  CHECK (stat ("file", &status) == 0 && (status.st_mode & 0777) == 0604);
  unlink ("link");
}

static void
a_missing_folder_is_an_error (void)
{
  struct writer out;
  CHECK (!writer_open_file (&out, "no/file", &error)
         && starts_with (error.message, "no/file: cannot write: "));
}

int
main (void)
{
  char *folder = concat (choose_tmpdir (), "gprof2-test-XXXXXX", NULL);
  if (!mkdtemp (folder) || chdir (folder) != 0)
    abort ();
  RUN (a_long_format_is_written_whole);
  RUN (abandoning_keeps_the_old_file);
  RUN (a_failed_write_keeps_the_old_file);
  RUN (an_unfinished_file_has_no_name);
  RUN (a_link_and_the_mode_survive);
  RUN (a_missing_folder_is_an_error);
  unlink ("file");
  rmdir (folder);
  free (folder);
  error_free (&error);
  return tap_finish ();
}
