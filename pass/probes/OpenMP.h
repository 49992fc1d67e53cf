// Makes OpenMP's regions and tasks stand under the function that holds them.
// docs/following-tasks.md has the method.

#ifndef DWELL_PASS_PROBES_OPENMP_H
#define DWELL_PASS_PROBES_OPENMP_H

namespace llvm {
class Module;
} // namespace llvm

namespace dwell {

/// It must run after the selection and before any optimisation, while the
/// functions that the front end outlined still have their shapes and names.
/// With \p AddsBarriers, each parallel region ends in a barrier of its own.
void followOpenMP(llvm::Module &M, bool AddsBarriers);

} // namespace dwell

#endif
