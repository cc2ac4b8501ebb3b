#include "base/tokens.hpp"
#include "cli/command_line.hpp"
#include "frontends/run/foreground.hpp"
#include "frontends/run/session.hpp"
#include "frontends/run/settings.hpp"

namespace hubward::cli::run_command {
namespace {

Result<hubward::Command> admit(const config::Runtime& runtime,
                               const run_session::ForwardedCommand& forwarded) {
  const std::vector<Command> commands = all_commands();
  const auto parsed = TRY(parse_command_line(commands, forwarded.arguments));
  const auto* chosen = std::get_if<ParsedCommand>(&parsed);
  if (chosen == nullptr || !chosen->command->is_forwarded)
    return fail(ErrorKind::refused, "`hubward run` does not run that command");
  hubward::Command command{.argv = forwarded.arguments, .directory = forwarded.directory};
  command.argv.insert(command.argv.begin(), "/proc/self/exe");
  command.environment =
      TRY(run_session::environment_for_command(runtime, forwarded.settings, chosen->args.settings));
  return command;
}

Result<Exit> run(App& app) {
  std::vector<std::string> argv = app.args.values("PROGRAM");
  if (argv.empty())
    return fail(ErrorKind::usage, "`hubward run` needs a program",
                "For example: hubward run --no-sandbox -- claude");
  if (!app.args.has("--no-sandbox")) {
    return fail(ErrorKind::usage, "this version has no sandbox",
                "Add --no-sandbox to run the program behind the gateway alone.");
  }
  if (app.environment.find(session_variable)) {
    return fail(ErrorKind::usage, "this is within `hubward run` already",
                "Start the program directly.");
  }
  const config::Runtime& runtime = *TRY(app.runtime());
  credentials::GitHubSession& github = *TRY(app.github());
  store::Store& store = *TRY(app.local_store());
  run_session::exit_like(
      TRY(run_session::run(runtime, github, store,
                           {.argv = std::move(argv),
                            .admit = std::bind_front(admit, std::cref(runtime)),
                            .on_wait = std::bind_front(&Terminal::note, &app.terminal)})));
}

}  // namespace

Command command() {
  return {
      .name = "run",
      .summary = "Run an agent, or any program, behind a gateway that holds the token",
      .example = "hubward run --no-sandbox -- claude",
      .settings = "github.host core.tier tools.read_only repos credential app",
      .options = {{"--no-sandbox", Arity::none,
                   "Only judge its requests. It can still read your files, and any token in them"},
                  {"PROGRAM", Arity::operands, "The program and its arguments"}},
      .run = run,
      .execs = true};
}

}  // namespace hubward::cli::run_command
