// Judges shell commands as the hook would, and records nothing.
#include <unistd.h>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/explanation.hpp"
#include "enforce/policy/names.hpp"

namespace hubward::cli::check {
namespace {

constexpr std::size_t max_line_bytes = 8_MiB;

Result<Json> read_request(std::string_view line) {
  if (line.size() > max_line_bytes) {
    return fail(ErrorKind::usage, "the line is longer than " + format_size(max_line_bytes));
  }
  Result<Json> request = parse_json(line);
  if (!request || member(*request, "command").is_string()) return request;
  return fail(ErrorKind::usage, R"(a line must be of the form {"command": "…"})");
}

Json check_line(std::string_view line, const guard::Guard& guard) {
  const Result<Json> request = read_request(line);
  if (!request) {
    return {{"decision", "deny"}, {"rule", "bad-input"}, {"error", request.error().text()}};
  }
  const std::string_view command = string_at(*request, "command");
  const Path directory = absolute_directory(string_at(*request, "cwd"));
  Json answer =
      verdict_as_json(guard.evaluate({.command = command, .directory = directory}), command, guard);
  if (const Json& id = member(*request, "id"); id.is_string() || id.is_number()) answer["id"] = id;
  return answer;
}

Result<Exit> check_batch(Terminal& terminal, const guard::Guard& guard) {
  std::string line;
  const auto answer = [&] { terminal.print(to_text(check_line(std::exchange(line, {}), guard))); };
  for (std::string chunk; TRY(read_some(STDIN_FILENO, chunk, "stdin")) > 0; chunk.clear()) {
    for (std::string_view rest = chunk; !rest.empty();) {
      const bool is_complete = contains(rest, '\n');
      const std::string_view part = take_until(rest, '\n');
      if (line.size() <= max_line_bytes) line += part;
      if (is_complete) answer();
    }
  }
  if (!line.empty()) answer();
  return Exit::done;
}

Result<Exit> check_one(App& app, const guard::Guard& guard) {
  std::string command = app.args.value("COMMAND");
  if (command == "-") command = TRY(read_all(STDIN_FILENO, max_line_bytes, "stdin"));
  const auto [verdict, notes] =
      guard.predict({.command = command, .directory = absolute_directory("")});
  if (app.args.has("--json")) {
    Json json = verdict_as_json(verdict, command, guard);
    if (!notes.empty()) json["notes"] = notes;
    app.terminal.print(to_text(json));
  } else {
    app.terminal.print(format_explanation(verdict, command, guard),
                       policy::name_of(verdict.decision));
    for (const std::string& note : notes) app.terminal.print(note);
  }
  if (verdict.decision == policy::Decision::ask) return Exit::needs_approval;
  return verdict.decision == policy::Decision::deny ? Exit::failed : Exit::done;
}

Result<Exit> run(App& app) {
  const bool is_batch = app.args.has("--batch");
  if (is_batch == app.args.has("COMMAND")) {
    return fail(ErrorKind::usage, "check takes either a command or --batch",
                "Put the command in quotes: hubward check 'git push --force'.");
  }
  const guard::Guard& guard = *TRY(app.guard());
  return is_batch ? check_batch(app.terminal, guard) : check_one(app, guard);
}

}  // namespace

Command command() {
  return {.name = "check",
          .summary = "Explain what the rules say about a shell command, without running it",
          .example = "hubward check 'git push --force'",
          .settings = "core repos",
          .options = {{"COMMAND", Arity::optional_operand, "The command, in quotes; - is stdin"},
                      {"--json", Arity::none, "Print the verdict as JSON"},
                      {"--batch", Arity::none, R"(Answer each {"command": …} line of stdin)"}},
          .run = run};
}

}  // namespace hubward::cli::check
