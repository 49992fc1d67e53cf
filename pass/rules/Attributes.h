// The string attributes in which the pass records what a function is to get and
// what it has got. Attributes follow a function through cloning and into an LTO
// link, which is not given the options.

#ifndef DWELL_PASS_RULES_ATTRIBUTES_H
#define DWELL_PASS_RULES_ATTRIBUTES_H

namespace dwell::attr {

/// Calls to the function are external calls.
inline constexpr char External[] = "dwell-external";
/// The value of External where only the function's name makes it one. It then
/// does not apply to a program's own function of that name.
inline constexpr char IfFromLibc[] = "if-from-libc";
/// It gets its probes before inlining, so it keeps its row.
inline constexpr char Keep[] = "dwell-keep";
/// It is kept, and gets line probes too.
inline constexpr char Lines[] = "dwell-lines";
/// It is kept, and each of its calls is timed by the clock.
inline constexpr char Timed[] = "dwell-timed";
/// Its work is counted.
inline constexpr char Work[] = "dwell-work";
/// It gets no probes. The value is the reason, which a remark shows.
inline constexpr char Skip[] = "dwell-skip";

/// The rules have been applied to it, or must never be.
inline constexpr char Selected[] = "dwell-selected";
/// The source does not make it local to its file. The optimiser's copies of it
/// are local all the same.
inline constexpr char Global[] = "dwell-global";
/// Its body has StartCall and FinishCall.
inline constexpr char Wrapped[] = "dwell-wrapped";
/// It is a coroutine that calls the runtime, or a part of one. The value is the
/// coroutine's symbol. The calls that take its cell have the attribute too.
inline constexpr char Coroutine[] = "dwell-coroutine";
/// It is the body of an OpenMP region or task. The value is the line of the
/// pragma, or 0.
inline constexpr char Construct[] = "dwell-construct";
/// It is a coroutine that had not been split when its file was compiled, so it
/// gets its last probes in the link.
inline constexpr char Deferred[] = "dwell-deferred";
/// The pass has finished with it.
inline constexpr char Done[] = "dwell-done";

/// On an invoke: it was marked as a tail call until the pass gave it a landing
/// pad.
inline constexpr char WasTail[] = "dwell-was-tail";

/// LLVM's own attribute for what a call adds to the cost of inlining its
/// function.
inline constexpr char InlineCost[] = "call-inline-cost";

} // namespace dwell::attr

#endif
