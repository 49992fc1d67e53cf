// The sites of one or more dumps, and which of them are one function or line.
//
// Sites with the same key are namesakes. Those that name no module are one.
// Those that do are one if they agree in file and digest, and definitions of a
// global symbol are also one if a module holds both.

#ifndef DWELL_CLI_MODEL_SITETABLE_H
#define DWELL_CLI_MODEL_SITETABLE_H

#include "cli/model/Places.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SmallVector.h"

#include <map>

namespace dwell {

enum class SiteKind : uint8_t { Function, External, Line };

struct Site {
  SiteKind Kind = SiteKind::Function;
  std::string Symbol;
  std::string File;
  unsigned Line = 0;
  bool IsLocal = false;
  bool IsDynamic = false;
  bool HasBriefPath = false;
  bool CountsWork = false;
  std::string Md5;
  /// An index in the PlaceTable. A call to an external has none, and neither
  /// has any site of an older dump.
  uint32_t Module = NoIndex;
  /// The last line of a function's definition, or 0.
  unsigned EndLine = 0;

  bool hasModule() const { return Module != NoIndex; }
  /// It does not say which of several namesakes it means.
  bool isUnplaced() const { return !hasModule() && File.empty(); }
};

class SiteTable {
public:
  /// Call this before each dump's sites. Sites may disagree on a function's
  /// location. Within a dump the first is used, and between dumps the one that
  /// sorts first, so that the order of the dumps does not matter.
  void beginDump() { ++Dump; }

  /// An unplaced site stands for its only definition in this dump, if there is
  /// one, so add it after the others.
  uint32_t add(const Site &New);

  /// Call this after the last dump. It leaves one site for each function and
  /// line, and returns the new index of each old one, or nothing if none
  /// changed. Of the sites that become one, a \p Used one gives the location.
  std::vector<uint32_t> joinNamesakes(const PlaceTable &Places,
                                      const llvm::BitVector &Used);

  /// The function that \p Line is in, or NoIndex if no site names it.
  uint32_t functionOf(const Site &Line) const;

  /// Puts \p Indexes in an order that depends on the sites alone.
  void sort(std::vector<uint32_t> &Indexes) const;

  const Site &operator[](uint32_t Index) const { return Entries[Index].Value; }
  size_t size() const { return Entries.size(); }

private:
  struct Entry {
    Site Value;
    llvm::StringRef Key;
    unsigned LocatedInDump = 0;
    /// All the modules that hold it, sorted by index.
    llvm::SmallVector<uint32_t, 2> Modules;
    /// The first of the namesakes keeps these for all: the last dump that
    /// defined one, which one that was or NoIndex if several, and which one
    /// sorts first.
    unsigned DefinedInDump = 0;
    uint32_t Definition = NoIndex, Least = NoIndex;
  };
  /// The first namesake, whether a module is known, the file and its digest.
  using VariantKey = std::tuple<uint32_t, bool, std::string, std::string>;
  /// For each site, the one that it is to become.
  using Leaders = std::vector<uint32_t>;

  uint32_t findVariant(uint32_t First, const Site &Wanted) const;
  void update(Entry &Known, const Site &New);
  bool isBefore(uint32_t A, uint32_t B) const;
  /// Lists each set of two or more namesakes, a \p Used one first.
  std::vector<std::vector<uint32_t>>
  families(bool OfLines, const llvm::BitVector &Used) const;
  void joinFunctions(llvm::ArrayRef<uint32_t> Family, Leaders &Into) const;
  /// Keeps only the leaders, and returns the new index of each site.
  std::vector<uint32_t> shrinkTo(const Leaders &Of, const PlaceTable &Places);

  std::vector<Entry> Entries;
  llvm::StringMap<uint32_t> FirstByKey;
  /// The namesakes other than the first.
  std::map<VariantKey, uint32_t> Variants;
  unsigned Dump = 1;
};

} // namespace dwell

#endif
