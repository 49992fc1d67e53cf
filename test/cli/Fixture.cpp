#include "test/cli/Fixture.h"

#include "cli/commands/Commands.h"
#include "cli/dump/DumpReader.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace fs = std::filesystem;

namespace dwell::test {

void CommandTest::SetUp() {
  Folder = (fs::temp_directory_path() / "dwell-cli-XXXXXX").string();
  ASSERT_NE(mkdtemp(Folder.data()), nullptr);
  Previous = fs::current_path().string();
  fs::current_path(Folder);
}

void CommandTest::TearDown() {
  fs::current_path(Previous);
  fs::remove_all(Folder);
}

void CommandTest::write(const std::string &Path, const std::string &Text) {
  fs::create_directories(fs::absolute(Path).parent_path());
  std::ofstream(Path, std::ios::binary) << Text;
  fs::last_write_time(Path, fs::file_time_type::clock::now() +
                                std::chrono::seconds(++Written));
}

std::string CommandTest::read(const std::string &Path) {
  std::ostringstream Text;
  Text << std::ifstream(Path, std::ios::binary).rdbuf();
  return Text.str();
}

Words CommandTest::filesHere() {
  Words Names;
  for (const fs::directory_entry &Entry : fs::directory_iterator("."))
    Names.push_back(Entry.path().filename().string());
  std::sort(Names.begin(), Names.end());
  return Names;
}

Outcome CommandTest::attempt(const Words &Line) const {
  Outcome Result;
  llvm::raw_string_ostream Out(Result.Out);
  llvm::raw_string_ostream Err(Result.Err);
  Result.Status = runDwell(Line, {{Out, Columns, 24, HasColour, HasColour},
                                  {Err, Columns, 24, HasColour, HasColour}});
  return Result;
}

std::string CommandTest::dwell(const Words &Line) const {
  const Outcome Result = attempt(Line);
  EXPECT_EQ(Result.Status, 0);
  EXPECT_EQ(Result.Err, "");
  return Result.Out;
}

std::string CommandTest::refusal(const Words &Line) const {
  const Outcome Result = attempt(Line);
  EXPECT_EQ(Result.Status, 2);
  EXPECT_EQ(Result.Out, "");
  return Result.Err;
}

std::string CommandTest::folded(Words Options) const {
  Options.insert(Options.begin(), {"export", "--format", "folded"});
  Outcome Result = attempt(Options);
  EXPECT_EQ(Result.Status, 0) << Result.Err;
  std::replace(Result.Out.begin(), Result.Out.end(), '\n', ',');
  return Result.Out.substr(0, Result.Out.size() - 1);
}

DumpText sampleDump(const std::string &ProcessFields) {
  return DumpText(ProcessFields)
      .function("main", "/src/app.c", 30)
      .function("parse", "/src/app.c", 20)
      .function("lex", "/src/lex.c", 5)
      .external("read")
      .function("idle", "/src/app.c", 10)
      .thread()
      .row(-1, 0, 1, 10 * Ms)
      .row(0, 1, 2, 50 * Ms)
      .row(1, 2, 2000, 15 * Ms)
      .row(0, 3, 4, 25 * Ms);
}

Choices rankedBy(Metric M) {
  Choices Chosen;
  Chosen.Ranking = M;
  return Chosen;
}

Recording recordingOf(const DumpText &Dump) {
  llvm::Expected<Recording> Sum = parseDump(Dump.str());
  if (!Sum)
    throw std::runtime_error(toString(Sum.takeError()));
  return std::move(*Sum);
}

Profile profileOf(const DumpText &Dump, const Choices &Chosen) {
  return summarise(recordingOf(Dump), Chosen);
}

const Function &functionNamed(const Profile &P, const std::string &Name) {
  for (const Function &F : P.Functions)
    if (F.Name == Name)
      return F;
  throw std::runtime_error("no function " + Name);
}

std::string lineWith(const std::string &Text, const std::string &Part) {
  std::istringstream Lines(Text);
  for (std::string Line; std::getline(Lines, Line);) {
    if (Line.find(Part) == std::string::npos)
      continue;
    std::istringstream Spaced(Line);
    std::string Plain;
    for (std::string Word; Spaced >> Word;)
      if (Word.rfind("\xE2\x96", 0) != 0)
        Plain += (Plain.empty() ? "" : " ") + Word;
    return Plain;
  }
  return "no line holds " + Part + " in:\n" + Text;
}

} // namespace dwell::test
