#include <csignal>
#include <thread>

#include <fcntl.h>
#include <unistd.h>

#include "base/tokens.hpp"
#include "cli/command_line.hpp"
#include "frontends/run/settings.hpp"
#include "protocols/forwarding/command_socket.hpp"
#include "protocols/github/credential.hpp"

namespace hubward::cli {
namespace {

/// If a standard stream is closed, the next file or socket would get its number, and our output.
/// The placeholder is read-only, so writing still fails as it should.
void reserve_standard_streams() {
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(fd, F_GETFD) < 0) std::ignore = open("/dev/null", O_RDONLY);
  }
}

/// Turns SIGINT, SIGTERM and SIGHUP into a stop request, so that child processes are ended too. The
/// process is ended a second later or, if `graceful`, only by a second signal. Call this before any
/// thread starts.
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

Result<Exit> dispatch(std::vector<std::string> arguments, const Environment& environment,
                      Redactor& redactor, Terminal& terminal) {
  const std::vector<Command> commands = all_commands();
  const auto parsed = TRY(parse_command_line(commands, arguments));
  if (const auto* chosen = std::get_if<ParsedCommand>(&parsed)) {
    const Command& command = *chosen->command;
    if (const Path socket = environment.first_of({session_variable});
        command.is_forwarded && !socket.empty()) {
      return static_cast<Exit>(
          TRY(run_session::forward_command(socket, {std::move(arguments), absolute_directory(""),
                                                    run_session::settings_in(environment)})));
    }
    App app(chosen->args, environment, redactor, terminal,
            command.execs ? std::stop_token() : watch_for_interruption(command.graceful_shutdown));
    return command.run(app);
  }
  terminal.print(std::get<TextToShow>(parsed).text);
  return Exit::done;
}

Exit run_program(std::vector<std::string> arguments) {
  // When started as `gh`, through the link on an agent's PATH, this program acts as `hubward gh`.
  if (!arguments.empty() && Path(arguments.front()).filename() == "gh") {
    arguments.front() = "gh";
  } else if (!arguments.empty()) {
    arguments.erase(arguments.begin());
  }
  reserve_standard_streams();
  const Environment environment = Environment::of_this_process();
  Redactor redactor(github::secrets_in(environment));
  Terminal terminal(environment, redactor);
  Result<Exit> outcome = dispatch(std::move(arguments), environment, redactor, terminal);
  if (outcome && terminal.lost_output())
    outcome = fail(ErrorKind::failed, "cannot write to stdout");
  if (outcome) return *outcome;
  terminal.error(outcome.error().text());
  return exit_code_for(outcome.error().kind);
}

}  // namespace
}  // namespace hubward::cli

int main(int argc, char** argv) {
  return static_cast<int>(hubward::cli::run_program({argv, argv + argc}));
}
