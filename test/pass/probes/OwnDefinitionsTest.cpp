// A program's own functions that have the names of libc's.

#include "test/pass/Compiled.h"

namespace dwell::test {
namespace {

TEST(OwnDefinitions, OtherTypesAreNotLibcs) {
  const Body Caller =
      Compiled("void unshare(void *); void daemon(); int setuid(void *);"
               "int execv(int, int); void _Fork(int); int signal(void *);"
               "int clone(void *); void wait(); int send(void *, void *);"
               "bool accept(char); double read(int, void *, long);"
               "void caller(void *p) { unshare(p); daemon(); setuid(p);"
               "  execv(1, 2); _Fork(1); signal(p); clone(p); wait();"
               "  send(p, p); accept('a'); read(0, p, 1); }",
               "-O2 -w")
          .function("caller");
  EXPECT_EQ(Caller.count("__dwell_host_call"), 0);
  EXPECT_EQ(Caller.starts(), 1);
}

TEST(OwnDefinitions, EveryKnownTypeIsThatOfLibcsHeaders) {
  Sandbox Folder;
  Folder.write("calls.cpp", R"(
      void *Any;
      template <class R, class... A> void call(R (*F)(A...)) { F(*(A *)Any...); }
      template <class R, class... A> void call(R (*F)(A..., ...)) { F(*(A *)Any...); }
      )");
  // The table's other names are those of libcap and libseccomp, and those
  // that need particular arguments or feature macros.
  const std::string Unknown = Folder
                                  .run(R"(
      names=$(sed -n '/NamesByShape\[\] =/,/^};/p' "$SOURCE/pass/rules/LibcPrototypes.cpp" |
              sed 's/^[^"]*//; s/"[a-z]:[a-z.]*"//' | grep -oE '\w+' |
              grep -Ev '^(cap|seccomp|syscall|bsd_|__)')
      echo $names | wc -w
      for name in $names; do echo "void of_$name() { call($name); }"; done >> calls.cpp
      dwell-c++ -O2 -w -fno-builtin -c calls.cpp \
          -include{fcntl,grp,netdb,poll,sched,signal,stdio,stdlib,time,unistd}.h \
          -includesys/{epoll,file,fsuid,mman,msg,prctl,sem,sendfile,socket,uio,wait}.h
      nm -u calls.o > used
      for name in $names; do grep -qw __dwell_own_$name used || echo $name; done)")
                                  .Out;
  EXPECT_GT(std::stoi(Unknown), 80);
  EXPECT_EQ(Unknown.substr(Unknown.find('\n') + 1), "");
}

class SameTypes : public testing::Test {
protected:
  SameTypes() {
    Folder.write("own.c", R"(
        #define APART __attribute__((noinline))
        APART int daemon(int A, int B) { __asm__ volatile(""); return A + B; }
        APART int unshare(int A) { __asm__ volatile(""); return A; }
        APART void sync(void) { __asm__ volatile(""); })");
    // The linker's --wrap lets the program count the reports.
    Folder.write("main.c", R"(
        #include <dwell.h>
        int daemon(int, int), unshare(int), usleep(unsigned), setns(int, int);
        void sync(void);
        static volatile int Reports;
        __attribute__((used)) DWELL_SKIP
        void *__wrap___dwell_host_call(int Kind, int Number, void *Pointer) {
          ++Reports;
          return Pointer;
        }
        int main(void) {
          for (int I = 0; I < 1000; ++I) {
            daemon(1, 1);
            unshare(0);
            sync();
          }
          usleep(1);
          setns(-1, 0);
          return Reports;
        })");
  }

  Sandbox Folder;
};

TEST_F(SameTypes, AreToldApartByTheLink) {
  Folder.run("dwell-cc -O2 -fPIC -shared own.c -o own.so");
  for (const std::string Flags : {"own.c", "-O2 own.c -static", "-O2 ./own.so",
                                  "-O2 own.c -flto=thin -fuse-ld=lld"}) {
    SCOPED_TRACE(Flags);
    Folder.run("rm -f *.dwell; dwell-cc -Wl,--wrap=__dwell_host_call main.c " +
               Flags);
    // One report comes before libc's setns, and one after it.
    EXPECT_EQ(Folder.attempt("./a.out").Status, 2);
    const Profile Got = Folder.profile();
    EXPECT_EQ(Got.function("sync").Kind, "function");
    EXPECT_EQ(Got.callsAt("/main/sync"), 1000);
    EXPECT_EQ(Got.function("usleep").Kind, "external");
  }
}

TEST_F(SameTypes, ARuleStillMakesOneExternal) {
  Folder.run("dwell-cc -c own.c; dwell-cc --dwell-external=sync main.c own.o\n"
             "./a.out");
  EXPECT_EQ(Folder.profile().function("sync").Kind, "external");
}

TEST(OwnDefinitions, AWrapperOfLibcsFunctionCountsAsLibcs) {
  const std::string Start = "#include <dlfcn.h>\nint unshare(int n) { return ";
  EXPECT_CONTAINS(Compiled(Start + "n; }", "").Module, "__dwell_own_unshare");
  EXPECT_LACKS(
      Compiled(Start + "((int (*)(int))dlsym(RTLD_NEXT, \"unshare\"))(n); }",
               "")
          .Module,
      "__dwell_own_unshare");
}

} // namespace
} // namespace dwell::test
