/* Where systems, compilers and package managers keep their sources.  */

#include "gprof2/program/system_paths.h"

bool
is_system_source (const char *path)
{
  static const char *const prefixes[]
      = { "/usr/include/",  "/usr/local/include/", "/usr/lib/",
          "/usr/lib64/",    "/usr/share/go-",      "/usr/share/mingw-w64/",
          "/usr/local/go/", "/usr/src/rustc-",     "/rustc/",
          "/rust/deps/",    "/cargo/registry/" };
  static const char *const infixes[]
      = { "/include/c++/", "/lib/gcc/",           "/lib/clang/",
          "/sysroot/usr/", "-mingw32/include/",   "-eabi/include/",
          "-gnu/include/", "-gnueabihf/include/", "/adainclude/",
          "/lib/rustlib/", "/.cargo/registry/",   "/cargo/registry/src/",
          "/.cargo/git/",  "/go/pkg/mod/" };
  for (size_t i = 0; i < ARRAY_SIZE (prefixes); i++)
    if (starts_with (path, prefixes[i]))
      return true;
  for (size_t i = 0; i < ARRAY_SIZE (infixes); i++)
    if (strstr (path, infixes[i]))
      return true;
  return false;
}
