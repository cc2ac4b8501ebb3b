#include <csignal>
#include <cstdlib>

#include <gmock/gmock.h>

int main(int argc, char** argv) {
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
  // Property tests are seeded, unless RC_PARAMS asks for another run.
  setenv("RC_PARAMS", "seed=1 max_success=200", 0);  // NOLINT(*-mt-unsafe): no thread yet.
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
