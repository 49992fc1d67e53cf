#include "cli/export/GrowthJson.h"

#include "cli/analysis/GrowthWords.h"
#include "cli/export/ChoiceJson.h"

#include "llvm/Support/Format.h"

using namespace llvm;

namespace dwell {
namespace {

class GrowthWriter {
public:
  GrowthWriter(const Growth &G, raw_ostream &OS) : G(G), J(OS) {}

  void write() {
    J.object([&] {
      J.attribute("passed", G.numFailed() == 0);
      J.attribute("metric", definitionOf(G.Counted).Name);
      J.attributeArray("sizes", [&] {
        for (const double Each : G.Sizes)
          writeShort(Each);
      });
      writeValues("total", G.Total);
      writeShort("half_size", G.HalfSize);
      writeFunctions("functions", /*HaveCurves=*/true);
      writeFunctions("unjudged", /*HaveCurves=*/false);
      writeChoices(J, G.Profiles.back().Measured.ChoicesInForce, {G.Counted});
      J.attributeArray("warnings", [&] {
        for (const std::string &Each : warningsOf(G))
          J.value(asUtf8(Each));
      });
    });
  }

private:
  /// LLVM would write 2.01 as 2.0099999999999998.
  void writeShort(double Number) {
    J.rawValue([&](raw_ostream &OS) { OS << llvm::format("%.15g", Number); });
  }

  void writeShort(StringRef Name, std::optional<double> Number) {
    J.attributeBegin(Name);
    if (Number)
      writeShort(*Number);
    else
      J.value(nullptr);
    J.attributeEnd();
  }

  void writeValues(StringRef Name, const AmountsBySize &Values) {
    J.attribute(Name, json::Array(Values));
  }

  void writeFunctions(StringRef Name, bool HaveCurves) {
    J.attributeArray(Name, [&] {
      for (const FunctionGrowth &Each : G.Ranked)
        if (Each.Curve.has_value() == HaveCurves)
          J.object([&] { writeFields(Each); });
    });
  }

  void writeFields(const FunctionGrowth &F) {
    J.attribute("name", G.Functions[F.Function]->Name);
    J.attribute("symbol", G.Functions[F.Function]->Symbol);
    J.attribute("file", F.File);
    J.attribute("line", F.Line);
    writeValues("values", F.Values);
    if (F.isPart())
      writeValues("part_values", F.Judged);
    J.attribute("share", G.shareOf(F.Judged));
    if (!F.Curve)
      return;
    writeShort("exponent", F.Curve->Exponent);
    J.attribute("suspect", isSuspect(F.Curve));
    J.attribute("failed", F.HasFailed);
    if (!isSuspect(F.Curve))
      return;
    writeShort("half_size", F.HalfSize);
    J.attributeArray("path", [&] {
      for (const uint32_t Each : F.Path)
        J.value(G.Functions[Each]->Name);
    });
  }

  const Growth &G;
  json::OStream J;
};

} // namespace

void writeGrowthJson(const Growth &G, raw_ostream &OS) {
  GrowthWriter(G, OS).write();
  OS << '\n';
}

} // namespace dwell
