/* Follow the program into those that it runs.  libc's exec functions do not
   call each other by their public names, so each is stood in front of.  */

#include "sampler/environment.h"
#include "sampler/next.h"
#include "sampler/outbox.h"
#include "sampler/peek.h"

#include <spawn.h>
#include <stdarg.h>

/* gprof2 looks at the program NAME, to say so if it cannot be sampled.  */
static void
announce (enum message_kind kind, const char *name)
{
  int saved_errno = errno;
  struct draft draft;
  if (outbox_claim (&draft, outbox_knows_thread () ? kind : MESSAGE_SPAWN,
                    sizeof (struct path_body), sizeof (struct path_body)))
    {
      struct path_body *path = draft.body;
      path->name[peek (path->name, (uintptr_t)name, sizeof path->name - 1)]
          = '\0';
      outbox_add_folder (path);
      if (draft.message->kind == MESSAGE_EXEC)
        outbox_charge (draft.message);
      outbox_send (&draft, sizeof *path);
    }
  errno = saved_errno;
}

/* WHICH is execve or execvpe.  */
static int
execute (enum next which, const char *name, char *const *arguments,
         char *const *environment)
{
  char *room[environment_room (environment)];
  announce (MESSAGE_EXEC, name);
  return NEXT (which, execve) (name, arguments,
                               environment_mend (environment, room));
}

INTERPOSED int
execve (const char *path, char *const arguments[], char *const environment[])
{
  return execute (NEXT_EXECVE, path, arguments, environment);
}

INTERPOSED int
execv (const char *path, char *const arguments[])
{
  return execute (NEXT_EXECVE, path, arguments, environ);
}

INTERPOSED int
execvpe (const char *name, char *const arguments[], char *const environment[])
{
  return execute (NEXT_EXECVPE, name, arguments, environment);
}

INTERPOSED int
execvp (const char *name, char *const arguments[])
{
  return execute (NEXT_EXECVPE, name, arguments, environ);
}

INTERPOSED int
fexecve (int descriptor, char *const arguments[], char *const environment[])
{
  char *room[environment_room (environment)];
  announce (MESSAGE_EXEC, "");
  return NEXT (NEXT_FEXECVE, fexecve) (descriptor, arguments,
                                       environment_mend (environment, room));
}

/* REST holds the arguments after FIRST, a null pointer, and an environment if
   HAS_ENVIRONMENT.  */
static int
execute_list (enum next which, const char *name, const char *first,
              va_list rest, bool has_environment)
{
  va_list ahead;
  size_t count = 1;
  va_copy (ahead, rest);
  for (const char *word = first; word; word = va_arg (ahead, const char *))
    count++;
  va_end (ahead);
  char *arguments[count];
  arguments[0] = (char *)first;
  for (size_t i = 1; i < count; i++)
    arguments[i] = va_arg (rest, char *);
  return execute (which, name, arguments,
                  has_environment ? va_arg (rest, char *const *) : environ);
}

INTERPOSED int
execl (const char *path, const char *first, ...)
{
  va_list rest;
  va_start (rest, first);
  int result = execute_list (NEXT_EXECVE, path, first, rest, false);
  va_end (rest);
  return result;
}

INTERPOSED int
execle (const char *path, const char *first, ...)
{
  va_list rest;
  va_start (rest, first);
  int result = execute_list (NEXT_EXECVE, path, first, rest, true);
  va_end (rest);
  return result;
}

INTERPOSED int
execlp (const char *name, const char *first, ...)
{
  va_list rest;
  va_start (rest, first);
  int result = execute_list (NEXT_EXECVPE, name, first, rest, false);
  va_end (rest);
  return result;
}

INTERPOSED int
posix_spawn (pid_t *restrict pid, const char *restrict path,
             const posix_spawn_file_actions_t *restrict actions,
             const posix_spawnattr_t *restrict attributes,
             char *const arguments[restrict],
             char *const environment[restrict])
{
  char *room[environment_room (environment)];
  announce (MESSAGE_SPAWN, path);
  return NEXT (NEXT_POSIX_SPAWN,
               posix_spawn) (pid, path, actions, attributes, arguments,
                             environment_mend (environment, room));
}

INTERPOSED int
posix_spawnp (pid_t *pid, const char *name,
              const posix_spawn_file_actions_t *actions,
              const posix_spawnattr_t *attributes, char *const arguments[],
              char *const environment[])
{
  char *room[environment_room (environment)];
  announce (MESSAGE_SPAWN, name);
  return NEXT (NEXT_POSIX_SPAWNP,
               posix_spawnp) (pid, name, actions, attributes, arguments,
                              environment_mend (environment, room));
}
