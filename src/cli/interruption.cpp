#include "cli/interruption.hpp"

#include <csignal>
#include <thread>

#include <unistd.h>

namespace hubward::cli {

std::stop_token watch_for_interruption(bool graceful) {
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
  // If our parent ignores SIGCHLD, we would inherit that and learn no child's exit code.
  std::ignore = std::signal(SIGCHLD, SIG_DFL);

  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals, number);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);

  const std::stop_source source;
  std::thread([signals, source, graceful] {
    int number = 0;
    sigwait(&signals, &number);
    source.request_stop();
    if (graceful) {
      sigwait(&signals, &number);
    } else {
      std::this_thread::sleep_for(std::chrono::seconds(1));
    }
    _exit(128 + number);
  }).detach();
  return source.get_token();
}

}  // namespace hubward::cli
