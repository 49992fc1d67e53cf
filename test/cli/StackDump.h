// Writes a dump whose samples have stacks and hold their names.
//
// A context is a path such as `main/solve`. A stack is a word for each frame,
// outermost first: `solve:12` is a line of the program, `solve:12>mix:3` has a
// function inlined there, and `z/pack:7` is in libz.so, as `c/` is in libc. A
// function's file is /src/app.c, and a frame on line 0 has none. A sample
// stands for a millisecond.

#ifndef DWELL_TEST_CLI_STACKDUMP_H
#define DWELL_TEST_CLI_STACKDUMP_H

#include "test/cli/Fixture.h"

#include <map>

namespace dwell::test {

class StackDump {
public:
  StackDump &row(const std::string &Path, int64_t CpuMs, int64_t BlockedMs = 0,
                 int64_t NoCoreMs = 0, const char *Kind = "function") {
    const std::string Name = Path.substr(Path.rfind('/') + 1);
    const auto [Site, IsNew] = SiteNumbers.try_emplace(Name, Sites.size());
    const bool HasFile = Kind[0] == 'f' && Name != format::NoFunction;
    if (IsNew)
      Sites.push_back(R"("kind":")" + std::string(Kind) + R"(","symbol":")" +
                      Name +
                      (HasFile ? R"(","file":"/src/app.c","line":1)" : "\""));
    RowNumbers.try_emplace(Path, RowNumbers.size());
    add(Rows,
        {parentOf(Path), Site->second, 1, (CpuMs + BlockedMs + NoCoreMs) * Ms,
         0, 0, 0, CpuMs * Ms, NoCoreMs * Ms});
    return *this;
  }
  StackDump &external(const std::string &Path, int64_t BlockedMs,
                      int64_t CpuMs = 0) {
    return row(Path, CpuMs, BlockedMs, 0, "external");
  }

  StackDump &sample(const std::string &Path, int64_t Count,
                    llvm::StringRef Stack, StackEnd End = StackEnd::Profiled) {
    int64_t Callers = -1;
    for (; Stack.contains(' '); Stack = Stack.split(' ').second) {
      const auto [In, Address] = placeOf(Stack.split(' ').first);
      add(Stacks, {std::exchange(Callers, NumStacks++), In, Address});
    }
    const auto [In, Address] = placeOf(Stack);
    add(Samples, {RowNumbers.at(Path), In, Address, 0, Count, Count * Ms, -1,
                  Callers, static_cast<int64_t>(End)});
    return *this;
  }

  /// These add call samples whose callee is \p Path. An empty \p Frame is an
  /// unknown address.
  StackDump &call(const std::string &Path, int64_t Count,
                  llvm::StringRef Frame) {
    return addCall(parentOf(Path), Path, Count, Frame, SampleKind::RunningCall,
                   CallRole::First);
  }
  StackDump &wait(const std::string &Path, int64_t Count,
                  llvm::StringRef Frame) {
    return addCall(parentOf(Path), Path, Count, Frame, SampleKind::BlockedCall,
                   CallRole::First);
  }
  /// The function at \p Path calls itself.
  StackDump &recursion(const std::string &Path, int64_t Count,
                       llvm::StringRef Frame) {
    return addCall(RowNumbers.at(Path), Path, Count, Frame,
                   SampleKind::RunningCall, CallRole::Recursive);
  }

  /// \p ProcessFields are as for DumpText.
  DumpText dump(const std::string &ProcessFields = "") const {
    DumpText Dump(ProcessFields);
    Dump.record("columns", R"("names":["cpu_ns","no_core_ns"])");
    for (const char *Each : Modules)
      Dump.record("module", Each);
    for (const std::string &Each : Sites)
      Dump.record("site", Each);
    Dump.thread()
        .record("rows", R"("rows":[)" + Rows + "]")
        .record("stacks", R"("stacks":[)" + Stacks + "]")
        .record("samples", R"("samples":[)" + Samples + "]")
        .record("call_samples", R"("call_samples":[)" + Calls + "]");
    for (const std::string &Each : Frames)
      Dump.record("frame", Each);
    for (const std::string &Each : Names)
      Dump.record("names", Each);
    return Dump;
  }

private:
  static constexpr const char *Modules[] = {
      R"("path":"/srv/app","build_id":"aa","program":true)",
      R"("path":"/lib/libz.so","build_id":"bb")",
      R"("path":"/lib/libc.so.6","build_id":"cc")"};

  static void add(std::string &Lists, std::initializer_list<int64_t> Numbers) {
    const char *Before = Lists.empty() ? "[" : ",[";
    for (const int64_t Each : Numbers)
      Lists += std::exchange(Before, ",") + std::to_string(Each);
    Lists += ']';
  }

  int64_t parentOf(const std::string &Path) const {
    const size_t Slash = Path.rfind('/');
    return Slash == std::string::npos ? -1
                                      : RowNumbers.at(Path.substr(0, Slash));
  }

  /// Returns the module and the address.
  std::pair<int64_t, int64_t> placeOf(llvm::StringRef Word) {
    if (Word.empty())
      return {-1, 0};
    const auto [Known, IsNew] =
        Addresses.try_emplace(Word.str(), Addresses.size() + 1);
    const int In = Word.consume_front("z/")   ? 1
                   : Word.consume_front("c/") ? 2
                                              : 0;
    if (!IsNew)
      return {In, Known->second};
    for (int64_t Caller = -1; !Word.empty(); Word = Word.split('>').second) {
      const auto [Symbol, Line] = Word.split('>').first.split(':');
      Frames.push_back(
          R"("symbol":")" + Symbol.str() + R"(","caller":)" +
          std::to_string(Caller) +
          (Line == "0" ? "" : R"(,"file":"/src/app.c","line":)" + Line.str()));
      Caller = static_cast<int64_t>(Frames.size()) - 1;
    }
    Names.push_back(Modules[In] + std::string(R"(,"names":[[)") +
                    std::to_string(Known->second) + "," +
                    std::to_string(Frames.size() - 1) + "]]");
    return {In, Known->second};
  }

  StackDump &addCall(int64_t Caller, const std::string &Path, int64_t Count,
                     llvm::StringRef Frame, SampleKind Kind, CallRole Role) {
    const auto [In, Address] = placeOf(Frame);
    add(Calls, {Caller, In, Address, static_cast<int64_t>(Kind), Count,
                Count * Ms, RowNumbers.at(Path), static_cast<int64_t>(Role)});
    return *this;
  }

  std::map<std::string, int64_t> SiteNumbers, RowNumbers, Addresses;
  std::vector<std::string> Sites, Frames, Names;
  std::string Rows, Stacks, Samples, Calls;
  int64_t NumStacks = 0;
};

} // namespace dwell::test

#endif
