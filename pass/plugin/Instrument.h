// The pass's stages. Each leaves alone what an earlier run has finished.

#ifndef DWELL_PASS_PLUGIN_INSTRUMENT_H
#define DWELL_PASS_PLUGIN_INSTRUMENT_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class Function;
class Module;
class TargetTransformInfo;
} // namespace llvm

namespace dwell {

struct Compiler;
struct Rules;

using TargetOf =
    llvm::function_ref<const llvm::TargetTransformInfo &(llvm::Function &)>;

/// Runs before optimisation, and adds probes to what must be counted as the
/// source has it: kept functions, lines and the bodies of externals.
void instrumentEarly(llvm::Module &M, const Compiler &Host,
                     const Rules &Chosen);

/// Runs after inlining. It adds probes to every remaining function and its
/// external calls, and lowers all placeholders.
void instrumentLate(llvm::Module &M, const Compiler &Host, const Rules &Chosen,
                    TargetOf Target, bool IsBeforeLto);

/// Runs in a ThinLTO link, and adds probes only to the coroutines that had not
/// been split when they were compiled.
void instrumentInLink(llvm::Module &M, const Compiler &Host, TargetOf Target);

} // namespace dwell

#endif
