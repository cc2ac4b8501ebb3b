// hubward-hook runs before each of an agent's commands. Most agents let the command through when a
// hook crashes, stalls or exits with 1, so every kind of failure ends in exit code 2.
#include <array>
#include <csignal>
#include <exception>
#include <span>

#include <fmt/format.h>
#include <unistd.h>

#include "base/descriptor.hpp"
#include "base/running_program.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/version.hpp"
#include "frontends/agents/hook.hpp"

namespace hubward::cli {
namespace {

constexpr int exit_to_pass = 0;
constexpr int exit_to_block = 2;
/// This is half of the timeout in the entries that docs/hooks.md gives.
constexpr unsigned seconds_allowed = 5;

using ParsedArgs = std::span<char* const>;

void complain(std::string_view line) {
  std::ignore = write(STDERR_FILENO, line.data(), line.size());
}

extern "C" void block_on_signal(int signal) {
  complain(signal == SIGALRM
               ? "hubward-hook: no verdict in time, so the call is blocked. Try it again, or in "
                 "smaller steps.\n"
               : "hubward-hook: an internal error, so the call is blocked. Tell the user.\n");
  _exit(exit_to_block);
}

extern "C" void pass_on_signal(int /*signal*/) { _exit(exit_to_pass); }

void on_fault(void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_ONSTACK;
  for (const int signal : {SIGALRM, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV}) {
    sigaction(signal, &action, nullptr);
  }
}

void fail_closed() {
  // The handler needs its own stack in case the crash is a stack overflow.
  static std::array<char, 64_KiB> spare_stack;
  const stack_t stack{.ss_sp = spare_stack.data(), .ss_size = spare_stack.size()};
  sigaltstack(&stack, nullptr);
  on_fault(block_on_signal);
  // An uncaught exception aborts too, without the library's message, which might quote the input.
  std::set_terminate(std::abort);
  // A failed write then gives an error, which is dealt with where it happens.
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::ignore = std::signal(signal, SIG_IGN);
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  alarm(seconds_allowed);
}

std::string host_names() {
  std::string names;
  for (const agents::Agent* host : agents::all_agents()) {
    names.append(names.empty() ? "" : "|").append(host->name);
  }
  return names;
}

std::string help() {
  return fmt::format(R"(Usage: hubward-hook --host {}

Judges one of an agent's commands or file edits. The agent runs it as a hook: it reads that
agent's JSON on stdin, and answers in that agent's format. To try a command yourself, use
`hubward check COMMAND`.

Options:
  --host NAME  The agent that runs the hook
  -h, --help   Print this help
  --version    Print the version

Exit codes: 0 with an answer, and 2, which blocks the call, for any error.
)",
                     host_names());
}

Result<const agents::Agent*> chosen_host(ParsedArgs words) {
  std::string_view name = words.empty() ? "" : words.back();
  const bool is_given = words.size() == 2 ? std::string_view(words.front()) == "--host"
                                          : words.size() == 1 && consume_prefix(name, "--host=");
  if (const agents::Agent* host = is_given ? agents::find_agent(name) : nullptr) return host;
  return fail(ErrorKind::usage,
              is_given ? fmt::format("there is no agent called \"{}\"", printable(abridged(name)))
                       : "it takes --host NAME, and nothing else",
              fmt::format("Correct the hook's entry to: hubward-hook --host {}", host_names()));
}

/// Returns this program and the `hubward` beside it, by real path and as the agent invoked them.
guard::ProtectedPaths own_programs(std::string_view called_as) {
  guard::ProtectedPaths files;
  for (const std::string& file : {running_program(), std::string(called_as)}) {
    if (!file.starts_with('/') || (!files.empty() && files.front() == file)) continue;
    files.push_back(file);
    files.push_back(file.substr(0, file.rfind('/')) + "/hubward");
  }
  return files;
}

Result<std::string> respond(std::string_view called_as, ParsedArgs words) {
  for (const std::string_view word : words) {
    if (word == "--help" || word == "-h") return help();
    if (word == "--version") return fmt::format("hubward-hook {}\n", version);
  }
  const agents::Agent& host = *TRY(chosen_host(words));
  std::string json = TRY(read_all(STDIN_FILENO, agents::max_input_bytes, "the input"));
  const agents::HookEvent call =
      agents::read_call(host, TRY(agents::Input::parse(std::move(json))));
  // After a call, blocking would only hide its result from the model.
  if (call.is_over()) on_fault(pass_on_signal);
  return agents::answer_call(host, call, Environment::of_this_process(), own_programs(called_as));
}

int run_hook(ParsedArgs all) {
  fail_closed();
  const Result<std::string> output =
      all.empty() ? respond("", {}) : respond(all[0], all.subspan(1));
  const Result<> done = output ? write_all(STDOUT_FILENO, *output, "stdout") : fail(output.error());
  if (done) return exit_to_pass;
  complain(fmt::format("hubward-hook blocked the call: {}\n", done.error().text()));
  return exit_to_block;
}

}  // namespace
}  // namespace hubward::cli

int main(int argc, char** argv) {
  return hubward::cli::run_hook({argv, static_cast<std::size_t>(argc)});
}
