// page/data.js gives the types of what is written here.

#include "cli/html/Page.h"

#include "cli/analysis/CallEdges.h"
#include "cli/analysis/CpuTime.h"
#include "cli/analysis/Facts.h"
#include "cli/analysis/Labels.h"
#include "cli/analysis/SampledSource.h"
#include "cli/html/PageText.h"
#include "cli/model/Forest.h"
#include "cli/support/JsonList.h"
#include "cli/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace dwell {
namespace {

/// JavaScript rounds whole numbers past 2^53, so those are written as strings.
template <typename Integer> json::Value exact(Integer Count) {
  constexpr int64_t Safe = int64_t{1} << 53;
  const auto Value = static_cast<int64_t>(Count);
  if (-Safe < Value && Value < Safe)
    return Value;
  return std::to_string(Count);
}

/// Sets bit 0 if the self time is rough, and bit 1 if the inclusive time is.
int roughBits(const Figures &F) {
  return int{F.SelfIsRough} | int{F.InclusiveIsRough} << 1;
}

json::Array printableList(ArrayRef<std::string> Texts) {
  return json::Array(map_range(Texts, printable));
}

class DataWriter {
public:
  DataWriter(const Profile &P, const PageSources &Sources, raw_ostream &OS)
      : P(P), Sources(Sources), J(OS), Others(P.otherMetrics()),
        Labels(labelsOf(P)), Numbers(P.Functions.size(), -1) {
    std::vector<const Function *> Used;
    std::vector<std::string> UsedLabels;
    for (size_t I = 0; I != P.Functions.size(); ++I)
      if (P.Functions[I].IsUsed) {
        Used.push_back(&P.Functions[I]);
        UsedLabels.push_back(Labels[I]);
      }
    const std::vector<std::string> Places = placesOf(Used, UsedLabels);
    for (size_t I = 0; I != Used.size(); ++I)
      if (Places[I] != locationOf(*Used[I]))
        LongPlaces[Used[I]] = Places[I];
  }

  void write() {
    J.object([&] {
      J.attribute("program", printable(programsOf(P.Processes)));
      J.attribute("facts", printableList(factsOf(P)));
      J.attribute("warnings", printableList(P.Warnings));
      writeNotes();
      writeList(J, "metrics", startingWith(P.Ranking, P.Metrics), *this);
      J.attribute("total", P.Total[P.Ranking]);
      J.attribute("unattributed", P.UnattributedNs);
      J.attributeArray("functions", [&] { writeFunctions(); });
      J.attributeObject("contexts", [&] { writeContexts(); });
      J.attributeArray("lines", [&] { writeLines(); });
      J.attributeArray("sampled", [&] { writeSampled(); });
      J.attributeArray("waits", [&] { writeWaits(); });
      J.attributeArray("phases", [&] { writePhases(); });
      J.attributeArray("edges", [&] { writeEdges(); });
      writeList(J, "files", Sources.files(), *this);
      writeList(J, "subjects", P.Subjects, *this);
      writeList(J, "counters", P.Counters, *this);
      writeList(J, "threads", P.Threads, *this);
    });
  }

  void fields(Metric M) {
    J.attribute("name", definitionOf(M).Name);
    J.attribute("heading", definitionOf(M).Heading);
    J.attribute("unit", unitName(M, "count"));
  }

  void fields(const Function &F) {
    J.attribute("name", printable(F.Name));
    J.attribute("symbol", printable(F.Symbol));
    J.attribute("file", Sources.indexOf(F.File));
    J.attribute("line", F.Line);
    J.attribute("kind", F.kindName());
    if (F.Kind == FunctionKind::Library)
      J.attribute("module", printable(F.Module));
    if (const auto It = LongPlaces.find(&F); It != LongPlaces.end())
      J.attribute("place", printable(It->second));
    figures("calls", F);
    J.attribute("external", F.External[P.Ranking]);
  }

  void fields(const SourceLine &Line) {
    J.attribute("fn", Numbers[Line.Function]);
    J.attribute("file", Sources.indexOf(Line.File));
    J.attribute("line", Line.Line);
    figures("hits", Line);
  }

  void fields(const PageFile &File) {
    J.attribute("path", printable(File.Path));
    J.attribute("problem", printable(File.Problem));
    J.attributeObject("text", [&] {
      for (const auto &[Line, Text] : File.Text)
        J.attribute(std::to_string(Line), Text);
    });
  }

  void fields(const Phase &Each) {
    fields(Subject{Each.Name, Each.Calls, Each.InclusiveNs});
    J.attribute("min", Each.MinNs);
    J.attribute("median", Each.MedianNs);
    J.attribute("p99", Each.P99Ns);
    J.attribute("max", Each.MaxNs);
  }

  void fields(const Subject &Each) {
    J.attribute("name", printable(Each.Name));
    J.attribute("calls", exact(Each.Calls));
    J.attribute("inclusive", Each.InclusiveNs);
  }

  void fields(const Counter &Each) {
    J.attribute("name", printable(Each.Name));
    J.attribute("value", exact(Each.Value));
  }

  void fields(const Thread &Each) {
    J.attribute("name", printable(Each.Name));
    J.attribute("count", exact(Each.Count));
    J.attribute("wall", Each.WallNs);
    J.attribute("cpu", Each.CpuNs);
    J.attribute("waited", Each.WaitedNs);
  }

private:
  void writeNotes() {
    std::vector<std::string> Notes = notesOnSamples(P, P.ShowsInside);
    if (ranksPastWaits(P))
      Notes.insert(Notes.begin(), RankedByCpuNote);
    J.attribute("notes", printableList(Notes));
    J.attribute("whyNoSamples", printable(whyNoSamples(P)));
    J.attribute("roughBelow", isShortRun(P) ? ShortRunNs : 0);
  }

  void writeWaits() {
    if (ranksPastWaits(P))
      for (const Function *F :
           largestWaits(P, std::vector<bool>(P.Functions.size(), true)))
        J.value(Numbers[F - P.Functions.data()]);
  }

  void writeListing(const SampledListing &Listing) {
    J.attribute("fn", Numbers[Listing.Function]);
    J.attribute("label", printable(Labels[Listing.Function]));
    J.attribute("file", Sources.indexOf(Listing.Lines.front()->File));
    J.attributeArray("lines", [&] {
      for (const SampledLine *Line : Listing.Lines)
        J.object([&] {
          J.attribute("line", Line->Line);
          J.attribute("self", Line->Self[metric::Wall]);
          J.attribute("inclusive", Line->Inclusive[metric::Wall]);
          J.attribute("rough", roughBits(*Line));
        });
    });
  }

  void writeSampled() {
    for (const SampledFunction &Host : sampledFunctionsOf(P)) {
      if (!P.Functions[Host.Function].IsUsed)
        continue;
      std::string Rest = describeRest(P, Host);
      if (Host.LacksLineTables)
        (Rest += ' ') += LineTablesAdvice;
      J.object([&] {
        J.attribute("fn", Numbers[Host.Function]);
        J.attribute("rest", printable(Rest));
        J.attributeArray("listings", [&] {
          for (const SampledListing &Each : Host.Listings)
            J.object([&] { writeListing(Each); });
        });
      });
    }
  }

  void writeFunctions() {
    int Count = 0;
    for (size_t I = 0; I != Labels.size(); ++I) {
      if (!P.Functions[I].IsUsed)
        continue;
      Numbers[I] = Count++;
      J.object([&] {
        J.attribute("label", printable(Labels[I]));
        fields(P.Functions[I]);
        if (const Excerpt Shown = Sources.excerptOf(I); Shown.First)
          J.attribute("excerpt", json::Array{Shown.First, Shown.Last});
      });
    }
  }

  void writeContexts() {
    const auto Column = [&](StringRef Name, auto ValueOf) {
      J.attributeArray(Name, [&] {
        for (const Context &C : P.Contexts)
          J.value(ValueOf(C));
      });
    };
    Column("parent", [](const Context &C) {
      return C.Parent == NoIndex ? -1 : int64_t{C.Parent};
    });
    Column("fn", [&](const Context &C) { return Numbers[C.Function]; });
    Column("calls", [](const Context &C) { return exact(C.calls()); });
    Column("self", [&](const Context &C) { return C.Self[P.Ranking]; });
    Column("rough", roughBits);
    J.attributeObject("others", [&] {
      for (const Metric M : Others)
        Column(definitionOf(M).Name,
               [M](const Context &C) { return C.Self[M]; });
    });
  }

  /// There may be as many edges as contexts, so each is an array without field
  /// names.
  void writeEdges() {
    for (const CallEdge &Edge : callEdges(P))
      J.array([&] {
        J.value(Edge.Caller == NoIndex ? -1 : Numbers[Edge.Caller]);
        J.value(Numbers[Edge.Callee]);
        J.value(exact(Edge.calls()));
        J.value(Edge.Self[P.Ranking]);
        J.value(Edge.Inclusive[P.Ranking]);
        J.value(roughBits(Edge));
      });
  }

  void writeLines() {
    for (const SourceLine &Line : P.Lines)
      if (P.Functions[Line.Function].IsUsed)
        J.object([&] { fields(Line); });
  }

  void writePhases() {
    Forest Tree(P.Phases);
    Tree.sortChildren([&](uint32_t A, uint32_t B) {
      return std::tie(P.Phases[B].InclusiveNs, A) <
             std::tie(P.Phases[A].InclusiveNs, B);
    });
    unsigned Depth = 0;
    Tree.walk(
        [&](uint32_t Index) {
          uint64_t SelfNs = P.Phases[Index].InclusiveNs;
          for (uint32_t Child : Tree.childrenOf(Index))
            SelfNs -= std::min(SelfNs, P.Phases[Child].InclusiveNs);
          J.object([&] {
            J.attribute("depth", Depth++);
            J.attribute("self", SelfNs);
            fields(P.Phases[Index]);
          });
          return true;
        },
        [&](uint32_t) { --Depth; });
  }

  void figures(StringRef CallsName, const Figures &F) {
    J.attribute(CallsName, exact(F.calls()));
    J.attribute("self", F.Self[P.Ranking]);
    J.attribute("inclusive", F.Inclusive[P.Ranking]);
    J.attribute("rough", roughBits(F));
    if (!Others.empty())
      J.attributeObject("others", [&] {
        for (const Metric M : Others)
          J.attribute(definitionOf(M).Name, F.Self[M]);
      });
  }

  const Profile &P;
  const PageSources &Sources;
  json::OStream J;
  MetricList Others;
  std::vector<std::string> Labels;
  /// The places of the functions that a label and location do not tell apart.
  std::map<const Function *, std::string> LongPlaces;
  /// Each used function's index in the page.
  std::vector<int> Numbers;
};

} // namespace

void writePage(const Profile &P, const PageSources &Sources, raw_ostream &OS) {
  std::string Data;
  raw_string_ostream DataStream(Data);
  DataWriter(P, Sources, DataStream).write();

  const auto [Before, After] = StringRef(PageText).split(PageDataMark);
  OS << Before << R"(<script id="data" type="application/json">)";
  // Only a `<` can end the element, and JSON has them only in strings.
  ListSeparator Escaped("\\u003c");
  for (StringRef Part : split(Data, '<'))
    OS << Escaped << Part;
  OS << "</script>" << After;
}

} // namespace dwell
