// Allocates in every way, and through all that can happen to a process.

#include "test/e2e/programs/Modes.h"

#include <cerrno>
#include <csignal>
#include <malloc.h>
#include <new>
#include <sys/mman.h>
#include <sys/wait.h>

#include <dwell.h>

void *volatile Held;
volatile size_t TooMuch = SIZE_MAX / 4;

APART void churn() { TIMES(1000) Held = malloc(100), free(Held); }
APART void *keep(size_t Bytes) { return Held = malloc(Bytes), Held; }
APART void spike(size_t Bytes) { Held = malloc(Bytes), free(Held); }

/// Each size is a bit, so a sum shows which was missed.
APART void inC() {
  void *Aligned = nullptr;
  static const char *volatile Text = "fifteen letters";
  void *volatile Blocks[] = {malloc(0),
                             malloc(1),
                             calloc(1, 2),
                             realloc(nullptr, 4),
                             reallocarray(nullptr, 2, 4),
                             strdup(Text),
                             memalign(64, 32),
                             aligned_alloc(64, 64),
                             posix_memalign(&Aligned, 256, 128) ? nullptr
                                                                : Aligned,
                             valloc(256)};
  for (void *Each : Blocks)
    free(Each);
}

APART void inCxx() {
  constexpr std::align_val_t Wide{256};
  const auto &Quiet = std::nothrow;
  operator delete(Held = operator new(0));
  operator delete(Held = operator new(1), size_t{1});
  operator delete[](Held = operator new[](2), size_t{2});
  operator delete(Held = operator new(4, Quiet), Quiet);
  operator delete[](Held = operator new[](8, Quiet));
  operator delete(Held = operator new(16, Wide), Wide);
  operator delete[](Held = operator new[](32, Wide), size_t{32}, Wide);
  operator delete(Held = operator new(64, Wide, Quiet), Wide, Quiet);
  operator delete[](Held = operator new[](128, Wide, Quiet), Wide);
}

APART void resize() {
  void *Block = Held = malloc(10);
  Block = Held = realloc(Block, 100'000);
  Held = realloc(Block, TooMuch);
  if (Held || errno != ENOMEM)
    abort();
}

int HandlerCalls;

APART void fail() {
  std::set_new_handler([] { ++HandlerCalls, std::set_new_handler(nullptr); });
  try {
    Held = new char[TooMuch];
  } catch (const std::bad_alloc &) {
    SAY("caught after %d\n", HandlerCalls);
  }
  Held = new (std::nothrow) char[TooMuch];
  REQUIRE(!Held);
  Held = malloc(TooMuch);
  REQUIRE(!Held);
}

void everyForm() {
  inC(), inCxx(), resize(), fail();
  WORK();
  churn();
}

void withoutFailures() { inC(), inCxx(), churn(), keep(77), puts("done"); }

APART void *early() { return keep(300); }
APART void *late() { return keep(50'000'000); }

void peak() {
  void *First = early();
  spike(50'000'000);
  free(First);
  late();
}

APART void *handOver(void *) { return churn(), keep(5000); }

/// Half of the blocks are freed after the threads that made them are summed.
void shortThreads() {
  void *Blocks[200];
  for (void *&Each : Blocks) {
    pthread_t Thread;
    pthread_create(&Thread, nullptr, handOver, nullptr);
    pthread_join(Thread, &Each);
  }
  spike(10'000'000);
  dwell_dump("/dev/null");
  TIMES(100) free(Blocks[Round]);
}

void *Passed[64];

APART void *exchange(void *) {
  TIMES(100'000) {
    free(
        __atomic_exchange_n(&Passed[Round % 64], malloc(24), __ATOMIC_ACQ_REL));
  }
  return nullptr;
}

void freedByOthers() {
  pthread_t Threads[4];
  for (pthread_t &Each : Threads)
    pthread_create(&Each, nullptr, exchange, nullptr);
  TIMES(20) dwell_dump("/dev/null");
  for (pthread_t Each : Threads)
    pthread_join(Each, nullptr);
}

void pausedAndReset() {
  void *Old = keep(1'000'000);
  churn();
  dwell_reset();
  free(Old);
  void *Before = keep(10);
  keep(20);
  dwell_pause();
  void *During = keep(400);
  free(Before);
  dwell_resume();
  free(During);
}

APART void inChild() { keep(7); }

void forked() {
  void *Inherited = keep(1000);
  if (!fork()) {
    free(Inherited);
    inChild();
    execl("./app", "app", "crash", nullptr);
  }
  wait(nullptr);
}

void crash() { churn(), raise(SIGSEGV); }

APART void *carve(char *Arena, size_t At, size_t Bytes) {
  dwell_note_alloc(Arena + At, Bytes);
  return Arena + At;
}

void arena() {
  auto *Arena = static_cast<char *>(keep(4096));
  TIMES(100) carve(Arena, Round, 1);
  TIMES(40) dwell_note_free(Arena + Round);
  // These take the place of ten blocks that are still live.
  TIMES(10) carve(Arena, 90 + Round, 1);
  dwell_note_free(Arena + 2000);
  dwell_note_free(nullptr);
}

void inPhases() {
  TIMES(3) {
    const dwell::Phase Outer("load");
    keep(10);
    const dwell::Phase Inner("parse");
    keep(100);
  }
  keep(1000);
}

DWELL_EXTERNAL APART void borrow() { Held = malloc(9); }

void externals() { borrow(), churn(); }

APART void chain(long Count, size_t Bytes) {
  TIMES(Count) * static_cast<void **>(Held = malloc(Bytes)) = nullptr;
}

/// Prints the memory of a million live blocks.
void manyBlocks() {
  const double Before = memoryKiB();
  chain(500'000, 16), chain(400'000, 100), chain(100'000, 500);
  SAY("%.0f\n", memoryKiB() - Before);
}

void manyResets() {
  double Before = 0;
  TIMES(40'000) {
    void *Block = keep(8);
    dwell_reset();
    free(Block);
    if (Round == 100)
      Before = memoryKiB();
  }
  SAY("%.0f\n", memoryKiB() - Before);
}

void sizeOfBlock() { SAY("%zu\n", malloc_usable_size(keep(1))); }

void *mapPages(size_t Bytes) {
  return mmap(nullptr, Bytes, PROT_READ | PROT_WRITE,
              MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

void mapped() {
  TIMES(2) munmap(memset(mapPages(40'000'000), 1, 40'000'000), 40'000'000);
}

void onlyReserved() {
  Held = mapPages(400'000'000);
  memset(keep(40'000'000), 1, 40'000'000);
}

int main(int Count, char **Arguments) {
  MODE(everyForm);
  MODE(withoutFailures);
  MODE(peak);
  MODE(shortThreads);
  MODE(freedByOthers);
  MODE(pausedAndReset);
  MODE(forked);
  MODE(crash);
  MODE(arena);
  MODE(inPhases);
  MODE(externals);
  MODE(manyBlocks);
  MODE(manyResets);
  MODE(sizeOfBlock);
  MODE(mapped);
  MODE(onlyReserved);
  return 2;
}
