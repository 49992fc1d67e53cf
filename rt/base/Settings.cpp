#include "rt/base/Settings.h"

#include <unistd.h>

#include "rt/abi/Requests.h"
#include "rt/base/Complaints.h"
#include "rt/base/Names.h"

namespace dwell {
namespace {

/// Returns a lasting copy. Programs overwrite their environment, for instance
/// to set their title.
Text kept(Text Value) {
  const Name *Copy = internName(Value);
  return Copy ? Copy->text() : Value;
}

bool isWord(Text Value, Text Lower) {
  if (Value.Size != Lower.Size)
    return false;
  for (size_t I = 0; I < Value.Size; ++I)
    if ((Value.Bytes[I] | 0x20) != Lower.Bytes[I])
      return false;
  return true;
}

bool parseClock(Text Value, ClockChoice &Out) {
  for (unsigned Choice = 0; Choice <= unsigned(ClockChoice::Tick); ++Choice)
    if (isWord(Value, ClockNames[Choice])) {
      Out = ClockChoice(Choice);
      return true;
    }
  return false;
}

bool parseSwitch(Text Value, bool &Out) {
  if (!(Value == "0" || Value == "1"))
    return false;
  Out = Value == "1";
  return true;
}

/// Removes the digits that follow a point, and returns that part of \p Whole.
uint64_t takeFraction(Text &Value, uint64_t Whole) {
  uint64_t Part = 0;
  for (uint64_t Unit = Whole / 10;
       Value.Size && *Value.Bytes >= '0' && *Value.Bytes <= '9';
       Unit /= 10, Value = Value.from(1))
    Part += Unit * (*Value.Bytes - '0');
  return Part;
}

bool parseSeconds(Text Value, uint64_t &OutNs) {
  constexpr uint64_t LongestSeconds = 1'000'000'000;
  if (Value == ".")
    return false;
  uint64_t Ns = min(Value.takeNumber(), LongestSeconds) * Second;
  if (Value.startsWith(".")) {
    Value = Value.from(1);
    Ns += takeFraction(Value, Second);
  }
  if (Value.Size)
    return false;
  OutNs = Ns ? max(Ns, Millisecond) : 0;
  return true;
}

bool parseContexts(Text Value, uint32_t &Out) {
  const uint64_t Number = Value.takeNumber();
  if (Value.Size || Number < 1 || Number > 1'000'000'000)
    return false;
  Out = static_cast<uint32_t>(Number);
  return true;
}

bool parseTimeline(Text Value, uint64_t &OutBytes) {
  constexpr uint64_t Least = 16 << 10, Most = 1 << 30, Thousand = 1000;
  if (!Value.Size || *Value.Bytes < '0' || *Value.Bytes > '9')
    return false;
  uint64_t Thousandths = min(Value.takeNumber(), Most + 1) * Thousand;
  if (Value.startsWith(".")) {
    Value = Value.from(1);
    Thousandths += takeFraction(Value, Thousand);
  }
  Value = Value.trimmed();
  static constexpr Text Units[] = {"k", "m", "g"};
  for (unsigned I = 0; I < 3; ++I)
    if (Value.Size && isWord(Value.first(1), Units[I])) {
      Thousandths = min(Thousandths, Most * 2) << 10 * (I + 1);
      Value = Value.from(isWord(Value.from(1), "ib") ? 2 : 1);
      break;
    }
  const uint64_t Bytes = Thousandths / Thousand;
  if ((Value.Size && !isWord(Value, "b")) || (Thousandths && Bytes < Least) ||
      Bytes > Most)
    return false;
  OutBytes = Bytes;
  return true;
}

template <class T>
void readOne(const char *const *Environment, Text Variable,
             bool (*Parse)(Text, T &), T &Out, Text Expected) {
  const Text Value = valueOfVariable(Environment, Variable).trimmed();
  if (Value.Size && !Parse(Value, Out))
    complainOfSetting(Variable, Value, Expected);
}

const char *whyNoSamples(const char *const *Environment, const Settings &Read) {
  bool AreWanted = true;
  readOne(Environment, "DWELL_SAMPLES", parseSwitch, AreWanted, "0 or 1");
  if (!AreWanted)
    return no_samples::TurnedOff;
  if (!Read.wantsThread())
    return no_samples::NoTimers;
  // Valgrind holds a signal back until the next system call, which then fails
  // with EINTR.
  if (valueOfVariable(Environment, "LD_PRELOAD").after("/vgpreload_core").Size)
    return no_samples::Valgrind;
  return nullptr;
}

void readRank(const char *const *Environment, Settings &Into) {
  static constexpr Text Slurm = "SLURM_PROCID";
  static constexpr Text Variables[] = {"OMPI_COMM_WORLD_RANK", "PMIX_RANK",
                                       "PMI_RANK", Slurm};
  for (const Text Variable : Variables) {
    Text Value = valueOfVariable(Environment, Variable);
    if (!Value.Size)
      continue;
    const uint64_t Rank = Value.takeNumber();
    if (Value.Size || Rank > INT32_MAX)
      continue;
    Into.Rank = static_cast<int>(Rank);
    // Only srun starts a job step.
    Into.IsBatchScript = Variable == Slurm &&
                         !valueOfVariable(Environment, "SLURM_STEP_ID").Size &&
                         !valueOfVariable(Environment, "SLURM_STEPID").Size;
    return;
  }
}

} // namespace

Settings Settings::read(const char *const *Environment) {
  Settings Read;
  if (const Text Out = valueOfVariable(Environment, "DWELL_OUT");
      Out.trimmed().Size)
    Read.Out = kept(Out.trimmed());
  Read.Run = kept(valueOfVariable(Environment, "DWELL_RUN").trimmed());
  Read.Inbox = kept(valueOfVariable(Environment, abi::InboxVariable));
  Read.PreloaderId = static_cast<int>(
      valueOfVariable(Environment, abi::PreloadVariable).takeNumber());
  Read.TemporaryFolder = kept(valueOfVariable(Environment, "TMPDIR"));
  readRank(Environment, Read);
  readOne(Environment, "DWELL_CLOCK", parseClock, Read.Clock,
          "auto, precise or tick");
  readOne(Environment, "DWELL_INTERVAL", parseSeconds, Read.IntervalNs,
          "seconds, such as 5 or 0.5, or 0 for no checkpoints");
  readOne(Environment, "DWELL_PAUSED", parseSwitch, Read.StartsPaused,
          "0 or 1");
  readOne(Environment, "DWELL_SIGNALS", parseSwitch, Read.HandlesSignals,
          "0 or 1");
  readOne(Environment, "DWELL_MAX_CONTEXTS", parseContexts, Read.MaxContexts,
          "a whole number from 1 to 1000000000");
  readOne(Environment, "DWELL_TIMELINE", parseTimeline, Read.TimelineBytes,
          "a size from 16K to 1G, such as 16M, or 0 for no timeline");
  Read.WhyNoSamples = whyNoSamples(Environment, Read);
  return Read;
}

Settings Settings::privileged() {
  Settings Fixed;
  Fixed.IntervalNs = 0;
  Fixed.HandlesSignals = false;
  Fixed.WhyNoSamples = no_samples::TurnedOff;
  Fixed.IsPrivileged = true;
  Fixed.Inbox = valueOfVariable(environ, abi::InboxVariable);
  return Fixed;
}

} // namespace dwell
