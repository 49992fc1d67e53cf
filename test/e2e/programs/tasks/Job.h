// A small coroutine type and a queue that resumes it, for the tests of tasks.

#ifndef DWELL_TEST_E2E_PROGRAMS_TASKS_JOB_H
#define DWELL_TEST_E2E_PROGRAMS_TASKS_JOB_H

#include "test/e2e/programs/Program.h"

#include <coroutine>
#include <deque>
#include <dwell.h>
#include <exception>
#include <utility>

using Handle = std::coroutine_handle<>;

inline std::deque<Handle> Ready;

struct Requeue : std::suspend_always {
  void await_suspend(Handle Waiter) { Ready.push_back(Waiter); }
};

/// It starts when it is awaited, and transfers control back at its end.
struct Job {
  struct promise_type {
    struct Return : std::suspend_always {
      Handle await_suspend(std::coroutine_handle<promise_type> Own) noexcept {
        return Own.promise().Waiter;
      }
    };
    Job get_return_object() {
      return Job(std::coroutine_handle<promise_type>::from_promise(*this));
    }
    std::suspend_always initial_suspend() { return {}; }
    Return final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { Thrown = std::current_exception(); }

    Handle Waiter = std::noop_coroutine();
    std::exception_ptr Thrown;
  };

  explicit Job(std::coroutine_handle<promise_type> Frame) : Frame(Frame) {}
  Job(Job &&Other) noexcept : Frame(std::exchange(Other.Frame, {})) {}
  ~Job() {
    if (Frame)
      Frame.destroy();
  }

  bool await_ready() { return false; }
  Handle await_suspend(Handle Waiter) {
    Frame.promise().Waiter = Waiter;
    return Frame;
  }
  void await_resume() {
    if (Frame.promise().Thrown)
      std::rethrow_exception(Frame.promise().Thrown);
  }

  std::coroutine_handle<promise_type> Frame;
};

/// It starts at once, and frees itself at its end.
struct Eager {
  struct promise_type {
    Eager get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { abort(); }
  };
};

APART inline void afterResumption() { EFFECT(); }

APART inline void *resumeFirst(void *Unused) {
  const Handle First = Ready.front();
  Ready.pop_front();
  First.resume();
  afterResumption();
  return Unused;
}

/// Each resumption gets a new thread, after a pause.
APART inline void drain(unsigned PauseUs = 0) {
  while (!Ready.empty()) {
    if (PauseUs)
      usleep(PauseUs);
    ON_THREADS(1, resumeFirst);
  }
}

#endif // DWELL_TEST_E2E_PROGRAMS_TASKS_JOB_H
