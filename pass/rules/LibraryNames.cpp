#include "pass/rules/LibraryNames.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace dwell {
namespace {

bool startsWithAny(StringRef Symbol, std::initializer_list<StringRef> Starts) {
  return any_of(Starts, [&](StringRef Start) {
    return Symbol.take_front(Start.size()) == Start;
  });
}

const StringSet<> &blockingNames() {
  // clang-format off
  static const StringSet<> Names = {
      // Sleeping.
      "sleep", "usleep", "nanosleep", "clock_nanosleep", "thrd_sleep", "pause",
      "sched_yield", "sigsuspend", "sigwait", "sigwaitinfo", "sigtimedwait",
      // Files.
      "read", "readv", "pread", "preadv", "write", "writev", "pwrite", "pwritev",
      "fsync", "fdatasync", "msync", "sync", "flock", "lockf", "sendfile",
      "splice", "copy_file_range",
      // Sockets and queues.
      "accept", "accept4", "connect", "recv", "recvfrom", "recvmsg", "recvmmsg",
      "send", "sendto", "sendmsg", "sendmmsg", "getaddrinfo", "getnameinfo",
      "gethostbyname", "mq_receive", "mq_timedreceive", "mq_send", "mq_timedsend",
      "msgrcv", "msgsnd",
      // Events.
      "poll", "ppoll", "select", "pselect", "epoll_wait", "epoll_pwait",
      "epoll_pwait2", "aio_suspend",
      // Processes.
      "wait", "wait3", "wait4", "waitid", "waitpid", "system", "pclose",
      // Threads.
      "pthread_join", "pthread_timedjoin_np", "pthread_barrier_wait",
      "pthread_cond_wait", "pthread_cond_timedwait", "pthread_cond_clockwait",
      "pthread_mutex_lock", "pthread_mutex_timedlock", "pthread_mutex_clocklock",
      "pthread_rwlock_rdlock", "pthread_rwlock_wrlock",
      "pthread_rwlock_timedrdlock", "pthread_rwlock_timedwrlock",
      "pthread_rwlock_clockrdlock", "pthread_rwlock_clockwrlock",
      "sem_wait", "sem_timedwait", "sem_clockwait", "semop", "semtimedop",
      "thrd_join", "mtx_lock", "mtx_timedlock", "cnd_wait", "cnd_timedwait"};
  // clang-format on
  return Names;
}

} // namespace

StringRef openMPWaitName(StringRef Symbol) {
  static const StringMap<StringRef> Names = {
      {"barrier", "OpenMP barrier"},
      {"cancel_barrier", "OpenMP barrier"},
      {"copyprivate", "OpenMP barrier"},
      // Which of these waits depends on the method that libomp chooses.
      {"reduce", "OpenMP reduction barrier"},
      {"reduce_nowait", "OpenMP reduction barrier"},
      {"end_reduce", "OpenMP reduction barrier"},
      {"fork_call", "OpenMP fork and join barrier"},
      {"fork_call_if", "OpenMP fork and join barrier"},
      {"fork_teams", "OpenMP fork and join barrier"},
      {"omp_taskwait", "OpenMP taskwait"},
      {"omp_taskwait_deps_51", "OpenMP taskwait"},
      {"omp_wait_deps", "OpenMP taskwait"},
      {"end_taskgroup", "OpenMP taskgroup"},
      {"critical", "OpenMP critical"},
      {"critical_with_hint", "OpenMP critical"},
      {"ordered", "OpenMP ordered"}};
  return Symbol.consume_front("__kmpc_") ? Names.lookup(Symbol) : "";
}

StringRef sourceName(StringRef Symbol) {
  if (const StringRef Wait = openMPWaitName(Symbol); !Wait.empty())
    return Wait;
  if (StringRef Inner = Symbol;
      Inner.consume_front("__") && Inner.consume_back("_chk"))
    Symbol = Inner;
  if (StringRef Inner = Symbol;
      Inner.consume_back("64") && blockingNames().contains(Inner))
    Symbol = Inner;
  return Symbol;
}

bool isReserved(StringRef Symbol) {
  return startsWithAny(Symbol, {"__", "_Z", "pthread_", "sem_", "mq_", "aio_",
                                "sched_", "thrd_", "mtx_", "cnd_"});
}

bool isBlockingCall(StringRef Symbol) {
  // These functions of the C++ libraries call libc's waits from code that the
  // pass never sees.
  return blockingNames().contains(sourceName(Symbol)) ||
         startsWithAny(Symbol,
                       {"_ZNSt6thread4joinE", "_ZNSt18condition_variable4waitE",
                        "_ZNSt28__atomic_futex_unsigned_base19_M_futex_wait",
                        "_ZNSt28__atomic_futex_unsigned_base26_M_futex_wait",
                        "_ZNSt3__16thread4joinE", "_ZNSt3__15mutex4lockE",
                        "_ZNSt3__118condition_variable4waitE",
                        "_ZNSt3__111this_thread9sleep_forE"});
}

bool switchesStacks(StringRef Symbol) {
  return Symbol == "swapcontext" || Symbol == "getcontext" ||
         Symbol == "jump_fcontext" || Symbol == "ontop_fcontext" ||
         startsWithAny(Symbol, {"_ZN5boost7context6detail13jump_fcontext",
                                "_ZN5boost7context6detail14ontop_fcontext",
                                "_ZN5boost6fibers", "_ZN5boost10coroutines"});
}

} // namespace dwell
