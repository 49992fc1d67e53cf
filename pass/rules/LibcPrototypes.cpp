#include "pass/rules/LibcPrototypes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstrTypes.h"

#include "pass/support/Calls.h"

using namespace llvm;

namespace dwell {
namespace {

/// A shape is the result's letter, a colon, and a letter for each parameter: i
/// for an integer of 32 or 64 bits, p for a pointer and v for void. A dot
/// stands for any further arguments. Names with a prefix that POSIX or C
/// reserves, such as pthread_, are left out.
constexpr std::pair<const char *, const char *> NamesByShape[] = {
    {"v:", "sync"},
    {"v:i", "_exit _Exit"},
    {"i:", "pause _Fork"},
    {"i:i", "sleep usleep fsync fdatasync unshare setuid seteuid setgid "
            "setegid setfsuid setfsgid cap_drop_bound cap_setuid cap_set_mode "
            "capng_apply"},
    {"i:i.", "prctl syscall"},
    {"i:ii", "flock daemon setns setreuid setregid"},
    {"i:iii", "lockf setresuid setresgid capng_change_id"},
    {"i:iip", "cap_setgroups"},
    {"i:iipi", "sendfile waitid"},
    {"i:iipp", "clock_nanosleep"},
    {"i:ip", "setgroups"},
    {"i:ipi", "read readv write writev connect recvmsg sendmsg waitpid semop"},
    {"i:ipii",
     "pread preadv pwrite pwritev recv send sendmmsg msgsnd epoll_wait"},
    {"i:ipiii", "msgrcv"},
    {"i:ipiip", "recvmmsg epoll_pwait"},
    {"i:ipiipi", "sendto"},
    {"i:ipiipp", "recvfrom"},
    {"i:ipip", "wait4 semtimedop"},
    {"i:ipipii", "splice copy_file_range"},
    {"i:ipipp", "epoll_pwait2"},
    {"i:ipp", "accept fexecve"},
    {"i:ippi", "accept4"},
    {"i:ipppi", "execveat"},
    {"i:ipppp", "select"},
    {"i:ippppp", "pselect"},
    {"i:p", "sigsuspend wait system pclose cap_set_proc seccomp_load"},
    {"i:pi", "initgroups"},
    {"i:pii", "msync poll"},
    {"i:pip", "wait3"},
    {"i:pipipii", "getnameinfo"},
    {"i:pipp", "ppoll"},
    {"i:pp", "nanosleep sigwait sigwaitinfo execv execvp capset"},
    {"i:pp.", "execl execle execlp"},
    {"i:ppip.", "clone"},
    {"i:ppp", "sigtimedwait execve execvpe"},
    {"i:pppp", "getaddrinfo"},
    {"p:p", "gethostbyname"},
};

StringRef shapeOf(const Function &F) {
  static const StringMap<StringRef> Shapes = [] {
    StringMap<StringRef> Table;
    for (const auto &[Shape, Names] : NamesByShape)
      for (const StringRef Name : split(Names, ' '))
        Table[Name] = Shape;
    return Table;
  }();
  return Shapes.lookup(symbolOf(F));
}

char letterOf(const Type &Each) {
  if (Each.isIntegerTy(32) || Each.isIntegerTy(64))
    return 'i';
  if (Each.isPointerTy())
    return 'p';
  return Each.isVoidTy() ? 'v' : '?';
}

/// C lets a program call a function that it has not declared, or declared with
/// empty parentheses.
bool lacksPrototype(const Function &F) { return F.isVarArg() && F.arg_empty(); }

} // namespace

bool fitsLibc(const Function &F) {
  const StringRef Shape = shapeOf(F);
  if (Shape.empty() || lacksPrototype(F))
    return true;
  std::string Declared = {letterOf(*F.getReturnType()), ':'};
  for (const Type *Each : F.getFunctionType()->params())
    Declared += letterOf(*Each);
  return Shape == (F.isVarArg() ? Declared + '.' : Declared);
}

bool fitsLibc(const CallBase &Call) {
  StringRef Shape = shapeOf(*calleeOf(Call));
  if (Shape.empty())
    return true;
  const bool TakesMore = Shape.consume_back(".");
  const StringRef Parameters = Shape.drop_front(2);
  if (Call.arg_size() < Parameters.size() ||
      (Call.arg_size() > Parameters.size() && !TakesMore))
    return false;
  for (const auto &[Wanted, Given] : zip(Parameters, Call.args()))
    if (letterOf(*Given->getType()) != Wanted)
      return false;
  // A function that is not declared seems to return an int.
  return letterOf(*Call.getType()) == Shape.front() ||
         (Shape.front() == 'v' && lacksPrototype(*calleeOf(Call)));
}

} // namespace dwell
