#include "cli/commands/LoadSized.h"

#include "cli/commands/Load.h"
#include "cli/commands/ProfiledRun.h"
#include "cli/support/Failure.h"
#include "cli/support/StopSignals.h"
#include "cli/support/Text.h"
#include "cli/view/Table.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

#include <cstring>

using namespace llvm;

namespace dwell {
namespace {

constexpr StringLiteral Placeholder = "{}";

struct GivenSize {
  /// The size as it was typed, which is what a program is given.
  StringRef Text;
  StringRef Dump{};
  double Value = 0;
};

/// Fills in the values, and sorts by them.
Error parseSizes(std::vector<GivenSize> &Sizes) {
  constexpr double Least = 1e-9, Most = 1e18;
  for (GivenSize &Each : Sizes) {
    if (Each.Text.empty() || !to_float(Each.Text, Each.Value) ||
        !(Each.Value > 0))
      return failure("a size must be a number above 0, such as 1000 or 2.5, "
                     "not '" +
                     Each.Text + "'");
    if (Each.Value < Least || Each.Value > Most)
      return failure("a size must lie between 1e-9 and 1e18, and " + Each.Text +
                     " does not");
  }
  if (Sizes.size() < 3)
    return failure("growth needs at least three sizes, to tell a fixed cost "
                   "from one that grows, but got " +
                   Twine(Sizes.size()));
  stable_sort(Sizes, [](const GivenSize &A, const GivenSize &B) {
    return A.Value < B.Value;
  });
  for (size_t I = 1; I != Sizes.size(); ++I)
    if (Sizes[I].Value == Sizes[I - 1].Value)
      return failure("the size " + Sizes[I].Text +
                     " is given twice; the sizes must all differ");
  return Error::success();
}

std::vector<std::string> withSize(ArrayRef<std::string> Words, StringRef Size) {
  std::vector<std::string> Filled;
  for (const StringRef Word : Words) {
    SmallVector<StringRef> Pieces;
    Word.split(Pieces, Placeholder);
    Filled.push_back(join(Pieces, Size));
  }
  return Filled;
}

std::string commandLineOf(ArrayRef<std::string> Words) {
  std::vector<std::string> Quoted;
  append_range(Quoted, map_range(Words, shellWord));
  return join(Quoted, " ");
}

std::string describeStatus(int Status) {
  constexpr int Killed = 128;
  std::string Text = "ended with status " + itostr(Status);
  if (Status > Killed && Status < Killed + SIGRTMIN)
    Text += " (signal " + itostr(Status - Killed) + ", " +
            strsignal(Status - Killed) + ")";
  return Text;
}

Expected<Profile> measure(RunRequest Request, const Choices &Chosen) {
  Request.RecordsHeap = isOfHeap(Chosen.Ranking);
  Request.Streams = ChildStreams::Apart;
  Expected<RunResult> Run = runProfiled(Request, nulls());
  if (!Run)
    return Run.takeError();
  if (Run->Status != 0)
    return failure(commandLineOf(Request.Words) + " " +
                   describeStatus(Run->Status));
  if (Run->Files.empty())
    return failure(join(Run->Losses, "; "));
  Expected<LoadedProfile> P = loadProfile(Run->Files, Chosen, Run->Kept);
  if (!P)
    return P.takeError();
  append_range(P->Warnings, Run->Losses);
  return std::move(static_cast<Profile &>(*P));
}

Expected<SizedProfiles> runEach(ArrayRef<GivenSize> Sizes,
                                ArrayRef<std::string> Words, StringRef Folder,
                                const Choices &Chosen, const Terminal &T) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point QuietUntil = Clock::now() + std::chrono::seconds(1);
  SizedProfiles All;
  for (const GivenSize &Size : Sizes) {
    const std::vector<std::string> Filled = withSize(Words, Size.Text);
    const std::string Number = utostr(All.Profiles.size() + 1);
    // The program may print at any time, so a line could not be redrawn.
    bool IsNamed = false;
    const auto NameRun = [&] {
      if (Clock::now() < QuietUntil || std::exchange(IsNamed, true))
        return;
      printLine(T,
                "Run " + Number + " of " + utostr(Sizes.size()) + ": " +
                    commandLineOf(Filled),
                Style::Dim);
      T.OS.flush();
    };
    RunRequest Request{Filled, (Folder + "/" + Number + "/%e.%p.dwell").str()};
    Request.Meanwhile = NameRun;
    Expected<Profile> P = measure(std::move(Request), Chosen);
    if (!P)
      return failure("the run at size " + Size.Text +
                     " failed: " + toString(P.takeError()));
    if (StopSignals::haveCome())
      return failure("stopped after the run at size " + Size.Text);
    All.Profiles.push_back({Size.Value, std::move(*P)});
  }
  return All;
}

/// A run that was cut short would flatten every curve. A server whose runs all
/// end by a signal is fine.
Error checkEndings(ArrayRef<SizedProfile> Profiles, ArrayRef<GivenSize> Sizes) {
  const auto CutShortIn = [](const SizedProfile &Run) -> const Process * {
    for (const Process &Each : Run.Measured.Processes)
      if (!Each.IsForked && !Each.IsPlain &&
          (Each.isCheckpoint() || Each.State == "signal"))
        return &Each;
    return nullptr;
  };
  if (all_of(Profiles, CutShortIn))
    return Error::success();
  for (size_t I = 0; I != Profiles.size(); ++I)
    if (const Process *Cut = CutShortIn(Profiles[I]))
      return failure(
          "the run at size " + Sizes[I].Text + " failed: " + describe(*Cut) +
          (Cut->isCheckpoint() ? " left only a checkpoint"
                               : " died of signal " + utostr(Cut->Signal)));
  return Error::success();
}

} // namespace

Expected<SizedProfiles> loadSized(ArrayRef<std::string> Operands,
                                  const Choices &Chosen) {
  std::vector<GivenSize> Sizes;
  for (const StringRef Each : Operands) {
    const auto [Text, Dump] = Each.split('=');
    if (Dump.empty())
      return failure("'" + Each +
                     "' is not SIZE=DUMP, such as 1000=small.dwell; "
                     "to run a program, give --sizes");
    Sizes.push_back({Text, Dump});
  }
  if (Error E = parseSizes(Sizes))
    return E;
  SizedProfiles All;
  for (const GivenSize &Size : Sizes) {
    Expected<LoadedProfile> P = loadProfile(Size.Dump.str(), Chosen);
    if (!P)
      return P.takeError();
    append_range(All.Inputs, P->Inputs);
    All.Profiles.push_back({Size.Value, std::move(static_cast<Profile &>(*P))});
  }
  if (Error E = checkEndings(All.Profiles, Sizes))
    return E;
  return All;
}

Expected<SizedProfiles> runSized(StringRef List, ArrayRef<std::string> Words,
                                 const Choices &Chosen, const Terminal &T) {
  std::vector<GivenSize> Sizes;
  for (const StringRef Each : split(List, ','))
    Sizes.push_back({Each.trim()});
  if (Error E = parseSizes(Sizes))
    return E;
  if (Words.empty())
    return failure("--sizes needs a program to run: dwell growth --sizes " +
                   List + " -- ./app {}");
  if (none_of(Words, [](StringRef Word) { return Word.contains(Placeholder); }))
    return failure("the command has no {}, so every run would be the same; put "
                   "{} where the size goes, as in ./app {} or ./app in-{}.txt");

  const StopSignals Deferred;
  SmallString<256> Folder;
  std::error_code Code = sys::fs::createUniqueDirectory("dwell-growth", Folder);
  if (!Code)
    Code = sys::fs::make_absolute(Folder);
  if (Code)
    return failure("cannot make a folder for the dumps: " + Code.message() +
                   "; TMPDIR chooses where");
  Expected<SizedProfiles> All = runEach(Sizes, Words, Folder, Chosen, T);
  if (const std::error_code Left =
          sys::fs::remove_directories(Folder, /*IgnoreErrors=*/false))
    printParagraph(T,
                   ("cannot remove " + Folder + ": " + Left.message()).str());
  return All;
}

} // namespace dwell
