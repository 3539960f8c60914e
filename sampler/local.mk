# The library that --run preloads.  It is no part of gprof2's process, so it
# takes none of the flags that instrument that.

sampler_sources = \
  %D%/counts.c %D%/environment.c %D%/exec.c %D%/next.c %D%/objects.c \
  %D%/outbox.c %D%/peek.c %D%/process.c %D%/signal_stack.c %D%/threads.c \
  %D%/ticks.c
sampler_headers = \
  %D%/base.h %D%/counts.h %D%/environment.h %D%/next.h %D%/objects.h \
  %D%/outbox.h %D%/peek.h %D%/protocol.h %D%/signal_stack.h %D%/threads.h \
  %D%/ticks.h
EXTRA_DIST += $(sampler_sources) $(sampler_headers)
CLEANFILES += sampler/libgprof2-sampler.so

if SAMPLER
samplerexecdir = $(pkglibdir)
samplerexec_DATA = sampler/libgprof2-sampler.so
endif

# Its calls are bound at once, since the handler must not enter the loader.
sampler/libgprof2-sampler.so: $(sampler_sources) $(sampler_headers) config.h
	$(AM_V_at)$(MKDIR_P) sampler
	$(AM_V_CCLD)$(CC) $(DEFS) -I. -I$(top_srcdir) $(CPPFLAGS) $(AM_CFLAGS) \
	  $(SAMPLER_FLAGS) -O2 -fPIC -fvisibility=hidden -fno-builtin \
	  -fasynchronous-unwind-tables -shared -Wl,-z,now,-z,initfirst \
	  -o $@ `for f in $(sampler_sources); do echo $(srcdir)/$$f; done` -ldl
