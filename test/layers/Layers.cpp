#include "test/layers/Layers.h"

#include <algorithm>
#include <map>
#include <sstream>

namespace dwell::test {
namespace {

/// The layers of each part, lowest first. A layer is a folder with all that is
/// below it, or a single file. It may include itself and the layers before it.
const std::map<std::string, std::vector<std::string>> Order = {
    {"common", {"names"}},
    {"pass",
     {"support", "rules", "selection", "probes", "work", "lowering", "plugin"}},
    {"rt",
     {"include", "abi", "support", "unwind", "base", "rights", "tree", "phases",
      "latency", "threads", "sampling", "collect", "dump", "process", "entry",
      "heap", "loader"}},
    {"cli",
     {"model", "support", "dump", "symbols", "live", "analysis", "view",
      "export", "html", "wrapper", "commands", "Main.cpp"}},
};

/// The first two components of a path, such as "rt" and "tree".
struct Layer {
  std::string Part, Name;

  explicit Layer(const std::string &Path) {
    std::istringstream Components(Path);
    std::getline(Components, Part, '/');
    std::getline(Components, Name, '/');
  }

  std::string path() const { return Part + "/" + Name; }

  /// Returns the position in Order, or -1 if the layer is not listed.
  long rank() const {
    const auto Listed = Order.find(Part);
    if (Listed == Order.end())
      return -1;
    const std::vector<std::string> &Names = Listed->second;
    const auto Found = std::find(Names.begin(), Names.end(), Name);
    return Found == Names.end() ? -1 : Found - Names.begin();
  }
};

bool mayInclude(const Layer &From, const Layer &To) {
  if (To.rank() < 0)
    return false;
  if (From.Part != To.Part)
    return To.path() == "rt/abi" || (To.Part == "common" && From.Part != "rt");
  // The wrappers are programs of their own, which share no code with the layers
  // that read dumps.
  if (From.path() == "cli/wrapper")
    return To.Name == From.Name;
  // The heap recorder and the loader are libraries of their own too.
  if ((From.path() == "rt/heap" || From.path() == "rt/loader") &&
      To.Name != From.Name)
    return To.Name == "abi" || To.Name == "support";
  return To.rank() <= From.rank();
}

/// Returns the file that \p Line includes. The result is empty if it includes
/// nothing, or a system header.
std::string includedBy(const std::string &Line) {
  std::istringstream Words(Line);
  char Hash = 0, Opening = 0;
  std::string Directive, Path;
  Words >> Hash;
  Words.width(sizeof "include" - 1);
  Words >> Directive >> Opening;
  if (Hash != '#' || Directive != "include")
    return "";
  std::getline(Words, Path, Opening == '<' ? '>' : '"');
  const std::string Top = Layer(Path).Part;
  const bool IsForeign =
      Opening == '<' ? !Order.count(Top) : Top == "llvm" || Top == "llvm-c";
  return IsForeign ? "" : Path;
}

} // namespace

std::vector<std::string> layerViolations(const std::string &Path,
                                         const std::string &Text) {
  const Layer From(Path);
  if (From.rank() < 0)
    return {Path + ": " + From.path() +
            " is not a layer that test/layers/Layers.cpp lists"};

  std::vector<std::string> Violations;
  std::istringstream Lines(Text);
  int Number = 1;
  for (std::string Line; std::getline(Lines, Line); ++Number) {
    const std::string Included = includedBy(Line);
    if (Included.empty())
      continue;
    std::ostringstream Message;
    Message << Path << ':' << Number << ": ";
    if (Included.find("..") != std::string::npos ||
        Included.find('/') == std::string::npos)
      Message << "name " << Included << " from the top of the checkout";
    else if (!mayInclude(From, Layer(Included)))
      Message << From.path() << " may not include " << Included;
    else
      continue;
    Violations.push_back(Message.str());
  }
  return Violations;
}

} // namespace dwell::test
