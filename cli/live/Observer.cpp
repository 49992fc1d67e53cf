#include "cli/live/Observer.h"

#include "cli/dump/DumpList.h"
#include "cli/support/Failure.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <thread>
#include <unistd.h>

using namespace llvm;
using namespace std::chrono;

namespace dwell {
namespace {

/// A round gives up once no process has made progress for this long.
constexpr seconds Patience{5};
/// How long a round waits for a process to start its thread.
constexpr milliseconds ThreadPatience{100};
/// A root of less than this age may still be a shell or a launcher.
constexpr seconds LaunchTime{1};
constexpr milliseconds ShortestPollGap{50};
/// Polling takes at most one part in this many of a core.
constexpr int PollCoreParts = 50;

uint64_t epochNs() {
  return nanoseconds(system_clock::now().time_since_epoch()).count();
}

Expected<LiveProcess> findRoot(StringRef Typed) {
  pid_t Pid = 0;
  if (!to_integer(Typed.trim(), Pid, 10) || Pid <= 0)
    return failure("'" + Typed +
                   "' is not a process id; 'pgrep -o NAME' prints one");
  const std::optional<LiveProcess> Root = LiveProcess::find(Pid);
  if (kill(Pid, 0) != 0 && errno == EPERM)
    return failure((Root ? Root->describe() : "pid " + itostr(Pid)) + " " +
                   MayNotSignal);
  if (!Root)
    return failure("no running process has the id " + Twine(Pid));
  if (const pid_t Owner = Root->processId(); Owner != Pid)
    return failure(Twine(Pid) + " is a thread of the process " + Twine(Owner) +
                   "; name that, and choose the thread with --thread " +
                   Twine(Pid));
  return *Root;
}

} // namespace

Expected<std::unique_ptr<Observer>> Observer::start(StringRef Pid) {
  Expected<LiveProcess> Root = findRoot(Pid);
  if (!Root)
    return Root.takeError();
  std::unique_ptr<Observer> New(new Observer(*Root));
  if (Error E = New->open())
    return E;
  return New;
}

bool Observer::hasRootAnswered() const {
  return any_of(Members, [&](const Member &Each) {
    return Each.hasAnswered() && Each.facts().Pid == Root.Pid;
  });
}

size_t Observer::numAnswers() const {
  return count_if(Members, std::mem_fn(&Member::hasAnswered));
}

Error Observer::open() {
  // The wait for one process must not count in the span of the others.
  for (bool HasGivenUp = false;;) {
    Accounts = Ledger(epochNs());
    StartedAt = sinceBoot();
    const bool IsPrompt = askAll(abi::Request::Answer);
    if (numAnswers() != 0 ? IsPrompt || std::exchange(HasGivenUp, true)
                          : sinceBoot() - Root.bornAt() > LaunchTime)
      break;
    std::this_thread::sleep_for(ShortestPollGap);
  }
  const std::optional<LiveProcess> Now = LiveProcess::find(Root.Pid);
  const bool HasRoot = Now && Now->Birth == Root.Birth;
  if (HasRoot)
    Root = *Now;
  Accounts.open();
  Keeper.lookIfDue();
  if (numAnswers() != 0)
    return Error::success();
  for (const Member &Each : Members)
    if (!Each.trouble().empty())
      return failure(Each.facts().describe() + " " + Each.trouble());
  for (const Member &Each : Members)
    if (Each.facts().codeFiles().empty() && LiveProcess::find(Each.facts().Pid))
      return failure(Each.facts().describe() +
                     " has no thread of dwell's, and you may not see whether "
                     "it is profiled. That is so for a program with privileges "
                     "from a set-uid bit or a file capability, for which dwell "
                     "writes no dump");
  return failure(Root.describe() +
                 (HasRoot ? " is not profiled, nor is any process below it; "
                            "was it built with dwell-cc or dwell-c++?"
                          : " has ended"));
}

void Observer::addNewMembers() {
  for (LiveProcess &New : Kin.findNew()) {
    Keeper.follow(New);
    Unasked.addPlaceOf(New);
    Unasked.addMember(Members.emplace_back(std::move(New)).ownName());
  }
}

void Observer::noteTrouble(const Member &Each) {
  if (!Each.trouble().empty())
    Accounts.addLoss(Each.ownName(), Each.facts().describe(),
                     "is missing in whole or part, because it " +
                         Each.trouble());
}

void Observer::dropEndedMembers() {
  for (const Member &Each : Members)
    if (Each.hasEnded())
      noteTrouble(Each);
  erase_if(Members, std::mem_fn(&Member::hasEnded));
}

void Observer::enter(const std::string &File, Ledger::Source From) {
  Expected<std::vector<Process>> Writers = readProcesses(File);
  if (!errorToBool(Writers.takeError()) && Writers->size() == 1)
    Accounts.add(Writers->front(), File, From);
}

bool Observer::receive(bool CountsBirths) {
  const Mail New = Sender.collect();
  for (const OwnName &Child : New.Births) {
    Kin.expect(Child);
    Unasked.addMember(Child);
    if (CountsBirths)
      Accounts.addBirth(Child);
  }
  for (const auto &Answer : New.Answers) {
    const bool IsAwaited = any_of(
        Members, [&](Member &Each) { return Each.accept(Answer.first); });
    enter(Answer.second,
          IsAwaited ? Ledger::Source::Boundary : Ledger::Source::Between);
  }
  for (const std::string &File : New.LastDumps)
    enter(File, Ledger::Source::Between);
  return std::exchange(PartBytes, New.PartBytes) < New.PartBytes ||
         !New.Answers.empty();
}

bool Observer::askAll(abi::Request::Action What) {
  // A child that is born from here on belongs to no span that has ended.
  receive(/*CountsBirths=*/true);
  addNewMembers();
  for (Member &Each : Members)
    Each.beginRound();
  const nanoseconds Start = sinceBoot();
  for (nanoseconds Progress = Start;;) {
    const nanoseconds Now = sinceBoot();
    bool IsWaiting = false;
    for (Member &Each : Members)
      IsWaiting |= Each.advance(Sender, What, Now - Start > ThreadPatience);
    // A member that was seen to end has left its last dump by now.
    if (receive(/*CountsBirths=*/false))
      Progress = sinceBoot();
    if (!IsWaiting || Now - Progress > Patience) {
      for (Member &Each : Members)
        Each.giveUp();
      return !IsWaiting;
    }
    std::this_thread::sleep_for(
        std::max<nanoseconds>(milliseconds(1), (Now - Start) / 16));
  }
}

nanoseconds Observer::poll() {
  Keeper.lookIfDue();
  const std::clock_t Before = std::clock();
  receive(/*CountsBirths=*/true);
  addNewMembers();
  for (Member &Each : Members)
    Each.keepInTouch(Sender);
  dropEndedMembers();
  // The last member may have left a daemon behind as it ended.
  if (Members.empty()) {
    receive(/*CountsBirths=*/true);
    addNewMembers();
  }
  const nanoseconds Cost =
      nanoseconds(seconds(1)) / CLOCKS_PER_SEC * (std::clock() - Before);
  return std::clamp<nanoseconds>(Cost * PollCoreParts, ShortestPollGap,
                                 seconds(1));
}

Span Observer::endSpan(abi::Request::Action What) {
  for (const std::string &File : Spent)
    unlink(File.c_str());
  const uint64_t EndNs = epochNs();
  askAll(What);
  for (const Member &Each : Members)
    noteTrouble(Each);
  dropEndedMembers();
  for (const OwnDumps::Found &Each : Unasked.writtenSince(Accounts.startNs()))
    if (Each.Writer.StartedNs < EndNs && Accounts.lacks(Each.Writer))
      if (const std::optional<std::string> Copy = Sender.copy(Each.File))
        enter(*Copy, Ledger::Source::Between);
  Span Ended = Accounts.close(EndNs);
  Spent = std::move(Ended.Spent);
  return Ended;
}

} // namespace dwell
