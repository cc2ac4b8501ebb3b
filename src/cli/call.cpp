#include <algorithm>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/command.hpp"
#include "frontends/mcp_server/local_server.hpp"
#include "frontends/mcp_server/login_prompt.hpp"
#include "protocols/mcp/stdio.hpp"
#include "tools/catalog.hpp"

namespace hubward::cli::call {
namespace {

Result<Json> read_input(const std::string& file) {
  if (file.empty()) return Json::object();
  const Descriptor opened =
      file == "-" ? Descriptor(dup(STDIN_FILENO)) : TRY(open_file(file, O_RDONLY));
  const std::string text = TRY(read_all(opened.get(), mcp::max_message_bytes, "--input"));
  Result<Json> arguments = parse_json(text);
  if (arguments && arguments->is_object()) return arguments;
  return fail(ErrorKind::usage, "--input must hold a JSON object",
              arguments ? "" : fmt::format("It has {}.", arguments.error().cause));
}

/// Adds one `key=value`. The tool runner parses numbers and booleans from text, so only lists and
/// objects need care.
Result<> add_argument(Json& arguments, const api::Tool& tool, std::string_view word) {
  if (!contains(word, '=')) {
    return fail(ErrorKind::usage,
                fmt::format("\"{}\" is not of the form key=value", abridged(word)));
  }
  const std::string_view key = take_until(word, '=');
  const auto parameter = std::ranges::find(tool.parameters, key, &api::Parameter::name);
  if (parameter == tool.parameters.end()) {
    return fail(ErrorKind::usage,
                fmt::format("{} has no argument \"{}\"", tool.name, abridged(key)),
                api::suggest_parameter(key, tool.parameters));
  }
  Json& value = arguments[key];
  if (parameter->type != api::Type::strings && parameter->type != api::Type::objects) {
    value = word;
  } else if (Result<Json> list = parse_json(word); list && list->is_array()) {
    value = *std::move(list);
  } else {
    if (!value.is_array()) value = Json::array();
    for (const std::string_view item : split(word, ',')) value.push_back(item);
  }
  return {};
}

/// Writes one field per line, and keeps the line breaks of multi-line text.
void append_readable(std::string& out, const Json& value, const std::string& indent) {
  if (!value.is_structured() || value.empty()) {
    const std::string text = value.is_string() ? value.get<std::string>() : to_text(value);
    out += contains(text, '\n') ? replace_all('\n' + text, "\n", '\n' + indent) : ' ' + text;
    return;
  }
  for (const auto& [key, child] : value.items()) {
    out += fmt::format("\n{}{}", indent, value.is_array() ? "-" : key + ':');
    const std::size_t start = out.size();
    append_readable(out, child, indent + "  ");
    if (value.is_array() && child.is_object() && !child.empty()) {
      out.replace(start, indent.size() + 3, " ");
    }
  }
}

std::string human_readable(const std::string& json) {
  std::string text;
  append_readable(text, parse_json(json).value_or(json), "");
  return text.substr(1);
}

std::string tool_names() { return names_in(tools::all_tools()); }

Result<Exit> run(App& app) {
  const auto server =
      TRY(mcp_server::LocalServer::create(*TRY(app.runtime()), mcp_server::StartedBy::anyone));
  const mcp_server::CallerSession session = server->caller_session();
  Terminal& terminal = app.terminal;
  const api::Tool* tool = TRY(session.find_tool(app.args.value("TOOL")));
  Json arguments = TRY(read_input(app.args.value("--input")));
  for (const std::string& word : app.args.values("ARGUMENT")) {
    TRY(add_argument(arguments, *tool, word));
  }

  const Notify progress = app.progress();
  if (credentials::Login* login = session.login_for(*tool, arguments)) {
    // The login has a shorter limit of its own.
    const Deadline deadline(std::chrono::minutes(10), app.interruption);
    if (const auto prompt = login->start(deadline)) {
      terminal.note("to log in to GitHub, " + prompt->instructions());
      mcp_server::await_login(*login, deadline, progress);
    }
  }
  const api::ToolResult result = session.call(*tool, arguments, app.interruption, progress);
  const bool readable = terminal.is_interactive() && !app.args.has("--json");
  terminal.print(readable ? human_readable(result.text) : result.text);
  if (result.attachment) {
    terminal.print(result.attachment->content.value_or(result.attachment->uri));
  }
  for (const std::string& note : result.notes) terminal.note(note);
  if (!result.label.is_null()) terminal.note("its label is " + to_text(result.label));
  if (result.is_held) return Exit::needs_approval;
  return result.error_kind ? exit_code_for(*result.error_kind) : Exit::done;
}

}  // namespace

Command command() {
  return {.name = "call",
          .summary = "Call one tool, under the same rules as an agent",
          .example = "hubward call list_issues owner=cli repo=cli",
          .settings =
              "github tools.toolsets tools.tools tools.exclude tools.read_only tools.features "
              "repos lockdown.enabled",
          .options = {{"TOOL", Arity::operand, "A name from `hubward tools`", {}, {}, tool_names},
                      {"ARGUMENT", Arity::operands,
                       "key=value; a list is JSON, or separated by commas"},
                      {"--input", Arity::value, "Read arguments from a JSON file; - is stdin"},
                      {"--json", Arity::none, "Print JSON on a terminal too"}},
          .run = run,
          .within_run = WithinRun::forwarded};
}

}  // namespace hubward::cli::call
