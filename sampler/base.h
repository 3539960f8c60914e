/* What every file of the sampler needs.  The sampler lives in other people's
   programs: it has no heap, takes no lock and keeps no descriptor.  */

#ifndef SAMPLER_BASE_H
#define SAMPLER_BASE_H

#include "config.h"

#include "sampler/protocol.h"

#include <errno.h>
#include <stdbool.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Stands in front of libc's function of the same name.  */
#define INTERPOSED __attribute__ ((visibility ("default")))

/* Reached without a call into the loader, so a handler may use it.  */
#define PER_THREAD _Thread_local __attribute__ ((tls_model ("initial-exec")))

/* No page is smaller.  */
#define PAGE_BYTES ((uintptr_t)4096)

#endif
