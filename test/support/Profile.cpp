#include "test/support/Profile.h"

#include "test/support/Sandbox.h"

#include <algorithm>
#include <fstream>
#include <stdexcept>

namespace dwell::test {
namespace {

bool startsWith(const std::string &Text, const std::string &Start) {
  return Text.compare(0, Start.size(), Start) == 0;
}

bool isNamed(const Row &Each, const std::string &Name) {
  return Each.Name == Name || startsWith(Each.Name, Name + "(");
}

std::vector<Row> named(std::vector<Row> Rows, const std::string &Name) {
  auto IsOther = [&](const Row &Each) { return !isNamed(Each, Name); };
  Rows.erase(std::remove_if(Rows.begin(), Rows.end(), IsOther), Rows.end());
  return Rows;
}

Row onlyRow(const std::vector<Row> &Table, const std::string &Name) {
  std::vector<Row> Found = named(Table, Name);
  if (Found.size() != 1)
    throw std::runtime_error(std::to_string(Found.size()) + " rows are named " +
                             Name);
  return Found.front();
}

bool endsIn(const Profile &Whole, size_t Index, const std::string &Path) {
  const Context &Last = Whole.Contexts[Index];
  size_t Slash = Path.rfind('/');
  if (!isNamed(Whole.Functions[Last.Function], Path.substr(Slash + 1)))
    return false;
  if (Slash == std::string::npos)
    return true;
  if (Slash == 0)
    return !Last.Parent;
  return Last.Parent && endsIn(Whole, *Last.Parent, Path.substr(0, Slash));
}

Context sumAt(const Profile &Whole, const std::string &Path) {
  if (!Whole.hasContext(Path))
    throw std::runtime_error("no context ends in " + Path);
  Context Sum;
  for (size_t I = 0; I < Whole.Contexts.size(); ++I)
    if (endsIn(Whole, I, Path)) {
      Sum.Calls += Whole.Contexts[I].Calls;
      Sum.Inclusive += Whole.Contexts[I].Inclusive;
      Sum.Work += Whole.Contexts[I].Work;
    }
  return Sum;
}

std::string sourceOf(const Row &Line) {
  std::ifstream In(Line.File);
  std::string Text;
  for (int64_t I = 0; I < Line.Line; ++I)
    if (!std::getline(In, Text))
      throw std::runtime_error(Line.File + " has no line " +
                               std::to_string(Line.Line));
  return Text;
}

std::string commentFor(const std::string &Tag) { return "// [" + Tag + "]"; }

const Row *findLine(const Profile &Whole, const std::string &Tag) {
  for (const Row &Each : Whole.Lines)
    if (sourceOf(Each).find(commentFor(Tag)) != std::string::npos)
      return &Each;
  return nullptr;
}

} // namespace

std::vector<Row> Profile::functions(const std::string &Name) const {
  return named(Functions, Name);
}

Row Profile::function(const std::string &Name) const {
  return onlyRow(Functions, Name);
}

std::vector<Row>
Profile::functionsStartingWith(const std::string &Start) const {
  std::vector<Row> Found;
  for (const Row &Each : Functions)
    if (startsWith(Each.Name, Start))
      Found.push_back(Each);
  return Found;
}

bool Profile::has(const std::string &Name) const {
  return !functions(Name).empty();
}

int64_t Profile::calls(const std::string &Name) const {
  if (!has(Name))
    throw std::runtime_error("no function is named " + Name);
  int64_t Sum = 0;
  for (const Row &Each : functions(Name))
    Sum += Each.Calls;
  return Sum;
}

int64_t Profile::callsAt(const std::string &Path) const {
  return sumAt(*this, Path).Calls;
}

int64_t Profile::workAt(const std::string &Path) const {
  return sumAt(*this, Path).Work;
}

double Profile::inclusiveAt(const std::string &Path) const {
  return sumAt(*this, Path).Inclusive;
}

bool Profile::hasContext(const std::string &Path) const {
  for (size_t I = 0; I < Contexts.size(); ++I)
    if (endsIn(*this, I, Path))
      return true;
  return false;
}

Row Profile::line(const std::string &Tag) const {
  if (const Row *Found = findLine(*this, Tag))
    return *Found;
  throw std::runtime_error("no row is for the line " + commentFor(Tag));
}

bool Profile::hasLine(const std::string &Tag) const {
  for (const Row &Each : Lines)
    if (readFile(Each.File).find(commentFor(Tag)) != std::string::npos)
      return findLine(*this, Tag) != nullptr;
  throw std::runtime_error("no profiled file has " + commentFor(Tag));
}

static const Row *findSourceLine(const Profile &Whole, const std::string &Tag) {
  for (const Row &Each : Whole.SourceLines)
    if (std::ifstream(Each.File) &&
        sourceOf(Each).find(commentFor(Tag)) != std::string::npos)
      return &Each;
  return nullptr;
}

bool Profile::hasSourceLine(const std::string &Tag) const {
  return findSourceLine(*this, Tag) != nullptr;
}

Row Profile::sourceLine(const std::string &Tag) const {
  if (const Row *Found = findSourceLine(*this, Tag))
    return *Found;
  throw std::runtime_error("no time is on the line " + commentFor(Tag));
}

double Profile::sampledAt(const std::string &Path,
                          const std::string &Module) const {
  if (!hasContext(Path))
    throw std::runtime_error("no context ends in " + Path);
  double Sum = 0;
  for (const Sample &Each : Samples)
    if (endsIn(*this, Each.Context, Path) &&
        (Each.Module + " " + Each.Cause).find(Module) != std::string::npos)
      Sum += Each.Cpu;
  return Sum;
}

int64_t Profile::countSamplesAt(const std::string &Path) const {
  int64_t Sum = 0;
  for (const Sample &Each : Samples)
    if (Path.empty() || endsIn(*this, Each.Context, Path))
      Sum += Each.Count;
  return Sum;
}

double Profile::sampledOn(const std::string &Tag) const {
  double Sum = 0;
  // The sources of system libraries are not installed.
  for (const Sample &Each : Samples)
    if (std::ifstream(Each.Innermost.File) &&
        sourceOf(Each.Innermost).find(commentFor(Tag)) != std::string::npos)
      Sum += Each.Cpu;
  if (Sum == 0)
    throw std::runtime_error("no sample is on the line " + commentFor(Tag));
  return Sum;
}

double SlowCall::selfOf(const std::string &Function) const {
  double Sum = 0;
  for (const Row &Each : named(Functions, Function))
    Sum += Each.Self;
  return Sum;
}

std::vector<SlowCall> Profile::slowest(const std::string &Name) const {
  std::vector<SlowCall> Found;
  for (const SlowCall &Each : Slowest)
    if (Each.Name == Name || startsWith(Each.Name, Name + "("))
      Found.push_back(Each);
  return Found;
}

Row Profile::phase(const std::string &Path) const {
  return onlyRow(Phases, Path);
}

Row Profile::subject(const std::string &Name) const {
  return onlyRow(Subjects, Name);
}

} // namespace dwell::test
