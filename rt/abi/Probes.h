// What compiled probes and the runtime agree on. Any change here needs a new
// ABI version. docs/architecture.md defines window,
// slot and latch.
//
// A window is an address in an array of 32-byte entries. Each site that is
// called often has one offset, the same in every window, and its slot lies at
// that offset. Most windows use few offsets, so they share the array:
//
//   entry     0        1        2        3        4        5
//           +--------+--------+--------+--------+--------+--------+
//           | head A | head B | Key 64 | free   | Key 96 | Key 160|
//           +--------+--------+--------+--------+--------+--------+
//   window A: +0                +64                        +160
//   window B:          +0                         +96
//
// A slot's key is its own offset. From B, offset 32 reaches A's slot and finds
// the key 64, which is a miss. So a matching key proves that the slot belongs
// to this window and this site:
//
//   StartCall:   Caller = Words.Current;  Slot = Caller + Cell.SlotOffset;
//                if (Slot->Key != Cell.SlotOffset) slow path;
//                ++Slot->Calls;  Words.Current = Slot->Callee;
//   CountCall:   The same, but Words.Current stays.
//   EnterCall:   The same, but Slot->Calls stays.
//   FinishCall:  if (Caller >= Words.Latch) slow path;
//                Words.Current = Caller;

#ifndef DWELL_RT_ABI_PROBES_H
#define DWELL_RT_ABI_PROBES_H

#include <stddef.h>
#include <stdint.h>

#include "rt/abi/Symbols.h"

namespace dwell::abi {

/// The start of the thread-local DWELL_THREAD_WORDS.
struct ThreadWords {
  void *Current;
  uintptr_t Latch;
};

struct Slot {
  uint32_t Key;
  /// For the runtime's own use. It never equals NoSlot.
  uint32_t RuntimeKey;
  uint64_t Calls;
  void *Callee;
  void *RuntimeLink;
};
static_assert(sizeof(Slot) == 32);

/// The offset of a site that has no slot yet. It misses in every window.
inline constexpr uint32_t NoSlot = offsetof(Slot, RuntimeKey);

/// What a probe knows of its site. SiteList.h has the rest.
struct SiteCell {
  /// Set in Place until the runtime has noted where the site's function is.
  static constexpr uint32_t StartsFunction = 1U << 31;
  /// The runtime sets this in Place once a sibling call may have put the
  /// function on a stack twice.
  static constexpr uint32_t Recurs = 1U << 30;
  /// And this, once its sibling calls are to be jumps.
  static constexpr uint32_t Jumps = 1U << 29;
  /// Set in Place if its probes use the words of a copy of the runtime that is
  /// not the primary one. Only small offsets are safe from those.
  static constexpr uint32_t UsesOtherWords = 1U << 28;

  /// It starts as NoSlot.
  uint32_t SlotOffset;
  /// For the runtime's own use. It starts as 0.
  uint32_t SiteNumber;
  /// The cell's index in its table, and the flags above.
  uint32_t Place;

  void set(uint32_t Flag) {
    if (!(__atomic_load_n(&Place, __ATOMIC_RELAXED) & Flag))
      __atomic_fetch_or(&Place, Flag, __ATOMIC_RELAXED);
  }

  uint32_t index() const {
    return __atomic_load_n(&Place, __ATOMIC_RELAXED) & (UsesOtherWords - 1);
  }
};
static_assert(sizeof(SiteCell) == 12);

/// An offset from its own address, so that tables need no relocation at load
/// time. Zero is null.
template <class T> struct Relative {
  int32_t Offset;

  T *get() const {
    return Offset ? reinterpret_cast<T *>(reinterpret_cast<intptr_t>(this) +
                                          Offset)
                  : nullptr;
  }
};

/// What the slow paths return: the window to restore, and the one now current.
struct Windows {
  void *Caller;
  void *Callee;
};

/// What a timed call's frame keeps from its start to its finish.
struct TimedStart {
  uint64_t Cycles, Measured;
};

/// Calls into libc that the runtime must know of. Each is reported to
/// `void *DWELL_HOST_CALL(HostCall, int Number, void *Pointer)`.
enum class HostCall : uint8_t {
  BeforeExit,
  BeforeExec,
  BeforeDaemon,
  BeforeThreadExit, ///< The exit system call, which ends one thread.
  BeforeRawFork,    ///< A fork that runs no fork handlers.
  BeforeClone,      ///< Takes the flags and the body; returns the body to run.
  BeforeSoloCall,   ///< A call that needs, or acts on, a single thread.
  AfterSoloCall,
  /// Takes an address in an object that is relocated and not yet initialised.
  ObjectLoaded,
  /// Takes a Restriction and its three arguments, as an array of long that the
  /// runtime may overwrite. AfterRestriction takes the call's result and the
  /// same array.
  BeforeRestriction,
  AfterRestriction,
  /// Takes the frame's address, when setjmp has returned again.
  AfterJump,
  BeforeStackSwitch,
  /// Takes a lock that was found taken.
  BeforeLockWait,
  /// These take a wait's mutex, and then its condition.
  BeforeWaitWithMutex,
  BeforeConditionWait,
  /// Follows either kind of wait, and takes the call's result.
  AfterWait,
  /// Takes a lock that others may be waiting for.
  BeforeRelease,
  /// Takes whether it wakes all waiters, and the condition.
  BeforeSignal,
};

/// The calls by which a program may restrict itself.
enum class Restriction : uint8_t {
  Prctl,
  Seccomp,
  /// The arguments are seccomp_load's own, and the address of
  /// seccomp_export_bpf.
  Libseccomp,
};

} // namespace dwell::abi

#endif
