// The samples of a page without their amounts: their stacks, lines and inside
// rows. A line's work has the same, so the page takes it for a sample without
// time. page/analysis/recording.js gives the types of what is written.

#ifndef DWELL_CLI_HTML_PAGESAMPLES_H
#define DWELL_CLI_HTML_PAGESAMPLES_H

#include "cli/html/PageSources.h"

#include "llvm/Support/JSON.h"

namespace dwell {

class PageSamples {
public:
  /// Adds to \p P the inside functions and the lines that its samples and work
  /// name. A function on a stack that has no known place there gets a line with
  /// no file. \p P must outlive this object.
  explicit PageSamples(Profile &P);

  /// These take a sample that is like one of the profile's. The result is its
  /// position among the samples, or among the call samples.
  uint32_t indexOf(const Sample &S) const {
    return (S.isOfCall() ? CallIndexes : Indexes).find(S);
  }
  /// Samples that the page cannot tell apart are a group.
  uint32_t groupOf(const Sample &S) const { return GroupOfSample[indexOf(S)]; }
  uint32_t groupOf(const LineWork &Work) const {
    return GroupOfWork[WorkIndexes.find(Work)];
  }
  bool isInProbes(const Sample &S) const { return Groups[groupOf(S)].IsProbe; }

  /// A parent and what the node stands for.
  using Node = std::pair<uint32_t, uint32_t>;
  /// The parent and function of each context, and then of each inside row.
  llvm::ArrayRef<Node> contexts() const { return Contexts.Nodes; }

  /// \p Numbers has each function's position in the page.
  void writeFields(llvm::json::OStream &J, llvm::ArrayRef<int64_t> Numbers,
                   const PageSources &Sources) const;

private:
  class Resolver;

  /// Paths that share their prefixes.
  struct Tree {
    uint32_t childOf(uint32_t Parent, uint32_t Value);

    std::vector<Node> Nodes;
    llvm::DenseMap<Node, uint32_t> Indexes;
  };

  struct Stack {
    /// The node of Stacks that has the innermost line, or NoIndex.
    uint32_t Innermost = NoIndex;
    /// How many of its lines belong to the contexts above the sample's.
    uint32_t Above = 0;
  };

  struct Group : Stack {
    uint32_t Context;
    /// The inside row that has the time, or else the context.
    uint32_t Leaf;
    bool IsCutShort, IsProbe;
  };

  const Profile &P;
  SampleSums Indexes, CallIndexes;
  LineWorkSums WorkIndexes;
  /// The values of the second are sampled lines.
  Tree Contexts, Stacks;
  std::vector<Group> Groups;
  std::vector<uint32_t> GroupOfSample, GroupOfWork;
  std::vector<Stack> StackOfCall;
};

} // namespace dwell

#endif
