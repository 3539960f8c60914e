/* Hand libFuzzer the target that FUZZ_TARGET names.  */

#include "testsuite/fuzz/targets.h"

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  const char *name = getenv ("FUZZ_TARGET");
  for (const struct fuzz_target *target = fuzz_targets; name && target->name;
       target++)
    if (strcmp (target->name, name) == 0)
      {
        target->run ((struct bytes){ data, size });
        return 0;
      }
  fuzz_fail ("FUZZ_TARGET names a target", __FILE__, __LINE__);
}
