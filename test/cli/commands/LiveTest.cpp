// The commands that deal with running programs, typed as a user types them.

#include "test/support/Expect.h"
#include "test/support/Sandbox.h"

#include <regex>

namespace dwell::test {
namespace {

#define EXPECT_MATCHES(Text, Pattern)                                          \
  EXPECT_TRUE(std::regex_search(Text, std::regex(Pattern))) << (Text)

/// Works until it is stopped, and says when it has begun.
constexpr char Server[] = R"(
#include <stdio.h>
#include <unistd.h>
__attribute__((noinline)) void serve(void) { usleep(2000); }
int main(void) {
  serve();
  fclose(fopen("ready", "w"));
  for (int i = 0; i < 30000; ++i)
    serve();
})";

/// Shell functions for a terminal of 80 by 12 with a tmux server of its own.
const std::string Tmux = R"sh(
t() { tmux -u -f /dev/null -S "$PWD/tmux" "$@"; }
trap 't kill-server' EXIT
t new-session -d -x 80 -y 12 'PS1="$ " bash --norc'
await() { until t capture-pane -p | grep -qE -- "$1"; do sleep 0.05; done; }
)sh";

class Live : public ::testing::Test, protected Sandbox {
protected:
  void build(const std::string &Source, const std::string &Flags = "") {
    write("app.c", Source);
    run("dwell-cc -O2 app.c -o app " + Flags);
  }
};

TEST_F(Live, RunPassesArgumentsStreamsAndStatusThrough) {
  build(R"(
#include <stdio.h>
int main(int argc, char **argv) { printf("%s %c", argv[1], getchar()); return 7; })");
  const Finished Result = attempt("echo x | dwell run --top 5 ./app --help");
  EXPECT_EQ(Result.Status, 7);
  EXPECT_EQ(Result.Out, "--help x");
  EXPECT_CONTAINS(Result.Err, "main  app.c:3");
  EXPECT_CONTAINS(Result.Err, "Wrote " + dumps().at(0));
}

TEST_F(Live, RunReportsOnItsOwnChildrenWhereverTheyStart) {
  build("int main(void) { return 0; }");
  const Finished Result = run(R"(
    mkdir '100%p' && cd '100%p' && mkdir sub && ../app
    dwell run sh -c '../app; cd sub; ../../app'
    ls *.dwell | wc -l)");
  EXPECT_CONTAINS(Result.Err, "over 2 processes");
  EXPECT_EQ(Result.Out, "3\n");
  EXPECT_CONTAINS(run("dwell run -o 'out/%h/%p' ./app").Err, "Wrote out/");
  EXPECT_CONTAINS(run("DWELL_OUT=new/ dwell run ./app").Err, "Wrote new/app.");
  EXPECT_CONTAINS(run("dwell run -o out ./app").Err, "Wrote out/app.");
}

TEST_F(Live, RunExplainsWhyThereIsNoReport) {
  const Finished Plain = attempt("dwell run --rebuilt-only false");
  EXPECT_EQ(Plain.Status, 1);
  EXPECT_CONTAINS(Plain.Err, "left no dump; was it built with dwell-cc");
  const Finished Missing = attempt("cp /bin/true app; dwell run app");
  EXPECT_EQ(Missing.Status, 2);
  EXPECT_CONTAINS(Missing.Err, "did you mean './app'?");
}

TEST_F(Live, RunPassesARequestToStopOn) {
  build(Server);
  const Finished Result = attempt("dwell run ./app & until [ -e ready ]; do "
                                  "sleep 0.02; done; kill $!; wait $!");
  EXPECT_EQ(Result.Status, 143);
  EXPECT_CONTAINS(Result.Err, "died of signal 15");
  EXPECT_CONTAINS(Result.Err, "serve");
}

TEST_F(Live, RunSurvivesCtrlC) {
  NEEDS("tmux");
  build(Server);
  const Finished Result = run(Tmux + R"(
    t send-keys 'dwell run ./app 2>report; echo status $?' Enter
    until [ -e ready ]; do sleep 0.02; done
    t send-keys C-c
    await 'status 130'
    cat report)");
  EXPECT_CONTAINS(Result.Out, "died of signal 2");
  EXPECT_CONTAINS(Result.Out, "serve");
}

TEST_F(Live, TopFollowsAProgramAndGivesTheTerminalBack) {
  NEEDS("tmux");
  build(Server);
  const Finished Result = run(Tmux + R"(
    t send-keys 'dwell top; echo status $?' Enter
    await 'Waiting for a checkpoint'
    DWELL_INTERVAL=0.2 ./app &
    await 'running'
    t capture-pane -p
    kill -9 $!; wait $! || true
    await 'killed'
    t send-keys q
    await 'status 0'
    t send-keys 'stty -a | grep -o " icanon"' Enter
    await '^ icanon')");
  EXPECT_MATCHES(Result.Out, "[1-9][0-9]* +[0-9,]+  usleep  \\[external\\]");
}

TEST_F(Live, ASlowReadShowsProgressOnATerminalAndLeavesNothing) {
  NEEDS("tmux");
  build("int main(void) { return 0; }");
  const Finished Result = run(Tmux + R"(
    DWELL_OUT=a.dwell ./app; mkfifo slow
    t send-keys 'dwell diff a.dwell slow >table; echo status $?' Enter
    exec 3>slow
    head -n 1 a.dwell >&3
    until t capture-pane -p | grep -q 'Listing dumps'; do
      echo >&3; sleep 0.05
    done
    tail -n +2 a.dwell >&3; exec 3>&-
    await '^status 0'
    t capture-pane -p)");
  EXPECT_MATCHES(Result.Out, "\\?\nstatus 0\n");
}

TEST_F(Live, ColourNeedsATerminalAndNoObjection) {
  NEEDS("script");
  build("int main(void) { return 0; }");
  run("./app");
  const std::string OnTerminal =
      "TERM=xterm script -qec 'dwell report' /dev/null";
  EXPECT_CONTAINS(run("NO_COLOR= " + OnTerminal).Out, "\033[");
  EXPECT_LACKS(run("NO_COLOR=1 " + OnTerminal).Out, "\033");
  EXPECT_LACKS(run("TERM=xterm dwell report").Out, "\033");
  const Finished Full = attempt("dwell report >/dev/full");
  EXPECT_EQ(Full.Status, 2);
  EXPECT_CONTAINS(Full.Err, "cannot write to standard output");
}

TEST_F(Live, TheAdvisedOptionSkipsWhatItNames) {
  write("app.cpp", R"(
volatile int sink;
namespace ns {
template <class T> struct Box { [[gnu::noinline]] static void put() { sink = 1; } };
[[gnu::noinline]] void over(int) { sink = 2; }
[[gnu::noinline]] void over(long) { sink = 3; }
}
namespace { [[gnu::noinline]] void hidden() { sink = 4; } }
int main() {
  ns::over(1L);
  for (int i = 0; i < 300000; ++i)
    ns::Box<int>::put(), ns::over(i), hidden();
})");
  const Finished Result = run(R"sh(
    export DWELL_CLOCK=precise DWELL_OUT=app.dwell
    dwell-c++ -O2 app.cpp -o app && ./app
    eval "dwell-c++ -O2 app.cpp -o app $(dwell report | grep -e --dwell-skip)"
    ./app && dwell report)sh");
  EXPECT_CONTAINS(Result.Out, "  2 calls");
  EXPECT_CONTAINS(Result.Out, "ns::over  app.cpp:6");
}

TEST_F(Live, ConfigGivesTheFlagsOfAWholeBuild) {
  write("app.c",
        "#include <dwell.h>\nint main(void) { dwell_count(\"n\", 3); }");
  const Finished Result = run(R"sh(
    test -e "$(dwell config --plugin)"
    $(dwell config --cc) $(dwell config --cflags) app.c $(dwell config --libs)
    ./a.out && dwell report && dwell phases)sh");
  EXPECT_CONTAINS(Result.Out, "main  app.c:2");
  EXPECT_CONTAINS(Result.Out, "3  n\n");
}

TEST_F(Live, MpiRanksAreComparedAndTheSlowestIsNamed) {
  NEEDS("mpicc mpirun");
  write("job.c", R"(
#include <mpi.h>
#include <time.h>
static double now(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec + t.tv_nsec / 1e9;
}
__attribute__((noinline)) void solve(double seconds) {
  for (double end = now() + seconds; now() < end;) {}
}
int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  solve(rank == 2 ? 1.0 : 0.02);
  MPI_Barrier(MPI_COMM_WORLD);
  return MPI_Finalize();
})");
  // One host and shared memory, whoever runs the test.
  run(R"(
    OMPI_CC=dwell-cc mpicc -O2 --dwell-external='MPI_*' job.c -o job
    export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    DWELL_OUT=rank%r.dwell mpirun --oversubscribe --mca btl self,vader -n 3 ./job)");
  EXPECT_EQ(dumps(), (std::vector<std::string>{"rank0.dwell", "rank1.dwell",
                                               "rank2.dwell"}));
  const std::string Out = run("dwell report --by process").Out;
  EXPECT_CONTAINS(Out, "over 3 processes");
  EXPECT_CONTAINS(Out, "The slowest is rank 2");
  EXPECT_MATCHES(Out, "rank 2 +solve");
  EXPECT_MATCHES(Out, "rank [01] +MPI_Barrier  \\[external\\]");
}

TEST_F(Live, TopGoesOnWhenADumpVanishesOrAChoiceMatchesNothingYet) {
  build(Server);
  const Finished Result = run(R"(
    DWELL_OUT=dumps/app.dwell DWELL_INTERVAL=0.1 ./app & server=$!
    trap 'kill $server' EXIT
    until [ -e dumps/app.dwell ]; do sleep 0.05; done
    cp dumps/app.dwell dumps/copy.dwell
    dwell top --count 4 --thread later dumps |
      { read -r; rm dumps/copy.dwell; grep -c 'no thread matches'; })");
  EXPECT_EQ(Result.Out, "4\n");
  EXPECT_EQ(Result.Err, "");
}

} // namespace
} // namespace dwell::test
