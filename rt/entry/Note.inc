// This copy's abi::CopyNote. A note can be found whatever the visibility of the
// copy's symbols.
  .section .note.dwell, "a", %note
  .p2align 2
  .long 6, 4, DWELL_ABI_VERSION
  .asciz "dwell"
  .p2align 2
  .hidden dwellThisCopy
  .long dwellThisCopy - .
