"""End gprof2 at an awkward moment."""

from support import tools

# Preloaded, this ends gprof2 at its first write to a file, at the sync of a file with a name, or
# just before it removes one.  With NO_TMPFILE, the file system seems to have no nameless files.
MISHAPS = r"""
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static void strike (const char *variable) {
  const char *how = getenv (variable);
  if (how && atoi (how) == 0)
    _exit (1);
  if (how)
    kill (getpid (), atoi (how));
}

ssize_t write (int descriptor, const void *data, size_t size) {
  ssize_t wrote = syscall (SYS_write, descriptor, data, size);
  if (descriptor > 2)
    strike ("AT_WRITE");
  return wrote;
}

int fsync (int descriptor) {
  struct stat status;
  if (fstat (descriptor, &status) == 0 && status.st_nlink > 0)
    strike ("AT_NAMED_SYNC");
  return 0;
}

int unlink (const char *path) {
  strike ("AT_UNLINK");
  usleep (getenv ("AT_UNLINK") ? 50000 : 0);
  return syscall (SYS_unlinkat, AT_FDCWD, path, 0);
}

int open (const char *path, int flags, ...) {
  errno = EOPNOTSUPP;
  return getenv ("NO_TMPFILE") && (flags & O_TMPFILE) == O_TMPFILE
             ? -1 : syscall (SYS_openat, AT_FDCWD, path, flags, 0666);
}

int open64 (const char *, int, ...) __attribute__ ((alias ("open")));
"""


def preload(case):
    """The environment that loads the library, which is built in the folder of CASE."""
    case.write("mishaps.c", MISHAPS)
    return tools.preloading(
        tools.compile_program(case.dir, "gcc -shared -fPIC", "mishaps.c", output="m.so"))
