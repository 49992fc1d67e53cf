// Folders that other users share, the modes of files, and temporary files.

#include "test/e2e/hazards/Service.h"

namespace dwell::test {
namespace {

class SharedFolder : public ServiceOfRoot {
protected:
  /// Fills a folder with what another user could have put there.
  void SetUp() override {
    ServiceOfRoot::SetUp();
    if (!IsSkipped())
      run(R"(mkdir own; echo notes >own/notes; mkdir -m 1777 shared; cd shared
          ln -s ../own/notes link; ln -s ../own folder; ln -s ../own/new loose
          mkfifo pipe; echo theirs >file; chown -h 65534 *
          ln -s link mine)");
  }

  void expectUntouched() const {
    EXPECT_EQ(run("ls -A own; cat own/notes shared/file").Out,
              "notes\nnotes\ntheirs\n");
  }
};

TEST_F(SharedFolder, ADumpGoesBesideWhatAnotherUserPutThere) {
  for (const std::string Name : {"link", "loose", "pipe", "file", "mine"}) {
    EXPECT_CONTAINS(run("DWELL_OUT=shared/" + Name + " ./app serve").Err,
                    "another user's, in a shared folder; the dump is " +
                        path() + "/shared/" + Name + ".");
    EXPECT_EQ(callsOfWork("shared/" + Name + ".*"), 100);
  }
  expectUntouched();
}

TEST_F(SharedFolder, ADumpAvoidsTheirLinkAmongItsFolders) {
  EXPECT_CONTAINS(run("DWELL_OUT=shared/folder/notes ./app serve").Err,
                  "the dump is " + path() + "/spare/dwell-0/app.");
  EXPECT_CONTAINS(run("dwell run -o shared/folder/new/ ./app serve").Err,
                  "Wrote spare/dwell-0/app.");
  EXPECT_EQ(callsOfWork("spare/dwell-0"), 200);
  expectUntouched();
}

TEST_F(SharedFolder, ANameThatTheProgramChoseIsRefused) {
  EXPECT_EQ(run("cd shared; mv link chosen.dwell; ../app dumpToChosenName").Out,
            std::to_string(EACCES) + "\n");
  expectUntouched();
}

TEST_F(SharedFolder, TheCommandRefusesThem) {
  run("DWELL_OUT=a.dwell ./app serve");
  for (const char *Name :
       {"link", "loose", "pipe", "file", "mine", "folder/notes"}) {
    const Finished Run =
        attempt(std::string("dwell merge a.dwell -o shared/") + Name);
    EXPECT_EQ(Run.Status, 2) << Name;
    EXPECT_CONTAINS(Run.Err, "another user's");
  }
  expectUntouched();
}

TEST_F(SharedFolder, TheLinksOfItsOwnerAreFollowed) {
  EXPECT_EQ(run(R"(chown 65534 shared; DWELL_OUT=shared/mine ./app serve
                   dwell merge own/notes -o shared/folder/copy)")
                .Err,
            "");
  EXPECT_EQ(callsOfWork("own/notes"), 100);
  EXPECT_EQ(callsOfWork("own/copy"), 100);
}

TEST_F(SharedFolder, AProcessInASandboxStillKnowsItsOwnDump) {
  run(R"(mkdir -m 1777 out; chown 65534 out
      DWELL_OUT=out/a ./app dumpThriceInSandbox)");
  EXPECT_EQ(run("ls -A out").Out, "a\n");
  EXPECT_EQ(callsOfWork("out/a"), 100);
}

using FileModes = Service;

TEST_F(FileModes, AreThoseOfTheUmaskAtTheStart) {
  const auto ModesUnder = [&](const std::string &Umask) {
    return run("rm -rf new; umask " + Umask +
               "; DWELL_OUT=new/a ./app clearUmask; stat -c %a new new/a")
        .Out;
  };
  EXPECT_EQ(ModesUnder("022"), "755\n644\n");
  EXPECT_EQ(ModesUnder("0"), "755\n644\n");
  // Under a container's seccomp filter the runtime does not ask for the umask.
  if (attempt("grep 'Seccomp:.0' /proc/self/status").Status == 0) {
    EXPECT_EQ(ModesUnder("077"), "700\n600\n");
    EXPECT_EQ(ModesUnder("002"), "775\n664\n");
  }
}

TEST_F(FileModes, SurviveAReplacement) {
  EXPECT_EQ(run(R"(umask 022; export DWELL_OUT=a.dwell
                   ./app serve; chmod 640 a.dwell; ./app serve; stat -c %a *.dwell
                   touch page; chmod 600 page; dwell html -o page a.dwell >&2
                   stat -c %a page)")
                .Out,
            "640\n600\n");
}

TEST_F(FileModes, ARunsMergeIsAsPrivateAsItsParts) {
  EXPECT_EQ(run(R"(umask 022
                   dwell run --merge sh -c './app serve; umask 077; ./app serve'
                   stat -c %a *.dwell)")
                .Out,
            "600\n");
}

TEST_F(ServiceOfRoot, AReplacementLetsNoOtherGroupIn) {
  EXPECT_EQ(run(R"(touch a b; chmod 640 a b; chgrp 65534 a b
                   DWELL_OUT=a ./app serve; dwell merge a -o b
                   stat -c '%a %g' a b)")
                .Out,
            "600 0\n640 65534\n");
}

using Leftovers = Service;

TEST_F(Leftovers, AreClearedUnlessTheirWriterLives) {
  NEEDS("flock");
  // The lock on number 1 stands for a writer that lives.
  const std::string Prepare = R"(
      mkdir -p out; ./app serve
      stem=out/.dwell-
      case $(stat -f -c %T out) in ext2/ext3|xfs|btrfs|zfs|f2fs|tmpfs|overlayfs) ;;
        *) stem+=$(uname -n)- ;; esac
      for n in 0 1 2 15 30; do echo half >$stem$n.tmp; done
      exec 3<${stem}1.tmp; flock 3; )";
  for (const char *Next :
       {"DWELL_OUT=out/a ./app serve", "dwell merge app.*.dwell -o out/a"})
    EXPECT_EQ(
        run(Prepare + Next + "; cat out/.dwell-*1.tmp; ls -A out | wc -l").Out,
        "half\n2\n");
}

TEST_F(Leftovers, AreFoundWithoutListingTheFolder) {
  NEEDS("strace");
  if (attempt("strace -o log true").Status != 0)
    GTEST_SKIP() << "this system allows no tracing";
  run("strace -f -o log ./app serve");
  EXPECT_CONTAINS(read("log"), "15.tmp");
  EXPECT_LACKS(read("log"), "getdents");
}

TEST_F(Leftovers, AKilledRunsInboxIsClearedByTheNext) {
  run(R"(dwell run sh -c 'readlink /proc/$PPID/fd/* >open; kill -KILL $PPID' || true
      inbox=$(grep '/.dwell-record-[0-9]*$' open)
      dwell run ./app serve
      test ! -e "$inbox")");
}

} // namespace
} // namespace dwell::test
