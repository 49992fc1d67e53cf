// Threads take coroutines from one queue, so a frame can be resumed or freed
// before the thread that suspended it has left it.

#include "test/e2e/programs/tasks/Job.h"

#include <atomic>
#include <mutex>

static std::mutex Lock;
static std::atomic<int> Left = 1000;

struct Post : std::suspend_always {
  void await_suspend(Handle Waiter) {
    const std::lock_guard Held(Lock);
    Ready.push_back(Waiter);
  }
};

APART void step() { EFFECT(); }

Eager background() {
  TIMES(4) {
    co_await Post();
    step();
  }
  --Left;
}

DWELL_TIMED Eager request() {
  const dwell::Phase Open("serving");
  background();
  TIMES(3) {
    co_await Post();
    step();
  }
  --Left;
}

APART void *serve(void *Unused) {
  while (Left) {
    std::unique_lock Held(Lock);
    if (Ready.empty())
      continue;
    const Handle First = Ready.front();
    Ready.pop_front();
    Held.unlock();
    First.resume();
  }
  return Unused;
}

int main() {
  TIMES(40) {
    Left = 1000;
    TIMES(500) request();
    ON_THREADS(3, serve);
  }
}
