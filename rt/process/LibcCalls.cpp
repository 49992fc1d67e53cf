#include "rt/process/LibcCalls.h"

#include <stdarg.h>
#include <unistd.h>

#include "rt/process/HostCalls.h"
#include "rt/process/Process.h"
#include "rt/process/Restrictions.h"
#include "rt/process/ThreadStarts.h"

namespace dwell {
namespace {

using abi::HostCall;

/// None of the functions takes more than five words. Each returns an int.
using Function = int(long, long, long, long, long);

/// Each stand-in is a template, whose argument is its index in the table.
Function *original(unsigned Index);

template <unsigned Index> int exiting(long A, long B, long C, long D, long E) {
  Process::finish({DumpReason::Exit});
  return original(Index)(A, B, C, D, E);
}

template <unsigned Index>
int executing(long A, long B, long C, long D, long E) {
  Process::beforeExecOfLibc();
  return original(Index)(A, B, C, D, E);
}

/// The first entries of the table.
enum ExecWithArray : uint8_t { Execv, Execve, Execvp };

/// libc's execl, execle and execlp would make the system call past the
/// stand-ins, so this gathers their arguments as they do.
template <unsigned Index>
int executingList(const char *File, const char *First, ...) {
  constexpr unsigned WithArray = Index - (Execvp + 1);
  va_list Rest;
  size_t Count = 1;
  va_start(Rest, First);
  while (va_arg(Rest, const char *))
    ++Count;
  va_end(Rest);
  auto **Words = static_cast<const char **>(
      __builtin_alloca((Count + 1) * sizeof(const char *)));
  Words[0] = First;
  va_start(Rest, First);
  for (size_t I = 1; I <= Count; ++I)
    Words[I] = va_arg(Rest, const char *);
  const long Environment = WithArray == Execve ? va_arg(Rest, long) : 0;
  va_end(Rest);
  return executing<WithArray>(reinterpret_cast<long>(File),
                              reinterpret_cast<long>(Words), Environment, 0, 0);
}

template <unsigned Index> int detaching(long A, long B) {
  onHostCall(HostCall::BeforeDaemon, 0, nullptr);
  return original(Index)(A, B, 0, 0, 0);
}

template <unsigned Index> int forking() {
  const int Child = original(Index)(0, 0, 0, 0, 0);
  if (!Child)
    Process::ensureStarted();
  return Child;
}

template <unsigned Index> int alone(long A, long B, long C, long D, long E) {
  onHostCall(HostCall::BeforeSoloCall, 0, nullptr);
  const int Result = original(Index)(A, B, C, D, E);
  onHostCall(HostCall::AfterSoloCall, 0, nullptr);
  return Result;
}

template <unsigned Index>
int restricting(long A, long B, long C, long D, long E) {
  // libc's callers pass the option as an int.
  WatchedRestriction Call(abi::Restriction::Prctl, static_cast<int>(A), B, C);
  const int Result = original(Index)(A, B, C, D, E);
  Call.finish(Result);
  return Result;
}

template <unsigned Index>
int startingThread(long Handle, long Attributes, ThreadStart::Body *Body,
                   void *Argument) {
  ThreadStart Start(Body, Argument);
  const int Error =
      original(Index)(Handle, Attributes, reinterpret_cast<long>(Start.body()),
                      reinterpret_cast<long>(Start.argument()), 0);
  Start.finish(!Error);
  return Error;
}

template <unsigned Index>
int startingC11Thread(long Handle, ThreadStart::Body *Body, void *Argument) {
  ThreadStart Start(Body, Argument);
  const int Error =
      original(Index)(Handle, reinterpret_cast<long>(Start.body()),
                      reinterpret_cast<long>(Start.argument()), 0, 0);
  Start.finish(!Error);
  return Error;
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): the name is a template's.
#define DWELL_CALL(Index, Name, StandIn) DWELL_REDIRECTION(Name, StandIn<Index>)

Redirection Table[] = {DWELL_CALL(Execv, "execv", executing),
                       DWELL_CALL(Execve, "execve", executing),
                       DWELL_CALL(Execvp, "execvp", executing),
                       DWELL_CALL(3, "execl", executingList),
                       DWELL_CALL(4, "execle", executingList),
                       DWELL_CALL(5, "execlp", executingList),
                       DWELL_CALL(6, "execvpe", executing),
                       DWELL_CALL(7, "fexecve", executing),
                       DWELL_CALL(8, "execveat", executing),
                       DWELL_CALL(9, "_exit", exiting),
                       DWELL_CALL(10, "_Exit", exiting),
                       DWELL_CALL(11, "daemon", detaching),
                       DWELL_CALL(12, "_Fork", forking),
                       DWELL_CALL(13, "pthread_create", startingThread),
                       DWELL_CALL(14, "thrd_create", startingC11Thread),
                       DWELL_CALL(15, "prctl", restricting),
                       DWELL_CALL(16, "unshare", alone),
                       DWELL_CALL(17, "setns", alone),
                       DWELL_CALL(18, "setuid", alone),
                       DWELL_CALL(19, "seteuid", alone),
                       DWELL_CALL(20, "setreuid", alone),
                       DWELL_CALL(21, "setresuid", alone),
                       DWELL_CALL(22, "setfsuid", alone),
                       DWELL_CALL(23, "setgid", alone),
                       DWELL_CALL(24, "setegid", alone),
                       DWELL_CALL(25, "setregid", alone),
                       DWELL_CALL(26, "setresgid", alone),
                       DWELL_CALL(27, "setfsgid", alone),
                       DWELL_CALL(28, "setgroups", alone),
                       DWELL_CALL(29, "initgroups", alone),
                       DWELL_CALL(30, "capset", alone)};

Function *original(unsigned Index) {
  return reinterpret_cast<Function *>(Table[Index].Original);
}

} // namespace

Redirections libcCalls() { return Table; }

} // namespace dwell
