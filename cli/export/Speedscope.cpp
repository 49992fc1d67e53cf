// speedscope's "evented" profiles: each context is opened and closed once, so
// the file grows with the tree and not with its depth.

#include "cli/analysis/ChoiceNotes.h"
#include "cli/analysis/Labels.h"
#include "cli/export/DistinctNames.h"
#include "cli/export/Exports.h"
#include "cli/model/Forest.h"
#include "cli/support/Text.h"

#include "llvm/Support/JSON.h"

using namespace llvm;

namespace dwell {

/// Writes the used functions, and returns each function's frame.
static std::vector<uint32_t> writeFrames(const Profile &P, json::OStream &J) {
  const std::vector<std::string> Names = distinctNames(P, labelsOf(P));
  std::vector<uint32_t> Frames(Names.size(), NoIndex);
  uint32_t Count = 0;
  for (size_t I = 0; I != Names.size(); ++I) {
    const Function &F = P.Functions[I];
    if (!F.IsUsed)
      continue;
    Frames[I] = Count++;
    J.object([&] {
      J.attribute("name", Names[I]);
      if (!F.File.empty())
        J.attribute("file", printable(F.File));
      if (F.Line)
        J.attribute("line", F.Line);
    });
  }
  return Frames;
}

/// Writes the tree with each context as wide as its inclusive amount of \p M,
/// the widest first.
static void writeProfile(const Profile &P, ArrayRef<uint32_t> Frames, Metric M,
                         json::OStream &J) {
  const auto WidthOf = [&](uint32_t Index) {
    return P.Contexts[Index].Inclusive[M];
  };
  Forest Tree(P.Contexts);
  Tree.sortChildren([&](uint32_t A, uint32_t B) {
    return WidthOf(A) != WidthOf(B) ? WidthOf(A) > WidthOf(B) : A < B;
  });

  uint64_t Now = 0;
  const auto Event = [&](StringRef Type, uint32_t Index) {
    J.object([&] {
      J.attribute("type", Type);
      J.attribute("frame", Frames[P.Contexts[Index].Function]);
      J.attribute("at", static_cast<int64_t>(Now));
    });
  };
  const auto Open = [&](uint32_t Index) {
    if (WidthOf(Index) == 0)
      return false;
    Event("O", Index);
    return true;
  };
  const auto Close = [&](uint32_t Index) {
    Now += P.Contexts[Index].Self[M];
    Event("C", Index);
  };
  J.object([&] {
    J.attribute("type", "evented");
    J.attribute("name", definitionOf(M).Heading);
    J.attribute("unit", unitName(M, "none"));
    J.attribute("startValue", 0);
    J.attributeArray("events", [&] { Tree.walk(Open, Close); });
    J.attribute("endValue", static_cast<int64_t>(Now));
  });
}

Error writeSpeedscope(const Profile &P, raw_ostream &OS) {
  json::OStream J(OS);
  J.object([&] {
    J.attribute("$schema",
                "https://www.speedscope.app/file-format-schema.json");
    J.attribute("exporter", "dwell");
    std::string Name = profileName(P);
    for (const Choice &Each : P.ChoicesInForce)
      Name += "  " + printable(describe(Each, P.Ranking));
    J.attribute("name", Name);
    std::vector<uint32_t> Frames;
    J.attributeObject("shared", [&] {
      J.attributeArray("frames", [&] { Frames = writeFrames(P, J); });
    });
    J.attributeArray("profiles", [&] {
      for (const Metric M : startingWith(P.Ranking, P.metricsWorthShowing()))
        writeProfile(P, Frames, M, J);
    });
  });
  OS << '\n';
  return Error::success();
}

} // namespace dwell
