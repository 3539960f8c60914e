/* Give each target the inputs that are kept for it, without libFuzzer.  */

#include "lib/file.h"
#include "testsuite/fuzz/targets.h"
#include "testsuite/unit/tap.h"

#include <glob.h>

static void
replay (const struct fuzz_target *target, const char *path)
{
  struct file file;
  struct error error = { 0 };
  if (CHECK (file_open (&file, path, &error)))
    {
      /* A sanitizer sees the end of a copy, but not that of a mapping.  */
      size_t size = file.bytes.size;
      uint8_t *copy = xmemdup (file.bytes.data, size, size);
      target->run ((struct bytes){ copy, size });
      free (copy);
    }
  file_close (&file);
  error_free (&error);
}

int
main (void)
{
  const char *sources = getenv ("srcdir");
  for (const struct fuzz_target *target = fuzz_targets; target->name; target++)
    {
      char *pattern = xasprintf ("%s/testsuite/fuzz/inputs/%s/*",
                                 sources ? sources : ".", target->name);
      glob_t found = { 0 };
      CHECK (glob (pattern, 0, NULL, &found) == 0);
      for (size_t i = 0; i < found.gl_pathc; i++)
        replay (target, found.gl_pathv[i]);
      tap_report (target->name);
      globfree (&found);
      free (pattern);
    }
  return tap_finish ();
}
