// What each thread of each process recorded, kept apart so that the page's
// controls can choose among them.
//
// A page must stay small enough to open. So when the parts outgrow a budget,
// threads are summed by name, then processes by kind, and at last all of each.

#ifndef DWELL_CLI_HTML_PAGEPARTS_H
#define DWELL_CLI_HTML_PAGEPARTS_H

#include "cli/model/Recording.h"

namespace dwell {

class PageParts {
public:
  /// What tells two threads or two processes apart.
  enum class Resolution : uint8_t { Id, Name, None };

  /// \p Budget limits the rows, samples and calls of all parts together.
  explicit PageParts(size_t Budget) : Budget(Budget) {}

  /// \p Own is grouped by thread.
  void add(Section Own);

  /// Each holds processes that are not told apart, and each of its tracks is a
  /// part.
  const std::vector<Section> &groups() const { return Groups; }
  Resolution ofProcesses() const;
  Resolution ofThreads() const;

  Track sum() const;

private:
  void place(Section Own);

  size_t Budget;
  size_t Size = 0;
  /// How many times the parts have been made coarser.
  unsigned Level = 0;
  std::vector<Section> Groups;
  /// The index of a group, by the program and kind of its processes.
  std::map<std::pair<std::string, std::string>, size_t> Indexes;
};

} // namespace dwell

#endif
