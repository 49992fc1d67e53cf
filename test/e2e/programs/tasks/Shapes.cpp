// Each kind of coroutine calls step, so the paths to step show where it stood.

#include "test/e2e/programs/tasks/Job.h"

#include <vector>

static void *volatile Kept;

APART void step() { Kept = malloc(100), free(Kept); }

struct StepAtExit {
  ~StepAtExit() { step(); }
};

Job shared() {
  step();
  co_await Requeue();
  step();
}
Job heavy() { TIMES(3) co_await shared(); }
Job light() { co_await shared(); }

Eager eager() {
  step();
  co_await shared();
  step();
}

Job thrower() {
  co_await Requeue();
  const StepAtExit Unwound;
  throw 1;
}

Job catcher() {
  try {
    co_await thrower();
  } catch (int) {
    step();
  }
}

Job abandoned() {
  const StepAtExit Destroyed;
  co_await std::suspend_always();
}

struct Decline : std::suspend_always {
  APART bool await_suspend(Handle) {
    step();
    return Kept == this;
  }
};

Job declined() {
  const dwell::Phase Open("declining");
  co_await Decline();
  step();
}

Job generate() {
  for (;;) {
    step();
    co_await std::suspend_always();
  }
}

/// The optimiser can put this coroutine's frame and code in the function.
APART void consume() {
  const Job Source = generate();
  TIMES(7) {
    Source.Frame.resume();
    afterResumption();
  }
}

/// An exception leaves it through the call that resumed it.
struct Leaky {
  struct promise_type {
    Leaky get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { throw; }
  };
  Handle Frame;
};

Leaky leaky() {
  const dwell::Phase Open("leaking");
  throw 1;
  co_return;
}

APART void catchFromResumption() {
  const Leaky Started = leaky();
  try {
    Started.Frame.resume();
  } catch (int) {
    afterResumption();
  }
  Started.Frame.destroy();
}

DWELL_SKIP Job skipped() { co_await shared(); }
Job aboveSkipped() { co_await skipped(); }

Job descend(int Depth) {
  if (Depth)
    co_await descend(Depth - 1);
  step();
}

APART void startEager() {
  eager();
  afterResumption();
}

APART void dropEarly(Job Started) { Started.Frame.resume(); }

int main() {
  std::vector<Job> Jobs;
  for (Job (*Start)() :
       {heavy, light, light, catcher, declined, aboveSkipped}) {
    Jobs.push_back(Start());
    Ready.push_back(Jobs.back().Frame);
  }
  Jobs.push_back(descend(200));
  Ready.push_back(Jobs.back().Frame);
  startEager();
  drain();
  dropEarly(abandoned());
  consume();
  catchFromResumption();
}
