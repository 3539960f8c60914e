# Stabs as a BSD compiler wrote them: in the symbol table, with absolute
# addresses.  The profile, in the old BSD format, is assembled beside the
# code as the program's data.

# The assembler keeps names that start with L out of the symbol table.
	.set L_FUN, 0x24
	.set L_SLINE, 0x44
	.set L_SO, 0x64
	.set L_LSYM, 0x80
	.set L_SOL, 0x84

	.macro unit file
	.stabs "/usr/src/sort/", L_SO, 0, 0, 1f
	.stabs "\file", L_SO, 0, 0, 1f
	.stabs "int:t1=r1;-2147483648;2147483647;", L_LSYM, 0, 0, 0
1:
	.endm

# The lines that follow are in FILE.
	.macro within file
	.stabs "\file", L_SOL, 0, 0, 1f
1:
	.endm

# KIND is F for a global function, and f for a static one.
	.macro function name, kind
	.stabs "\name:\kind\()1", L_FUN, 0, 0, _\name
	.ifc \kind, F
	.globl _\name
	.endif
_\name:
	.endm

# Eight bytes of code, and their two bins.
	.macro line number, ticks=0
	.stabn L_SLINE, 0, \number, 1f
1:	.fill 8, 1, 0x90
	bins \ticks
	.endm

# The same, with a call that was made COUNT times.
	.macro line_calling number, callee, count, ticks=0
	.stabn L_SLINE, 0, \number, 1f
1:	call _\callee
2:	.fill 3, 1, 0x90
	bins \ticks
	.data 1
	.long 2b, _\callee + 4, \count
	.text
	.endm

	.macro bins ticks
	.data 0
	.short \ticks / 2, \ticks - \ticks / 2
	.text
	.endm
