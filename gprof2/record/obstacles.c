/* Look at a program as the kernel and the loader will.  */

#include "gprof2/record/obstacles.h"

#include "gprof2/record/elf_head.h"
#include "lib/file.h"
#include "lib/text.h"

#include <elf.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>
#include <unistd.h>

#define OTHER_WAYS "or use perf record"

/* The kernel follows no more interpreters of scripts.  */
#define MOST_SCRIPTS 4

#ifdef __aarch64__
#define OWN_MACHINE EM_AARCH64
#else
#define OWN_MACHINE EM_X86_64
#endif

static bool
is_runnable (const char *path)
{
  struct stat status;
  return stat (path, &status) == 0 && S_ISREG (status.st_mode)
         && access (path, X_OK) == 0;
}

static char *
search_path (const char *name)
{
  const char *folders = getenv ("PATH");
  for (const char *start = folders ? folders : "/bin:/usr/bin";; start++)
    {
      int length = (int)strcspn (start, ":");
      char *path
          = text_format ("%.*s%s%s", length, start, length ? "/" : "", name);
      if (is_runnable (path))
        return path;
      free (path);
      start += length;
      if (!*start)
        return NULL;
    }
}

static const char *
privilege_of (const char *path)
{
  struct stat status;
  struct statvfs volume;
  if (stat (path, &status) != 0
      || (statvfs (path, &volume) == 0 && (volume.f_flag & ST_NOSUID)))
    return NULL;
  if ((status.st_mode & S_ISUID) && status.st_uid != getuid ())
    return "is setuid";
  if ((status.st_mode & S_ISGID) && (status.st_mode & S_IXGRP)
      && status.st_gid != getgid ())
    return "is setgid";
  if (getuid () != 0 && getxattr (path, "security.capability", NULL, 0) > 0)
    return "has file capabilities";
  return NULL;
}

/* The loader has no interpreter either, but has a name as a library.  */
static char *
obstacle_of_elf (const char *path, const struct elf_head *head)
{
  const char *privilege = privilege_of (path);
  if (!head->is_64_bit)
    return text_format ("%s: is a 32-bit program, and the sampler is a 64-bit "
                        "library; build it for 64 bits, " OTHER_WAYS,
                        path);
  if (head->machine != OWN_MACHINE)
    return text_format ("%s: is for another processor; build it for this one, "
                        "or with -pg",
                        path);
  if (head->is_whole && !head->interpreter && !head->has_soname)
    return text_format ("%s: is statically linked, so the sampler cannot be "
                        "preloaded; link it without -static, " OTHER_WAYS,
                        path);
  if (head->interpreter && strstr (head->interpreter, "ld-musl"))
    return text_format ("%s: uses musl, and the sampler needs glibc; link it "
                        "with glibc, " OTHER_WAYS,
                        path);
  if (privilege)
    return text_format ("%s: %s, so the loader will not preload the sampler; "
                        "run a plain copy of it, " OTHER_WAYS,
                        path, privilege);
  return NULL;
}

static char *
interpreter_of_script (struct bytes text)
{
  struct bytes line, word;
  if (!bytes_start_with (text, "#!"))
    return NULL;
  text = (struct bytes){ text.data + 2, text.size - 2 };
  return text_next_line (&text, &line) && text_next_word (&line, &word)
             ? xstrndup ((const char *)word.data, word.size)
             : NULL;
}

/* What cannot be run or read is left for the exec to judge.  */
char *
obstacle_of_program (const char *name, const char *folder)
{
  char *obstacle = NULL;
  char *path = !strchr (name, '/')        ? search_path (name)
               : *name == '/' || !*folder ? xstrdup (name)
                                          : concat (folder, "/", name, NULL);
  for (int i = 0; i <= MOST_SCRIPTS && path && is_runnable (path); i++)
    {
      struct file file;
      struct elf_head head;
      if (!file_try_open (&file, path))
        break;
      if (elf_head_read (&head, file.bytes))
        obstacle = obstacle_of_elf (path, &head);
      elf_head_free (&head);
      free (path);
      path = interpreter_of_script (file.bytes);
      file_close (&file);
    }
  free (path);
  return obstacle;
}
