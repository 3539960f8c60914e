# Code that has lines but no functions in its debug data, so that BFD names it
# from the symbol table: aliases, labels, and symbols without a type or a size.

	.file	1 "labels.s"
	.text

	.macro	code line
	.loc	1 \line
	nop
	nop
	.endm

	.macro	function name, size
	.type	\name, @function
	.size	\name, \size
\name:
	.endm

	.globl	main, wide, narrow, typed, untyped, outer, late_label, sizeless
	function main, 2
	code	10
	code	11		# Past its size.

	function wide, 6
	function narrow, 2
	code	20
	code	21
	code	22

	.size	untyped, 4
untyped:
	function typed, 4
	code	30
	code	31

	function outer, 6
	code	40
early_label:			# Local, so before outer in the table.
	code	41
	code	42

	function local_outer, 6
	code	50
late_label:
	code	51
	code	52

sizeless:
	code	60
	.hidden	hidden_label
hidden_label:
	code	61
	.type	table, @object
	.size	table, 2
table:
	code	62

	.section .debug_abbrev, "", @progbits
.Labbrev:
	# A compilation unit with DW_AT_stmt_list alone.
	.byte	1, 0x11, 0, 0x10, 0x17, 0, 0, 0

	.section .debug_info, "", @progbits
	.long	12
	.short	4
	.long	.Labbrev
	.byte	8, 1
	.long	.Llines

	.section .debug_line, "", @progbits
.Llines:

	.section .note.GNU-stack, "", @progbits
