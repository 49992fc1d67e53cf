// A fixture for asking test/e2e/programs/record/Server.c while it runs.

#ifndef DWELL_TEST_E2E_RECORD_SERVED_H
#define DWELL_TEST_E2E_RECORD_SERVED_H

#include "test/support/Expect.h"
#include "test/support/Sandbox.h"

namespace dwell::test {

class Served : public testing::Test {
protected:
  Served() {
    Here.write("ask", R"(#!/bin/sh
        printf %s "$1" >in
        timeout 60 dd if=out bs=1 count=${#1} status=none >/dev/null)");
    Here.run(R"(chmod +x ask; mkfifo in out
        dwell-cc -O2 -I"$SOURCE" -o app \
          "$SOURCE/test/e2e/programs/record/Server.c")");
  }

  /// Runs \p Script between the server's start and its end, and fails unless
  /// both succeed. The script has the server's id in $pid. `./ask LETTERS`
  /// returns once the server has obeyed, and `await FILE TEXT` once the file
  /// holds the text. \p Start runs the server.
  Finished whileServing(const std::string &Script,
                        const std::string &Start = "./app") {
    return Here.run(R"(
        await() { until grep -qs "$2" "$1"; do sleep 0.02; done; }
        exec 3<>in 4<>out
        )" + Start + R"( <in >out 3>&- 4>&- &
        pid=$!
        read -r -n 1 <&4
        )" + Script +
                    R"(
        exec 3>&-
        wait $pid)");
  }

  Profile profileOf(const std::string &Arguments) {
    return Profile::parse(
        Here.run("dwell export --format json " + Arguments).Out);
  }

  /// Returns the record of the server's work for \p Letters.
  Profile record(const std::string &Letters, const std::string &Before = "s") {
    whileServing("./ask " + Before +
                 "; dwell record $pid -o span.out -- ./ask " + Letters);
    return profileOf("span.out");
  }

  Sandbox Here;
};

} // namespace dwell::test

#endif
