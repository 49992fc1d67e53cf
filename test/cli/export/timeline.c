// A program with every kind of event, and phases that do and do not nest with
// its calls.
#define _GNU_SOURCE
#include <dwell.h>
#include <pthread.h>
#include <time.h>
#include <unistd.h>

/// On a busy core, a thread that often reads its CPU clock is switched out
/// between the kernel's ticks, and so misses samples.
__attribute__((noinline)) void spin(clock_t Ticks) {
  for (const clock_t End = clock() + Ticks; clock() < End;)
    for (volatile int I = 0; I < 10000000; ++I) {
    }
}

DWELL_TIMED void draw(void) { dwell_count("frames", 1); }

DWELL_TIMED void frame(void) {
  draw();
  usleep(100);
}

DWELL_TIMED void start(void) { dwell_phase_begin("across", "a \"b\""); }

void *work(void *Unused) {
  pthread_setname_np(pthread_self(), "worker");
  start();
  frame();
  dwell_phase_end("across");
  return Unused;
}

DWELL_TIMED void hang(void) {
  dwell_dump("timeline.dwell");
  _exit(0);
}

int main(void) {
  dwell_phase_begin("play", NULL);
  for (int I = 0; I < 200; ++I)
    frame();
  spin(CLOCKS_PER_SEC / 10);
  dwell_phase_end("play");
  pthread_t Worker;
  pthread_create(&Worker, NULL, work, NULL);
  pthread_join(Worker, NULL);
  hang();
}
