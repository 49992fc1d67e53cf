// The ELF note by which copies of the runtime find each other, whatever their
// symbols' visibility. process/Copies.cpp reads it.
  .section .note.dwell, "a", %note
  .p2align 2
  .long 6, 4, DWELL_ABI_VERSION
  .asciz "dwell"
  .p2align 2
  .hidden dwellThisCopy
  .long dwellThisCopy - .

  .section .note.GNU-stack, "", %progbits
