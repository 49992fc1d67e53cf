// Writes the two sides of a diff from the work of paths and lines.

#ifndef DWELL_TEST_CLI_WORKFIXTURE_H
#define DWELL_TEST_CLI_WORKFIXTURE_H

#include "test/cli/Fixture.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

#include <map>

namespace dwell::test {

struct CountedLine {
  /// In the file of its function, unless it lies in InlinedFrom.
  int Line;
  int64_t Work;
  int64_t Calls = 0;
  /// A system header, whose code is inlined on the line.
  std::string InlinedFrom{};
};

struct CountedPath {
  /// Symbols from the root, such as `main;parse`. Its caller's path comes
  /// first. A symbol that starts with `std_` is defined in `algo.h`.
  std::string Path;
  int64_t Calls;
  std::vector<CountedLine> Lines;
  /// Names from the outermost, such as `compile;lex`, or `?` if it was not
  /// kept.
  std::string Phase{};
};

using CountedRun = std::vector<CountedPath>;

class WorkFixture : public CommandTest {
protected:
  /// Adds a run to the folder \p Side.
  void add(const std::string &Side, const CountedRun &Run,
           const std::string &Fields = "") {
    const std::string Id = std::to_string(++Serial);
    DumpText Dump(R"("work_model":"LLVM 19","birth":1,"pid":)" + Id +
                  R"(,"started_ns":)" + Id + (Fields.empty() ? "" : ",") +
                  Fields);
    Dump.record("columns", R"("names":["work","phase"])");
    std::map<std::string, int64_t> Sites, Rows{{"", -1}},
        Phases{{"", -1}, {"?", -2}};
    Words RowLists, WorkLists;
    int64_t NumFrames = 0;
    for (const CountedPath &Each : Run) {
      const auto [Caller, Symbol] = splitLast(Each.Path);
      const std::string File =
          Symbol.rfind("std_", 0) == 0 ? "/usr/include/algo.h" : "/src/app.c";
      if (Sites.emplace(Symbol, Sites.size()).second)
        Dump.function(Symbol, File, 1000 + static_cast<int>(Sites.size()));
      if (const auto [Outer, Name] = splitLast(Each.Phase);
          Phases.emplace(Each.Phase, Phases.size() - 2).second)
        Dump.record("phase_path", R"("name":")" + Name + R"(","parent":)" +
                                      std::to_string(Phases.at(Outer)));
      const auto Row = static_cast<int64_t>(RowLists.size());
      Rows.emplace(Each.Path, Row);
      int64_t Work = 0;
      for (const CountedLine &At : Each.Lines) {
        Dump.record("frame", frameOf(Symbol, File, At.Line));
        if (!At.InlinedFrom.empty())
          Dump.record("frame",
                      frameOf("std", "/usr/include/" + At.InlinedFrom, 9) +
                          R"(,"caller":)" + std::to_string(NumFrames++));
        WorkLists.push_back(listOf({Row, NumFrames++, At.Work, At.Calls}));
        Work += At.Work;
      }
      RowLists.push_back(listOf({Rows.at(Caller), Sites[Symbol], Each.Calls, Ms,
                                 0, 0, 0, Work, Phases[Each.Phase]}));
    }
    write(
        Side + "/" + Id + ".dwell",
        Dump.thread()
            .record("rows", R"("rows":[)" + llvm::join(RowLists, ",") + "]")
            .record("work", R"("work":[)" + llvm::join(WorkLists, ",") + "]"));
  }

  static Words gate(const std::string &Percent, const Words &More = {}) {
    Words Line{"diff", "old", "new", "--fail-work", Percent};
    Line.insert(Line.end(), More.begin(), More.end());
    return Line;
  }

  /// Each offender in the form `call parse: app.c:7 app.c:9? by main › parse`.
  Words offenders(const std::string &Percent, Words More = {}) const {
    More.insert(More.end(), {"--format", "json"});
    const Outcome Result = attempt(gate(Percent, More));
    EXPECT_EQ(Result.Err, "");
    const llvm::json::Value Diff =
        llvm::cantFail(llvm::json::parse(Result.Out));
    const llvm::json::Value &Gate = listIn(Diff, "gates").front();
    Words Found;
    for (const llvm::json::Value &Each : listIn(Gate, "offenders"))
      Found.push_back(describe(Each));
    EXPECT_EQ(Result.Status, Found.empty() ? 0 : 1);
    return Found;
  }

private:
  static std::pair<std::string, std::string>
  splitLast(const std::string &Path) {
    const size_t At = Path.rfind(';');
    return {At == std::string::npos ? "" : Path.substr(0, At),
            Path.substr(At + 1)};
  }

  static std::string frameOf(const std::string &Symbol, const std::string &File,
                             int Line) {
    return R"("symbol":")" + Symbol + R"(","file":")" + File + R"(","line":)" +
           std::to_string(Line);
  }

  static std::string listOf(std::initializer_list<int64_t> Numbers) {
    std::string Text;
    for (const int64_t Each : Numbers)
      Text.append(Text.empty() ? "[" : ",").append(std::to_string(Each));
    return Text + "]";
  }

  static const llvm::json::Array &listIn(const llvm::json::Value &Object,
                                         llvm::StringRef Key) {
    return *Object.getAsObject()->getArray(Key);
  }

  static std::string describe(const llvm::json::Value &Offender) {
    const llvm::json::Object &Fields = *Offender.getAsObject();
    std::string Text;
    llvm::raw_string_ostream OS(Text);
    OS << *Fields.getString("kind") << ' ';
    if (const llvm::json::Object *Callee = Fields.getObject("function"))
      OS << *Callee->getString("name");
    else if (const llvm::json::Array *Phase = Fields.getArray("phase"))
      OS << *Phase->back().getAsString();
    else
      OS << *Fields.getString("program");
    OS << ':';
    for (const llvm::json::Value &Each : listIn(Offender, "lines")) {
      const llvm::json::Object &At = *Each.getAsObject();
      OS << ' ' << At.getString("file")->rsplit('/').second << ':'
         << *At.getInteger("line") << (*At.getBoolean("guessed") ? "?" : "");
    }
    const char *Before = " by ";
    for (const llvm::json::Value &Each : listIn(Offender, "path"))
      OS << std::exchange(Before, " › ")
         << (*Each.getAsObject()->getBoolean("indirect") ? "… › " : "")
         << *Each.getAsObject()->getString("name");
    return OS.str();
  }

  int Serial = 0;
};

} // namespace dwell::test

#endif
