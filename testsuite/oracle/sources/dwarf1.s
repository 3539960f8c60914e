# Two functions described in DWARF 1, which only BFD decodes.

	.text
	.globl	main, helper
main:	.fill	4, 1, 0x90
helper:	.fill	4, 1, 0x90
.Lend:

	# An entry is its length and tag, then attributes with their forms.
	.macro	entry tag, name, low, high, sibling
	.long	2f - .
	.short	\tag, 0x12
	.long	\sibling - .Ldebug
	.short	0x38
	.asciz	"\name"
	.short	0x111
	.long	\low
	.short	0x121
	.long	\high
	.short	0x106
	.long	0
2:
	.endm

	.macro	line number, address
	.long	\number
	.short	0
	.long	\address - main
	.endm

	.section .debug, "", @progbits
.Ldebug:
	entry	0x11, old.c, main, .Lend, .Lall
	entry	6, main, main, helper, .Lsecond
.Lsecond:
	entry	6, helper, helper, .Lend, .Lall
.Lall:

	.section .line, "", @progbits
	.long	1f - ., main
	line	3, main
	line	4, main+1
	line	9, helper
	line	0, .Lend
1:

	.section .note.GNU-stack, "", @progbits
