// The symbols that compiled probes refer to. Assembly includes this too.

#ifndef DWELL_RT_ABI_SYMBOLS_H
#define DWELL_RT_ABI_SYMBOLS_H

#define DWELL_ABI_VERSION 3

// void (SiteTable *), called by every object's constructor. Its
// name is the message that a linker or loader gives for another ABI version.
#define DWELL_ADD_SITES                                                        \
  __dwell_runtime_abi_3_is_needed__link_the_libdwell_that_came_with_the_plugin

#define DWELL_THREAD_WORDS __dwell_thread_words
// The same words, for code that will be linked into a program. The name does
// not match the exported pattern __dwell_*, so the linker can make its offset a
// constant.
#define DWELL_PROGRAM_WORDS __program_words_of_dwell
// The same again, hidden, for code that holds their offset in its instructions.
// The name is the message that a linker gives where that cannot work.
#define DWELL_OWN_WORDS                                                        \
  __code_built_without_fPIC_or_with_dwell_for_program_needs_a_program_with_libdwell_a
#define DWELL_HOST_CALL __dwell_host_call
// int (const uint8_t *Data, uint64_t Offset) says whether a function's
// language-specific data lists the instruction at an offset from its start.
#define DWELL_LISTS_CALL_SITE __dwell_lists_call_site

// The slow paths. Each is a whole probe and returns abi::Windows.
//
// On x86-64 they take their arguments in r11, r10 and rax, return in r11 and
// r10, keep every other register and align the stack themselves. So a function
// that calls nothing else needs no frame, though it may use no red zone.
// Elsewhere they are C functions.

// (SiteCell *). With no cell it only returns the current window.
#define DWELL_START __dwell_start
// (SiteCell *) are its two halves. The first only counts the call. It returns
// only the callee's window, and on x86-64 it may change rax too.
#define DWELL_COUNT __dwell_count
#define DWELL_ENTER __dwell_enter
// (SiteCell *, void *Address) are StartCall and CountCall for a function whose
// slow paths may be moved away from its entry. The address lies near that
// entry, and takes the place of the return address.
#define DWELL_START_FROM __dwell_start_from
#define DWELL_COUNT_FROM __dwell_count_from
// (void *Caller). The first always checks whose window that is, and the second
// tries the fast path before it does.
#define DWELL_FINISH __dwell_finish
#define DWELL_FINISH_WHOLE __dwell_finish_whole
// (SiteCell *, void *Caller, uint64_t Hits) starts from a given window.
#define DWELL_MOVE __dwell_move
// (SiteCell *, void *Own, void *Callers) comes before a sibling call, and takes
// the stack pointers of its function and of that one's caller. It returns
// nothing.
#define DWELL_CHAIN __dwell_chain
// (const WorkMap *, void *Window) returns, in place of the caller's window, the
// Tally for that window's context. Null stands for the current window.
#define DWELL_TALLY __dwell_tally

// size_t (const char *, const char *, size_t Most) counts the bytes with which
// two strings both start. The two may be the same string.
#define DWELL_COMMON_LENGTH __dwell_common_length

// Two C functions for a timed call. `TimedStart (SiteCell *, void *Frame)`
// follows its StartCall, and `void (SiteCell *, void *Caller, TimedStart)`
// takes the place of its FinishCall.
#define DWELL_START_TIMED __dwell_start_timed
#define DWELL_FINISH_TIMED __dwell_finish_timed

// The C functions that a coroutine calls. State is its abi::Coroutine, and
// Frame the address of its frame, which only tells it from others.

// (State, Frame, SiteCell *) counts the call. The cell is null if it is
// skipped.
#define DWELL_CORO_BEGIN __dwell_coro_begin
// (State, Frame) comes before anything can resume it.
#define DWELL_CORO_SUSPEND __dwell_coro_suspend
// (Frame) comes where control leaves it. A second call does nothing.
#define DWELL_CORO_LEAVE __dwell_coro_leave
// (State, Frame, SiteCell *, SiteCell *Await) comes where it is resumed or
// destroyed.
#define DWELL_CORO_RESUME __dwell_coro_resume
// (State, Frame) comes in a landing pad, and where it was not suspended after
// all.
#define DWELL_CORO_STAY __dwell_coro_stay
// (Frame) comes at its final suspension, and before its frame is freed.
#define DWELL_CORO_END __dwell_coro_end

#define DWELL_QUOTE(Text) #Text
#define DWELL_SYMBOL_NAME(Symbol) DWELL_QUOTE(Symbol)

#endif
