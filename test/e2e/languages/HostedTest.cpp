// Libraries and runtimes that install a signal's handler only over the default
// action, or pass a fault on to the handler that they found.

#include "test/support/Scenario.h"

namespace dwell::test {
namespace {

TEST(Hosted, NcursesCleansUpAfterSigterm) {
  const Sandbox Here;
  Here.write("app.c", R"(#include <curses.h>
    #include <signal.h>
    int main(void) { initscr(); refresh(); raise(SIGTERM); })");
  Here.run("clang app.c -lncurses -o plain; dwell-cc app.c -lncurses -o app");
  const Finished Plain = Here.attempt("TERM=xterm ./plain"),
                 Profiled = Here.attempt("TERM=xterm ./app");
  // This leaves the terminal's second screen.
  EXPECT_CONTAINS(Plain.Out, "\033[?1049l");
  EXPECT_EQ(Profiled.Out, Plain.Out);
  EXPECT_EQ(Profiled.Status, Plain.Status);
  EXPECT_EQ(Here.profile().calls("main"), 1);
}

TEST(Hosted, AnEmbeddedPythonGetsItsKeyboardInterrupt) {
  NEEDS("/usr/bin/python3-config");
  const Sandbox Here;
  Here.write("app.c", R"(#include <Python.h>
    #include <signal.h>
    int main(void) {
      signal(SIGINT, SIG_DFL);
      Py_Initialize();
      return PyRun_SimpleString("import signal\n"
                                "try: signal.raise_signal(signal.SIGINT)\n"
                                "except KeyboardInterrupt: print('caught')\n") ||
             Py_FinalizeEx();
    })");
  EXPECT_EQ(Here.run("dwell-cc app.c $(/usr/bin/python3-config --includes "
                     "--ldflags --embed); ./a.out")
                .Out,
            "caught\n");
}

TEST(Hosted, GoPrintsItsTracebackForAFaultInProfiledCode) {
  NEEDS("go");
  const Sandbox Here;
  Here.write("part/part.c", R"(int *volatile Nowhere;
    void toil(void) { for (volatile int I = 0; I < 100000000; ++I) {} }
    int fail(void) { return *Nowhere; })");
  Here.write("go.mod", "module app\ngo 1.16\n");
  // Go stops its goroutines by signals, which need its own alternate stacks.
  Here.write("main.go", R"(package main
    // #cgo LDFLAGS: -L${SRCDIR}/part -lpart
    // void toil(void); int fail(void);
    import "C"
    import "runtime"
    func spin(done chan int) {
      C.toil()
      sum := 0
      for i := 0; i < 300000000; i++ { sum += i }
      done <- sum
    }
    func main() {
      done := make(chan int)
      for i := 0; i < 3; i++ { go spin(done) }
      for i := 0; i < 3; i++ { runtime.GC(); <-done }
      C.fail()
    })");
  Here.run(R"(dwell-cc -fPIC -shared part/part.c -o part/libpart.so
    GOCACHE=$PWD/cache GOFLAGS=-buildvcs=false CGO_ENABLED=1 CC=clang go build -o app .)");
  const Finished Run = Here.attempt("LD_LIBRARY_PATH=part ./app");
  EXPECT_CONTAINS(Run.Err, "_Cfunc_fail");
  EXPECT_EQ(Run.Status, 2);
}

} // namespace
} // namespace dwell::test
