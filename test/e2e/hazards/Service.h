// Fixtures for test/e2e/programs/hazards/surroundings/Service.c, as ./app.

#ifndef DWELL_TEST_E2E_HAZARDS_SERVICE_H
#define DWELL_TEST_E2E_HAZARDS_SERVICE_H

#include "test/support/Expect.h"
#include "test/support/Sandbox.h"

#include <unistd.h>

namespace dwell::test {

class Service : public testing::Test, protected Sandbox {
protected:
  Service() {
    run(R"(chmod 755 . ..; mkdir -m 1777 spare
        dwell-cc -O2 -I"$SOURCE" -o app \
          "$SOURCE/test/e2e/programs/hazards/surroundings/Service.c")");
    set("TMPDIR", path() + "/spare");
  }

  int64_t callsOfWork(const std::string &Dumps) const {
    return Profile::parse(run("dwell export --format json " + Dumps).Out)
        .calls("work");
  }
};

class ServiceOfRoot : public Service {
protected:
  void SetUp() override {
    if (geteuid() != 0)
      GTEST_SKIP() << "only root can act as another user";
  }
};

} // namespace dwell::test

#endif // DWELL_TEST_E2E_HAZARDS_SERVICE_H
