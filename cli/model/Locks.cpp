#include "cli/model/Locks.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {
namespace {

bool startsWithAny(StringRef Symbol, ArrayRef<StringRef> Starts) {
  return any_of(Starts, [&](StringRef Start) {
    return Symbol.take_front(Start.size()) == Start;
  });
}

bool containsAny(StringRef Symbol, ArrayRef<StringRef> Parts) {
  return any_of(Parts, [&](StringRef Part) { return Symbol.contains(Part); });
}

/// Whether the mangled \p Symbol is in libstdc++ or libc++, or is a lambda in
/// one of their functions.
bool isOfCxxLibrary(StringRef Symbol) {
  return Symbol.consume_front("_Z") &&
         startsWithAny(Symbol.ltrim("ZNKL").ltrim("0123456789"),
                       {"St", "__gnu_cxx", "__gthread_"});
}

} // namespace

bool isLockWrapper(StringRef Symbol) {
  if (startsWithAny(Symbol,
                    {"pthread_mutex_", "pthread_rwlock_", "pthread_cond_",
                     "mtx_unlock", "cnd_wait", "cnd_timedwait"}))
    return true;
  // A name may be among the template arguments, as where ~scoped_lock calls
  // std::apply. The program's own code is inlined into the invokers of
  // std::function and std::thread, whatever their arguments are.
  return isOfCxxLibrary(Symbol) &&
         containsAny(Symbol,
                     {"5mutex", "_mutex", "_rwlock", "10lock_guard",
                      "11unique_lock", "11shared_lock", "11scoped_lock",
                      "condition_variable", "_condvar", "__gthread_cond"}) &&
         !containsAny(Symbol, {"_Function_handler", "10__function",
                               "_State_impl", "__thread_proxy"});
}

bool waitsForLock(StringRef Symbol) {
  if (startsWithAny(Symbol, {"pthread_mutex_", "pthread_rwlock_", "mtx_"}))
    return Symbol.contains("lock") && !containsAny(Symbol, {"unlock", "_try"});
  // libc++ takes its locks in its shared library.
  return startsWithAny(Symbol, {"_ZNSt3__1"}) &&
         containsAny(Symbol,
                     {"mutex4lockE", "mutex_base4lockE", "11lock_sharedE"});
}

} // namespace dwell
