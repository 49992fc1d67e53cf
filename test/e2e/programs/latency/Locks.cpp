// In each mode, hog holds a lock for 40 ms while another thread wants it, three
// times. A hog that lets go before the waiter has asked would not be blamed, so
// the time is long.

#include "test/e2e/programs/Modes.h"

#include <condition_variable>
#include <mutex>
#include <shared_mutex>
#include <thread>

pthread_barrier_t Held;
pthread_mutex_t Mutex = PTHREAD_MUTEX_INITIALIZER;
pthread_rwlock_t ReadWrite = PTHREAD_RWLOCK_INITIALIZER;
pthread_cond_t Condition = PTHREAD_COND_INITIALIZER;
std::mutex Standard;
std::shared_mutex Shared;
std::condition_variable Changed;
bool IsDone;

enum Kind : unsigned char {
  Plain,
  ReadersWait,
  WriterWaitsForReader,
  WriterWaitsForWriter,
  OnCondition,
  Guard,
  SharedGuard,
  OnVariable,
  GivesUp,
};

INLINED void hold() {
  pthread_barrier_wait(&Held);
  usleep(40'000);
}

APART void hog(Kind How) {
  if (How == Plain || How == OnCondition || How == GivesUp) {
    pthread_mutex_lock(&Mutex);
    hold();
    while (How == OnCondition && !IsDone)
      pthread_cond_wait(&Condition, &Mutex);
    if (How == GivesUp)
      pthread_barrier_wait(&Held);
    pthread_mutex_unlock(&Mutex);
  } else if (How == Guard || How == OnVariable) {
    std::unique_lock<std::mutex> Own(Standard);
    hold();
    while (How == OnVariable && !IsDone)
      Changed.wait(Own);
  } else if (How == SharedGuard) {
    const std::lock_guard<std::shared_mutex> Own(Shared);
    hold();
  } else {
    if (How == WriterWaitsForReader)
      pthread_rwlock_rdlock(&ReadWrite);
    else
      pthread_rwlock_wrlock(&ReadWrite);
    hold();
    pthread_rwlock_unlock(&ReadWrite);
  }
}

APART void polite(Kind How) {
  if (How == Plain || How == OnCondition) {
    pthread_mutex_lock(&Mutex);
    IsDone = true;
    pthread_mutex_unlock(&Mutex);
    pthread_cond_signal(&Condition);
  } else if (How == GivesUp) {
    timespec Soon;
    clock_gettime(CLOCK_REALTIME, &Soon);
    Soon.tv_nsec = 999'999'999 - (999'999'999 - Soon.tv_nsec) / 100 * 99;
    REQUIRE(pthread_mutex_timedlock(&Mutex, &Soon) == ETIMEDOUT);
    pthread_barrier_wait(&Held);
  } else if (How == Guard || How == OnVariable) {
    const std::lock_guard<std::mutex> Own(Standard);
    IsDone = true;
    Changed.notify_one();
  } else if (How == SharedGuard) {
    const std::shared_lock<std::shared_mutex> Own(Shared);
  } else {
    if (How == ReadersWait)
      pthread_rwlock_rdlock(&ReadWrite);
    else
      pthread_rwlock_wrlock(&ReadWrite);
    pthread_rwlock_unlock(&ReadWrite);
  }
}

/// The holder's thread ends as soon as it has let go.
int main(int, char **Arguments) {
  const auto How = static_cast<Kind>(atoi(Arguments[1]));
  pthread_barrier_init(&Held, nullptr, 2);
  TIMES(3) {
    IsDone = false;
    std::thread Holder(hog, How);
    WORK();
    pthread_barrier_wait(&Held);
    polite(How);
    Holder.join();
  }
}
