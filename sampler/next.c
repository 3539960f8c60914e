/* Find the functions that the sampler stands in front of.  */

#include "sampler/next.h"

#include <dlfcn.h>

static const struct
{
  const char *name;
  bool is_signal_safe;
} functions[NEXT_COUNT] = {
  [NEXT_CHDIR] = { "chdir", true },
  [NEXT_DLCLOSE] = { "dlclose", false },
  [NEXT_EXECVE] = { "execve", true },
  [NEXT_EXECVPE] = { "execvpe", true },
  [NEXT_EXIT] = { "_exit", true },
  [NEXT_FCHDIR] = { "fchdir", true },
  [NEXT_FEXECVE] = { "fexecve", true },
  [NEXT_MCLEANUP] = { "_mcleanup", false },
  [NEXT_MONSTARTUP] = { "__monstartup", false },
  [NEXT_POSIX_SPAWN] = { "posix_spawn", true },
  [NEXT_POSIX_SPAWNP] = { "posix_spawnp", true },
  [NEXT_PTHREAD_CANCEL] = { "pthread_cancel", false },
  [NEXT_PTHREAD_CREATE] = { "pthread_create", false },
  [NEXT_THRD_CREATE] = { "thrd_create", false },
};

static any_function *_Atomic found[NEXT_COUNT];

any_function *
next_function (enum next which)
{
  if (!found[which])
    found[which] = (any_function *)dlsym (RTLD_NEXT, functions[which].name);
  return found[which];
}

void
next_prepare (void)
{
  for (enum next which = 0; which < NEXT_COUNT; which++)
    if (functions[which].is_signal_safe)
      next_function (which);
}
