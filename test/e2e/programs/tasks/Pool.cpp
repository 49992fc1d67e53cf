#include "test/e2e/programs/Program.h"

#include <csetjmp>
#include <deque>
#include <dwell.h>
#include <functional>
#include <memory>

static std::deque<std::function<void()>> Queue;
static long Left = 200000;

APART void job() { EFFECT(); }
APART void between() { EFFECT(); }

APART void upload() {
  const dwell::Phase Open("uploading");
  TIMES(30) Queue.emplace_back(dwell::carry(job));
}

APART void browse() { TIMES(10) Queue.emplace_back(dwell::carry(job)); }

APART void fail() {
  job();
  throw 1;
}
APART void postFailure() { Queue.emplace_back(dwell::carry(fail)); }

APART void again() {
  const dwell::Phase Open("round");
  if (--Left)
    Queue.emplace_back(dwell::carry(again));
}

APART void *work(void *Unused) {
  const dwell::Phase Open("working");
  for (; !Queue.empty(); Queue.pop_front()) {
    try {
      Queue.front()();
    } catch (int) {
      EFFECT();
    }
    between();
  }
  return Unused;
}

/// Arguments, results and callables that can only be moved pass through.
APART void forwards() {
  auto Add = dwell::carry([Own = std::make_unique<int>(1)](
                              std::unique_ptr<int> More) mutable -> int & {
    return *Own += *More;
  });
  REQUIRE(++Add(std::make_unique<int>(2)) == 4);
  const auto Twice = dwell::carry([](int Value) { return 2 * Value; });
  REQUIRE(Twice(3) == 6);
}

APART dwell_task *origin() {
  const dwell::Phase Open("origin");
  return dwell_task_here();
}

static jmp_buf Back;

APART void enterAndJump(dwell_task *Task) {
  dwell_task_enter(Task);
  job();
  longjmp(Back, 1);
}

APART void jumps() {
  dwell_task *Task = origin();
  if (!setjmp(Back))
    enterAndJump(Task);
  between();
  const dwell_call None = dwell_task_enter(nullptr);
  between();
  dwell_finish_call(None);
}

int main() {
  upload();
  browse();
  postFailure();
  again();
  ON_THREADS(1, work);
  forwards();
  jumps();
}
