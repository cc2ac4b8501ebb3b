#include "cli/command_line.hpp"
#include "cli/interruption.hpp"
#include "github/credential.hpp"

namespace hubward::cli {
namespace {

Result<Exit> dispatch(std::vector<std::string> arguments, const Environment& environment,
                      const Redactor& redactor, Terminal& terminal) {
  const std::vector<Command> commands = all_commands();
  const auto parsed = TRY(parse_command_line(commands, std::move(arguments)));
  if (const auto* chosen = std::get_if<Chosen>(&parsed)) {
    return chosen->command->run(
        {chosen->words, environment, redactor, terminal, watch_for_interruption()});
  }
  terminal.print(std::get<TextToShow>(parsed).text);
  return Exit::done;
}

Exit run_program(std::vector<std::string> arguments) {
  const Environment environment = Environment::of_this_process();
  const Redactor redactor(github::tokens_in(environment));
  Terminal terminal(environment, redactor);
  Result<Exit> outcome = dispatch(std::move(arguments), environment, redactor, terminal);
  if (outcome && terminal.lost_output()) outcome = fail(Fault::failed, "cannot write to stdout");
  if (outcome) return *outcome;
  terminal.error(outcome.error().text());
  return exit_for(outcome.error().fault);
}

}  // namespace
}  // namespace hubward::cli

int main(int argc, char** argv) {
  return static_cast<int>(hubward::cli::run_program({argv + 1, argv + argc}));
}
