/* The memory that gprof2 shares with every process it samples.

   It is a System V segment, so it needs no descriptor or file, and what a
   process wrote there outlives that process.  It holds slots of a few sizes.
   A writer claims a free slot, fills it and gives it the next ticket; gprof2
   reads the slots in the order of their tickets and frees them.  Nobody
   waits: a writer that is killed halfway costs one slot, and one that finds
   no slot counts its sample as lost.  */

#ifndef SAMPLER_PROTOCOL_H
#define SAMPLER_PROTOCOL_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Holds the segment's id.  */
#define CHANNEL_VARIABLE "GPROF2_CHANNEL"

/* A space would end the sampler's PATH in LD_PRELOAD.  That then holds its
   bare name, and LD_LIBRARY_PATH its folder.  */
static inline bool
sampler_is_sought (const char *path)
{
  while (*path && *path != ' ')
    path++;
  return *path == ' ';
}

/* Its last byte is the version of this file.  */
#define CHANNEL_MAGIC UINT64_C (0x6770726f66327302)

enum
{
  MESSAGE_REGISTERS = 32,
  MESSAGE_NAME_BYTES = 16,
  MESSAGE_PATH_BYTES = 4096,
  OBJECT_HEAD_BYTES = 4096,
  CHANNEL_FOLDER_BYTES = 1024
};

enum message_kind
{
  MESSAGE_START,   /* A program was loaded.  ADDRESS is the loader's entry.  */
  MESSAGE_PROGRAM, /* Its file; otherwise like the next.  */
  MESSAGE_OBJECT,  /* An object_body.  ADDRESS is its load bias.  */
  MESSAGE_SAMPLE,  /* A sample_body.  ADDRESS is the program counter.  */
  MESSAGE_REST,    /* The thread may end, and SPENT is in no sample.  */
  MESSAGE_EXEC,    /* The same before an exec, with a path_body.  */
  MESSAGE_SPAWN,   /* A path_body: a child is about to run that.  */
  MESSAGE_COUNTING, /* The process counts its calls, as -pg makes it.  */
  MESSAGE_COUNTS    /* It has left its gmon.out in the folder.  */
};

struct message
{
  uint32_t kind;
  uint32_t size; /* Of the body, which follows.  */
  int32_t pid, tid;
  uint64_t process, thread; /* Serial numbers, new at each fork and exec.  */
  uint64_t kin;   /* Equal for threads that started in the same code.  */
  uint64_t clock; /* The thread's CPU time, in nanoseconds.  */
  uint64_t spent; /* The part of it that this message accounts for.  */
  uint64_t address;
  char name[MESSAGE_NAME_BYTES]; /* Of the thread.  */
};

struct path_body
{
  char name[MESSAGE_PATH_BYTES];
  char folder[MESSAGE_PATH_BYTES]; /* The current one, if NAME is relative.  */
};

struct object_body
{
  struct path_body path;
  uint8_t head[OBJECT_HEAD_BYTES]; /* From its ELF header on; may be cut.  */
};

struct sample_body
{
  uint64_t registers[MESSAGE_REGISTERS]; /* By DWARF's numbers.  */
  uint64_t stack_address;
  uint8_t stack[];
};

/* A slot's state is one of these, or a ticket.  */
enum
{
  SLOT_FREE,
  SLOT_CLAIMED,
  FIRST_TICKET
};

/* Slots FIRST up to END have BYTES each, and start OFFSET into the room.  */
struct shelf
{
  uint32_t first, end;
  size_t bytes, offset;
};

enum
{
  SHELVES = 4,
  CHANNEL_SLOTS = 9536,
  CHANNEL_ROOM_BYTES = 49 << 20
};

static inline struct shelf
channel_shelf (unsigned index)
{
  static const struct shelf shelves[SHELVES]
      = { { 0, 8192, 128, 0 },
          { 8192, 9216, 16 << 10, 1 << 20 },
          { 9216, 9472, 64 << 10, 17 << 20 },
          { 9472, CHANNEL_SLOTS, 256 << 10, 33 << 20 } };
  return shelves[index];
}

struct channel
{
  uint64_t magic;
  char counts_folder[CHANNEL_FOLDER_BYTES]; /* Made by whoever needs it.  */
  _Atomic uint32_t is_closed;               /* The report is being written.  */
  _Atomic uint32_t untimed_threads;         /* The kernel gave no timer.  */
  _Atomic uint64_t lost_samples;
  _Atomic uint64_t last_serial;
  _Atomic uint64_t tickets; /* How many were given out.  */
  _Atomic uint64_t states[CHANNEL_SLOTS];
  _Alignas(4096) uint8_t room[CHANNEL_ROOM_BYTES];
};

static inline struct message *
channel_message (struct channel *channel, struct shelf shelf, uint32_t slot)
{
  return (struct message *)(channel->room + shelf.offset
                            + (slot - shelf.first) * shelf.bytes);
}

#endif
