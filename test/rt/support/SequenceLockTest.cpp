#include "rt/support/SequenceLock.h"

#include <gtest/gtest.h>

namespace dwell {
namespace {

void nothing() {}

TEST(SequenceLock, AReadGivesTheVersionOfTheLastWrite) {
  SequenceLock Lock = {};
  EXPECT_EQ(Lock.read(nothing), 0U);
  Lock.write(41, nothing);
  Lock.write(nothing);
  EXPECT_EQ(Lock.read(nothing), 42U);
}

TEST(SequenceLock, AReadThatMeetsAWriteIsTorn) {
  SequenceLock Lock = {};
  EXPECT_EQ(Lock.read([&] { Lock.write(nothing); }), SequenceLock::Torn);
  Lock.write([&] { EXPECT_EQ(Lock.read(nothing), SequenceLock::Torn); });
}

TEST(SequenceLock, AWriterThatNeverFinishesHoldsUpNoOther) {
  SequenceLock Lock = {};
  EXPECT_THROW(Lock.write([] { throw 0; }), int);
  EXPECT_EQ(Lock.read(nothing), SequenceLock::Torn);
  Lock.write(nothing);
  EXPECT_EQ(Lock.read(nothing), 2U);
}

} // namespace
} // namespace dwell
