// Stacks whose tables or contents are wrong, or that others change meanwhile.

#include <dlfcn.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <initializer_list>

#include "Trace.h"
#include "rt/support/Filters.h"

using Caller = void(void (*)(), uintptr_t);
extern "C" Caller callWithoutTable, callWithWrongFrame, callWithWrongReturn,
    callOnNewStack;

namespace {

constexpr size_t Page = dwell::LargestPage;

uintptr_t mapped(size_t Bytes, int Protection = PROT_READ | PROT_WRITE) {
  return reinterpret_cast<uintptr_t>(
      mmap(nullptr, Bytes, Protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
}

uintptr_t Call;

NOINLINE void callee() {
  Call = CALLER;
  trace();
  KEEP_FRAME();
}

void expectCutAtCaller() {
  EXPECT(!Last.IsWhole && Last.Size == 3 && outermost().Address == Call);
}

void noTable() {
  callWithoutTable(callee, 0x10);
  expectCutAtCaller();
}

void wrongFrame() {
  // To read a page beyond the end of a file raises SIGBUS.
  const auto PastEnd = reinterpret_cast<uintptr_t>(
      mmap(nullptr, Page, PROT_READ, MAP_SHARED, fileno(tmpfile()), 0));
  const uintptr_t Frames[] = {0,       0x10,      UINTPTR_MAX - 20,
                              PastEnd, 1UL << 50, mapped(Page, PROT_NONE)};
  for (const uintptr_t Frame : Frames) {
    callWithWrongFrame(callee, Frame);
    expectCutAtCaller();
  }
}

void frameThatIsItsOwnCaller() {
  callWithWrongFrame([] { Call = (uintptr_t)__builtin_return_address(0); }, 0);
  uintptr_t Frame[2] = {reinterpret_cast<uintptr_t>(Frame), Call};
  callWithWrongFrame(callee, Frame[0]);
  EXPECT(!Last.IsWhole && Last.Size <= 4);
}

void wrongReturn() {
  const uintptr_t Returns[] = {0,
                               0x10,
                               UINTPTR_MAX,
                               reinterpret_cast<uintptr_t>(&Call),
                               reinterpret_cast<uintptr_t>(stdout),
                               reinterpret_cast<uintptr_t>(callWithWrongFrame) +
                                   1,
                               mapped(Page) + 64,
                               mapped(Page, PROT_NONE) + 64};
  for (const uintptr_t Return : Returns) {
    callWithWrongReturn(callee, Return);
    expectCutAtCaller();
  }
}

void fiberMadeByHand() {
  callOnNewStack(callee, mapped(16 * Page) + 16 * Page);
  EXPECT(Last.IsWhole == kernelCopies());
  EXPECT(!Last.IsWhole || (Last.Size == 3 && outermost().Address == Call));
}

void generatedCode() {
  auto *Code = reinterpret_cast<char *>(
      mapped(Page, PROT_READ | PROT_WRITE | PROT_EXEC));
  memcpy(Code, reinterpret_cast<void *>(callWithoutTable), 32);
  __builtin___clear_cache(Code, Code + 32);
  reinterpret_cast<Caller *>(Code)(callee, 0);
  if (!kernelCopies())
    return EXPECT(!Last.IsWhole && Last.Size == 2);
  expectCutAtCaller();
  EXPECT(outermost().In == &dwell::GeneratedCode);
}

ucontext_t contextAt(uintptr_t Address, uintptr_t Pointer, uintptr_t Others) {
  ucontext_t Context = {};
#ifdef __x86_64__
  for (greg_t &Register : Context.uc_mcontext.gregs)
    Register = Others;
  Context.uc_mcontext.gregs[REG_RIP] = Address;
  Context.uc_mcontext.gregs[REG_RSP] = Pointer;
#else
  for (auto &Register : Context.uc_mcontext.regs)
    Register = Others;
  Context.uc_mcontext.pc = Address;
  Context.uc_mcontext.sp = Pointer;
#endif
  return Context;
}

/// The stack holds addresses in libc's code, in itself, and just outside it.
void randomStacks() {
  constexpr size_t Words = Page / sizeof(uintptr_t);
  const uintptr_t Guarded = mapped(3 * Page, PROT_NONE) + Page;
  mprotect(reinterpret_cast<void *>(Guarded), Page, PROT_READ | PROT_WRITE);
  uintptr_t Own[Words];
  trace();
  const uintptr_t Libc = reinterpret_cast<uintptr_t>(qsort);
  uintptr_t Returns[8] = {};
  for (unsigned I = 0; I < Last.Size && I < 8; ++I) {
    const auto [In, Address] = Last.Frames[I].Where;
    const uintptr_t Near =
        In->IsProgram ? reinterpret_cast<uintptr_t>(callee) : Libc;
    Returns[I] = Address + 1 + Near - inFile(Near);
  }
  srandom(1);
  unsigned Longer = 0;
  for (unsigned Round = 0; Round < 40; ++Round) {
    const uintptr_t Start =
        Round % 2 ? Guarded : reinterpret_cast<uintptr_t>(Own);
    auto InCode = [&] { return Libc + random() % 500'000; };
    auto NearStack = [&] { return Start - 64 + random() % (Words + 16) * 8; };
    for (size_t I = 0; I < Words; ++I)
      reinterpret_cast<uintptr_t *>(Start)[I] = random() % 2
                                                    ? Returns[random() % 8]
                                                : random() % 2 ? InCode()
                                                               : NearStack();
    for (unsigned Try = 0; Try < 200; ++Try) {
      ucontext_t Context = contextAt(InCode(), NearStack(), NearStack());
      trace(&Context);
      for (unsigned I = 0; I < Last.Size; ++I)
        EXPECT(Last.Frames[I].Where.In);
      Longer += Last.Size > 2;
    }
  }
  EXPECT(Longer > 100);
}

using Plugin = void *(void *(*)());

void *callPlugin(void *Library, void *(*Function)()) {
  return reinterpret_cast<Plugin *>(dlsym(Library, "callFromPlugin"))(Function);
}

void *traceFromPlugin() {
  Call = CALLER;
  trace();
  return __builtin_return_address(0);
}

/// The two libraries have frames of different sizes at the same addresses.
void libraryInAnothersPlace() {
  for (const char *File : {"./one.so", "./two.so", "./one.so"}) {
    void *Library = dlopen(File, RTLD_NOW);
    callPlugin(Library, traceFromPlugin);
    EXPECT(Last.IsWhole == kernelCopies());
    EXPECT(!Last.IsWhole || (Last.Frames[2].Where.Address == Call &&
                             Last.Frames[2].Where.In->Given->isSpelled(File)));
    dlclose(Library);
  }
}

/// Each unwind meets a return address in a library, and then a stack, that
/// another thread keeps mapping and unmapping.
void whileOthersUnmap() {
  static dwell::Atomic<uintptr_t> Return, Memory;
  static dwell::Atomic<bool> IsDone;
  pthread_t Id;
  pthread_create(
      &Id, nullptr,
      [](void *) -> void * {
        for (unsigned Round = 0; Round < 1500; ++Round) {
          void *Library = dlopen(Round % 2 ? "./one.so" : "./two.so", RTLD_NOW);
          Return.store(reinterpret_cast<uintptr_t>(
              callPlugin(Library, [] { return __builtin_return_address(0); })));
          Memory.store(mapped(Page));
          if (Round % 100 == 0)
            usleep(1000);
          dlclose(Library);
          munmap(reinterpret_cast<void *>(Memory.load()), Page);
        }
        IsDone.store(true);
        return nullptr;
      },
      nullptr);
  unsigned InLibrary = 0;
  while (!IsDone.load()) {
    callWithWrongReturn(trace, Return.load());
    InLibrary += Last.Size > 2;
    callWithWrongFrame(trace, Memory.load());
  }
  pthread_join(Id, nullptr);
  EXPECT(InLibrary || !kernelCopies());
}

/// It is opened before the runtime starts, and has a first library's name.
void *Early;
[[gnu::section(".preinit_array"), gnu::used]] void (*OpenEarly)() = [] {
  Early = dlopen("./namesake/needed.so", RTLD_NOW);
};

/// The filter kills the process if it asks the kernel for a copy.
void underFilter(bool IsKnown) {
  sock_filter Code[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_process_vm_readv, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  const sock_fprog Program = {sizeof Code / sizeof *Code, Code};
  // An unknown filter cannot be told from one that the process started with.
  if (!kernelCopies() || (!IsKnown && dwell::TheFilters.numInherited()))
    return;
  fflush(stdout);
  if (!fork()) {
    if (IsKnown)
      dwell::TheFilters.add(*dwell::Filter::copyOf(Code, Program.len));
    EXPECT(!prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) &&
           !dwell::makeProgramsCall(
               {SYS_prctl,
                {PR_SET_SECCOMP, SECCOMP_MODE_FILTER, (long)&Program}}));
    // The program needs this library only through another.
    callPlugin(RTLD_DEFAULT, traceFromPlugin);
    EXPECT(Last.IsWhole);
    wrongFrame();
    callOnNewStack(callee, mapped(16 * Page) + 16 * Page);
    EXPECT(!Last.IsWhole);
    callPlugin(Early, traceFromPlugin);
    EXPECT(!Last.IsWhole && Last.Size == 2);
    _exit(0);
  }
  int Status;
  wait(&Status);
  EXPECT(Status == 0);
}

void filters() {
  underFilter(true);
  underFilter(false);
}

} // namespace

int main() {
  RUN(noTable);
  RUN(wrongFrame);
  RUN(frameThatIsItsOwnCaller);
  RUN(wrongReturn);
  RUN(fiberMadeByHand);
  RUN(generatedCode);
  RUN(randomStacks);
  RUN(libraryInAnothersPlace);
  RUN(whileOthersUnmap);
  RUN(filters);
}
