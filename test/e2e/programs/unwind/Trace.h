// For programs that call the runtime's unwinder themselves. They have no
// probes, and link libdwell.a. Each prints the cases that it has passed, and
// ends at the first that fails.

#include <stdio.h>
#include <stdlib.h>
#include <sys/uio.h>
#include <unistd.h>
#include <unwind.h>

#include "rt/sampling/Unwinder.h"
#include "rt/support/LoadedObject.h"

#define NOINLINE __attribute__((noinline))
// It keeps the call before it from becoming a jump.
#define KEEP_FRAME() asm volatile("" ::: "memory")
#define EXPECT(Condition)                                                      \
  ((Condition) ? void() : fail(__FILE__, __LINE__, #Condition))
#define RUN(Case) (Case(), puts(#Case))

using dwell::Stack;

inline thread_local dwell::Thread Self;
/// The result of the thread's last unwind.
inline thread_local Stack Last;

[[noreturn]] inline void fail(const char *File, int Line, const char *What) {
  fflush(stdout);
  fprintf(stderr, "%s:%d: %s\n%s stack:\n", File, Line, What,
          Last.IsWhole ? "whole" : "cut");
  for (unsigned I = 0; I < Last.Size && I < 40; ++I) {
    const auto [In, Address] = Last.Frames[I].Where;
    fprintf(stderr, "  %s %#lx\n", In && In->File ? In->File->chars() : "?",
            Address);
  }
  _exit(1);
}

/// The copy is mapped, since some threads have very small stacks.
inline void keep(const Stack &Found) {
  static thread_local dwell::Frame *Copy;
  if (!Copy)
    Copy = static_cast<dwell::Frame *>(
        dwell::mapPages(Stack::MaxDepth * sizeof *Copy));
  for (unsigned I = 0; I < Found.Size; ++I)
    Copy[I] = Found.Frames[I];
  Last = {Copy, Found.Size, Found.IsWhole};
}

/// Its own frame comes first.
NOINLINE inline void trace() {
  const dwell::SignalsBlocked Blocked;
  dwell::unwindFromHere(
      Self, [](dwell::Thread &, const Stack &Found, void *) { keep(Found); },
      nullptr);
}

inline void trace(void *Context) {
  const dwell::SignalsBlocked Blocked;
  keep(dwell::unwind(Self, *static_cast<ucontext_t *>(Context)));
}

inline uintptr_t inFile(uintptr_t Address) {
  uintptr_t Bias = 0;
  dwell::forEachLoadedObject(
      [&](const dwell::LoadedObject &Each, const char *) {
        Bias = Each.holds(Address) ? Each.Bias : 0;
        return !Each.holds(Address);
      });
  return Address - Bias;
}

/// The address of the frame that will return to \p Return.
inline uintptr_t callBefore(const void *Return) {
  return inFile(reinterpret_cast<uintptr_t>(Return) - 1);
}
#define CALLER callBefore(__builtin_return_address(0))

inline bool hasFrame(uintptr_t Address) {
  for (unsigned I = 0; I < Last.Size; ++I)
    if (Last.Frames[I].Where.Address == Address)
      return true;
  return false;
}

inline const dwell::Instruction &outermost() {
  return Last.Frames[Last.Size - 1].Where;
}

/// Expects that libgcc finds the same frames, apart from those that end a
/// signal. It compares all but the \p Skipped innermost of dwell's.
inline void expectAsLibgcc(unsigned Skipped) {
  static thread_local uintptr_t Addresses[200];
  static thread_local unsigned Count;
  Count = 0;
  _Unwind_Backtrace(
      [](_Unwind_Context *Frame, void *) {
        int IsInterrupted;
        const uintptr_t Address = _Unwind_GetIPInfo(Frame, &IsInterrupted);
        Count -= IsInterrupted;
        if (Address && Count < 200)
          Addresses[Count++] = inFile(Address - !IsInterrupted);
        return _URC_NO_REASON;
      },
      nullptr);
  EXPECT(Last.IsWhole && Last.Size > Skipped && Count >= Last.Size - Skipped);
  for (unsigned I = 1; I <= Last.Size - Skipped; ++I)
    EXPECT(Last.Frames[Last.Size - I].Where.Address == Addresses[Count - I]);
}

/// An emulator may lack the system call that reads a fiber's stack.
inline bool kernelCopies() {
  char From = 0, To;
  const iovec Local = {&To, 1}, Remote = {&From, 1};
  return process_vm_readv(getpid(), &Local, 1, &Remote, 1, 0) == 1;
}

inline void handle(int Signal, dwell::SignalHandler *Handler, int Flags = 0) {
  struct sigaction Action = {};
  Action.sa_sigaction = Handler;
  Action.sa_flags = SA_SIGINFO | Flags;
  sigaction(Signal, &Action, nullptr);
}
