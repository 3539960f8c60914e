/* The numbers of the perf.data format.  They come from Linux's perf_event.h
   and perf.data-file-format.txt, and are restated because a recording may be
   newer than this machine's headers.  The names are not the kernel's, so that
   a file can include both.  */

#ifndef GPROF2_PROFILE_PERF_FORMAT_H
#define GPROF2_PROFILE_PERF_FORMAT_H

#include "lib/base.h"

/* "PERFILE2" from a little-endian machine.  */
#define PERF_FILE_MAGIC UINT64_C (0x32454c4946524550)

enum
{
  PERF_PIPE_HEADER_BYTES = 16,
  PERF_FILE_HEADER_BYTES = 104,
  PERF_SECTION_BYTES = 16, /* An offset and a size.  */
  PERF_FEATURE_BITS = 256,
  PERF_RECORD_HEADER_BYTES = 8, /* u32 type, u16 misc, u16 size.  */
  PERF_FIRST_ATTR_BYTES = 64,
  PERF_USUAL_STACK_DEPTH = 127
};

enum perf_record_kind
{
  RECORD_MMAP = 1,
  RECORD_LOST = 2,
  RECORD_COMM = 3,
  RECORD_THROTTLE = 5,
  RECORD_FORK = 7,
  RECORD_SAMPLE = 9,
  RECORD_MMAP2 = 10,
  RECORD_LOST_SAMPLES = 13,
  RECORD_CALLCHAIN_DEFERRED = 22,
  /* The rest are perf's own, and have no trailer.  */
  RECORD_ATTR = 64,
  RECORD_TRACING_DATA = 66,
  RECORD_BUILD_ID = 67,
  RECORD_FINISHED_ROUND = 68,
  RECORD_AUXTRACE = 71,
  RECORD_EVENT_UPDATE = 78,
  RECORD_FEATURE = 80,
  RECORD_COMPRESSED = 81,
  RECORD_COMPRESSED2 = 83
};

/* In a record's misc.  Some bits depend on its type.  */
enum
{
  MISC_MODE_MASK = 7,
  MISC_MMAP_DATA = 1 << 13,
  MISC_COMM_EXEC = 1 << 13,
  MISC_FORK_EXEC = 1 << 13,
  MISC_MMAP_BUILD_ID = 1 << 14,
  MISC_BUILD_ID_SIZE = 1 << 15,
  MISC_LOST_BY_FILTER = 1 << 15
};

enum perf_cpu_mode
{
  MODE_UNKNOWN,
  MODE_KERNEL,
  MODE_USER,
  MODE_HYPERVISOR,
  MODE_GUEST_KERNEL,
  MODE_GUEST_USER
};

/* In an attr's sample_type.  */
enum
{
  SAMPLE_IP = 1 << 0,
  SAMPLE_TID = 1 << 1,
  SAMPLE_TIME = 1 << 2,
  SAMPLE_ADDR = 1 << 3,
  SAMPLE_READ = 1 << 4,
  SAMPLE_CALLCHAIN = 1 << 5,
  SAMPLE_ID = 1 << 6,
  SAMPLE_CPU = 1 << 7,
  SAMPLE_PERIOD = 1 << 8,
  SAMPLE_STREAM_ID = 1 << 9,
  SAMPLE_RAW = 1 << 10,
  SAMPLE_BRANCH_STACK = 1 << 11,
  SAMPLE_REGS_USER = 1 << 12,
  SAMPLE_STACK_USER = 1 << 13,
  SAMPLE_IDENTIFIER = 1 << 16
};

/* In an attr's read_format.  */
enum
{
  READ_TIME_ENABLED = 1 << 0,
  READ_TIME_RUNNING = 1 << 1,
  READ_ID = 1 << 2,
  READ_GROUP = 1 << 3,
  READ_LOST = 1 << 4
};

/* In an attr's branch_sample_type.  */
enum
{
  BRANCH_CALL_STACK = 1 << 11,
  BRANCH_HW_INDEX = 1 << 17,
  BRANCH_COUNTERS = 1 << 19
};

/* The numbers of an attr's flag bits.  Bit N is in byte N / 8, counted from
   the low end on a little-endian machine and from the high end otherwise.  */
enum perf_attr_flag
{
  ATTR_INHERIT = 1,
  ATTR_EXCLUDE_USER = 4,
  ATTR_EXCLUDE_KERNEL = 5,
  ATTR_MMAP = 8,
  ATTR_COMM = 9,
  ATTR_FREQUENCY = 10,
  ATTR_PRECISE = 15, /* Two bits.  */
  ATTR_SAMPLE_ID_ALL = 18,
  ATTR_EXCLUDE_GUEST = 20,
  ATTR_EXCLUDE_USER_CHAIN = 22,
  ATTR_MMAP2 = 23,
  ATTR_COMM_EXEC = 24
};

/* An attr's type.  */
enum
{
  EVENT_TYPE_HARDWARE,
  EVENT_TYPE_SOFTWARE,
  EVENT_TYPE_TRACEPOINT,
  EVENT_TYPE_CACHE,
  EVENT_TYPE_RAW
};

/* The config of a software event.  */
enum
{
  SOFTWARE_CPU_CLOCK = 0,
  SOFTWARE_TASK_CLOCK = 1,
  SOFTWARE_DUMMY = 9
};

/* The markers in a call chain.  Each says where the next addresses are.  */
#define CONTEXT_HYPERVISOR ((uint64_t)-32)
#define CONTEXT_KERNEL ((uint64_t)-128)
#define CONTEXT_USER ((uint64_t)-512)
#define CONTEXT_USER_DEFERRED ((uint64_t)-640)
#define CONTEXT_LOWEST ((uint64_t)-4095)

/* What the registers of a sample are.  */
enum
{
  REGISTER_ABI_NONE,
  REGISTER_ABI_32,
  REGISTER_ABI_64
};

enum perf_feature
{
  FEATURE_BUILD_ID = 2,
  FEATURE_HOST_NAME = 3,
  FEATURE_OS_RELEASE = 4,
  FEATURE_ARCH = 6,
  FEATURE_EVENT_DESC = 12,
  FEATURE_DIR_FORMAT = 24
};

/* The kind of an EVENT_UPDATE that gives a name.  */
#define EVENT_UPDATE_NAME 2

/* The pid of the kernel's own mappings.  */
#define PERF_KERNEL_PID (-1)

#endif
