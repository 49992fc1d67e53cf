#include "rt/process/HeapLink.h"

#include "rt/base/Identity.h"
#include "rt/process/HostCalls.h"
#include "rt/process/Process.h"
#include "rt/support/LoadedObject.h"
#include "rt/support/ThreadStatus.h"
#include "rt/threads/OwnWindow.h"

namespace dwell {
namespace {

/// An allocation does not make a profiled thread of one that has run no probe.
[[gnu::noinline]] abi::AccountId *findPlace() {
  Thread *Self = Locals.Attached ? Process::currentThread() : nullptr;
  if (!Self)
    return nullptr;
  const Row &Context = *currentWindow(*Self).Context.load();
  // The dump has no row for a thread's root, nor for a phase that begins there.
  if (!Context.Parent || (!Context.Parent->Parent && Context.isSwitch()))
    return nullptr;
  return &Context.HeapAccount;
}

/// A short cut for a context that has allocated before.
abi::AccountId *placeOfAccount() {
  if (Thread *Self = Locals.Self; DWELL_LIKELY(Self)) {
    const Window &Current = *Self->Place.resolve(Locals.Current.load());
    if (DWELL_LIKELY(Self->Windows.owns(Current)))
      if (const Row &Context = *Current.Context.load(); Context.HeapAccount)
        return &Context.HeapAccount;
  }
  return findPlace();
}

uint64_t peakResidentBytes() {
  uint64_t KiB;
  return ThreadStatus().find("VmHWM:", KiB) ? KiB * 1024 : 0;
}

constexpr abi::HeapServices Services = {
    placeOfAccount, peakResidentBytes,
    [](void *Address) { onHostCall(abi::HostCall::ObjectLoaded, 0, Address); }};

} // namespace

void attachHeapRecorder() {
  forEachLoadedObject([](const LoadedObject &Each, const char *) {
    Each.forEachNote(
        DWELL_HEAP_NOTE_OWNER, [](const Elf64_Nhdr &Header, Text Contents) {
          if (Header.n_type != DWELL_HEAP_NOTE_TYPE)
            return TheWarnings.addOnce(Warning::OtherHeapRecorder);
          const abi::HeapRecorder *Found =
              reinterpret_cast<const abi::Relative<abi::HeapRecorder> *>(
                  Contents.begin())
                  ->get();
          // A program that has its own may also run under dwell run --heap.
          if (TheHeapRecorder)
            Found->SetPaused(true);
          else
            TheHeapRecorder = Found;
        });
    return true;
  });
  if (!TheHeapRecorder)
    return;
  if (TheSettings.StartsPaused)
    TheHeapRecorder->SetPaused(true);
  // In a plain process the recorder has seen the runtime being loaded.
  if (TheSettings.StartsPaused || TheIdentity.IsPlain.load())
    TheHeapRecorder->Restart(/*IsChild=*/false);
  TheHeapRecorder->Attach(Services);
}

void joinToHeapRecorder(const LoadedObject &Object) {
  if (TheHeapRecorder && TheHeapRecorder->Join)
    TheHeapRecorder->Join(Object);
}

} // namespace dwell
