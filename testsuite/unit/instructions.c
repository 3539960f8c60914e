/* Calls, padding and lengths on each machine.  */

#include "bfd-shim/machines.h"
#include "testsuite/unit/tap.h"

#define HERE 0x10000000
#define PLAIN INSTRUCTION_PLAIN, 0
#define PADDING INSTRUCTION_PADDING, 0
#define INDIRECT INSTRUCTION_INDIRECT_CALL, 0
#define CALL(distance) INSTRUCTION_DIRECT_CALL, distance

struct example
{
  const char *hex; /* The bytes, in the order of memory.  */
  enum instruction_kind kind;
  int64_t distance;
};

#define EXPECT(decode, code, ...)                                             \
  expect (decode, code, (const struct example[]){ __VA_ARGS__, { 0 } })

static void
expect (machine_decoder *decode, struct machine_code code,
        const struct example *example)
{
  /* On x86 the caller gives the length; elsewhere the decoder finds it.  */
  bool finds_length = decode != machine_classify_x86;
  for (code.address += HERE; example->hex; example++)
    {
      uint8_t bytes[16] = { 0 };
      size_t length = strlen (example->hex) / 2;
      for (size_t i = 0; i < length; i++)
        bytes[i] = (uint8_t)strtoul (
            (char[]){ example->hex[2 * i], example->hex[2 * i + 1], 0 }, NULL,
            16);
      code.bytes
          = (struct bytes){ bytes, finds_length ? sizeof bytes : length };
      struct instruction found = decode (&code);
      tap_check (found.length == length && found.kind == example->kind
                     && (found.kind != INSTRUCTION_DIRECT_CALL
                         || found.target == code.address + example->distance),
                 example->hex, __FILE__, __LINE__);
      code.bytes.size = length - 1;
      CHECK (!finds_length || decode (&code).length == 0);
    }
}

static const struct machine_code little_32 = { .address_bytes = 4 },
                                 little_64 = { .address_bytes = 8 },
                                 big_64
                                 = { .address_bytes = 8, .big_endian = true };

static void
aarch64 (void)
{
  /* Its code is little-endian whatever the data is.  */
  EXPECT (machine_decoder_for (MACHINE_AARCH64), big_64,
          { "ffffff95", CALL (0x7fffffc) }, /* bl */
          { "feffff97", CALL (-8) },        /* bl */
          { "02000014", PLAIN },            /* b */
          { "60003fd6", INDIRECT },         /* blr */
          { "22083fd7", INDIRECT },         /* blraa */
          { "60001fd6", PLAIN },            /* br */
          { "1f2003d5", PADDING });
}

static void
arm (void)
{
  EXPECT (machine_decoder_for (MACHINE_ARM), little_32,
          { "fcffffeb", CALL (-8) }, /* bl */
          { "0200001b", CALL (16) }, /* blne */
          { "010000fb", CALL (14) }, /* blx */
          { "000000ea", PLAIN },     /* b */
          { "33ff2fe1", INDIRECT },  /* blx r3 */
          { "1eff2fe1", PLAIN },     /* bx lr */
          { "00f020e3", PADDING });
}

static void
thumb (void)
{
  struct machine_code between_words
      = { .address = 2, .address_bytes = 4, .thumb = true };
  EXPECT (machine_decoder_for (MACHINE_ARM), between_words,
          { "00f080f8", CALL (0x104) },     /* bl */
          { "fff7faff", CALL (-8) },        /* bl */
          { "fff3ffd7", CALL (0x1000002) }, /* bl */
          { "00f080e8", CALL (0x102) },     /* blx */
          { "00f080b8", PLAIN },            /* b.w */
          { "9847", INDIRECT },             /* blx r3 */
          { "7047", PLAIN },                /* bx lr */
          { "00bf", PADDING }, { "aff30080", PADDING });
}

static void
mips (void)
{
  machine_decoder *decode = machine_decoder_for (MACHINE_MIPS);
  EXPECT (decode, big_64, { "0c100040", CALL (0x400100) }, /* jal */
          { "0411fffc", CALL (-12) },                      /* bal */
          { "0320f809", INDIRECT },                        /* jalr */
          { "03e00008", PLAIN },                           /* jr */
          { "00000000", PLAIN });
  struct machine_code jalr
      = { .bytes = { (const uint8_t *)"\x09\xf8\x20\x03", 4 } };
  CHECK_NUMBER (decode (&jalr).delay, 4);
}

static void
powerpc (void)
{
  machine_decoder *decode = machine_decoder_for (MACHINE_POWERPC);
  EXPECT (decode, big_64, { "48000101", CALL (0x100) }, /* bl */
          { "48000008", PLAIN },                        /* b */
          { "4e800421", INDIRECT },                     /* bctrl */
          { "4e800021", INDIRECT },                     /* blrl */
          { "4e800420", PLAIN },                        /* bctr */
          { "60000000", PADDING });
  EXPECT (decode, little_64, { "f9ffff4b", CALL (-8) });
}

static void
riscv (void)
{
  machine_decoder *decode = machine_decoder_for (MACHINE_RISCV);
  EXPECT (decode, little_64, { "efb0fa4d", CALL (0xabcde) }, /* jal */
          { "eff00f80", CALL (-4096) },                      /* jal */
          { "6f100000", PLAIN },                             /* j */
          { "e7008500", INDIRECT },                          /* jalr */
          { "0295", INDIRECT },                              /* c.jalr */
          { "0285", PLAIN },                                 /* c.jr */
          { "0290", PLAIN },                                 /* c.ebreak */
          { "0525", PLAIN },                                 /* c.addiw */
          { "0100", PADDING }, { "13000000", PADDING });
  EXPECT (decode, little_32, { "0525", INDIRECT }); /* c.jal */
}

static void
s390 (void)
{
  EXPECT (machine_decoder_for (MACHINE_S390), big_64,
          { "c0e5fffffffc", CALL (-8) }, /* brasl */
          { "a7e50008", CALL (16) },     /* bras */
          { "c01500000004", PLAIN },     /* brasl %r1 */
          { "0de1", INDIRECT },          /* basr */
          { "07fe", PLAIN },             /* br */
          { "e31020000004", PLAIN },     /* lg */
          { "0707", PADDING });
}

static void
x86 (void)
{
  EXPECT (machine_classify_x86, little_64,
          { "e8f3ffffff", CALL (-8) },      /* call */
          { "666648e800000000", CALL (8) }, /* call, padded for TLS */
          { "e900000000", PLAIN },          /* jmp */
          { "3e41ffd3", INDIRECT },         /* notrack call *%r11 */
          { "ff1500000000", INDIRECT },     /* call *0(%rip) */
          { "ffe0", PLAIN },                /* jmp *%rax */
          { "4190", PLAIN },                /* xchg %eax,%r8d */
          { "f390", PLAIN },                /* pause */
          { "8d7600", PLAIN },              /* lea, which clears a half */
          { "6690", PADDING }, { "cc", PADDING },
          { "662e0f1f840000000000", PADDING });
  EXPECT (machine_classify_x86, little_32, { "8d7600", PADDING },
          { "8db42600000000", PADDING }, { "8d7601", PLAIN }, { "40", PLAIN });
}

int
main (void)
{
  RUN (aarch64);
  RUN (arm);
  RUN (thumb);
  RUN (mips);
  RUN (powerpc);
  RUN (riscv);
  RUN (s390);
  RUN (x86);
  return tap_finish ();
}
