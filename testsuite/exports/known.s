# A program whose every line is 16 bytes of code; known.py gives it sources and a profile.
# It has a cycle, recursion, a clone, a C++ name, and code inlined from a header.

	.file "known.c"
	.file 1 "known.c"
	.file 2 "mix.h"

	.macro function name
	.type \name, @function
\name:
	.endm

	.macro end name
	.size \name, . - \name
.Lend\name:
	.endm

	.macro work file, line
	.loc \file \line
	.rept 4
	add $1, %ax
	.endr
	.endm

	.macro calls callee, file, line
	.loc \file \line
	add $1, %eax
	call \callee
	add $1, %ax
	add $1, %ax
	.endm

	.text
	function mcount
	.fill 16, 1, 0xc3
	end mcount

	.globl main, hot, _Zls1Ai, ping, pong

	function main
	calls mcount, 1, 10
	calls hot, 1, 11
	calls ping, 1, 12
	end main

	function hot
	calls mcount, 1, 20
	work 1, 21
.Lmix:
	work 2, 3
	calls _Zls1Ai, 2, 4
	end hot

	function _Zls1Ai
	calls mcount, 1, 30
	work 1, 31
	end _Zls1Ai

	function ping
	calls mcount, 1, 40
	work 1, 41
	calls pong, 1, 42
	end ping

	function pong
	calls mcount, 1, 50
	calls ping, 1, 51
	calls _Zls1Ai, 1, 52
	calls walk.isra.0, 1, 53
	end pong

	function walk.isra.0
	calls mcount, 1, 60
	work 1, 61
	calls walk.isra.0, 1, 62
	end walk.isra.0

	.section .debug_abbrev
	# A unit: name, directory, lines, low, size.
	.byte 1, 0x11, 1, 0x03, 0x08, 0x1b, 0x08, 0x10, 0x17, 0x11, 0x01, 0x12, 0x06, 0, 0
	# A function: name, low, size.
	.byte 2, 0x2e, 1, 0x03, 0x08, 0x11, 0x01, 0x12, 0x06, 0, 0
	# An inlined call: name, low, size, and the calling file and line.
	.byte 3, 0x1d, 0, 0x03, 0x08, 0x11, 0x01, 0x12, 0x06, 0x58, 0x0b, 0x59, 0x0b, 0, 0
	.byte 0

	.macro entry abbreviation, name, low, high
	.byte \abbreviation
	.asciz "\name"
	.quad \low
	.long \high - \low
	.endm

	.section .debug_info
	.long 2f - 1f
1:	.short 4
	.long 0
	.byte 8, 1
	.asciz "known.c", "."
	.long 0
	.quad main
	.long .Lendwalk.isra.0 - main
	.irp name, main, _Zls1Ai, ping, pong, walk.isra.0
	entry 2, \name, \name, .Lend\name
	.byte 0
	.endr
	entry 2, hot, hot, .Lendhot
	entry 3, mix, .Lmix, .Lendhot
	.byte 1, 22
	.byte 0, 0
2:
