#include "cli/summary_text.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "enforce/escape.hpp"
#include "enforce/storage.hpp"

namespace hubward::cli {
namespace {

std::string item_line(const Json& item) {
  const std::string_view title = string_at(item, "title");
  const std::string_view link = string_at(item, "link");
  return enforce::on_one_line(fmt::format("{:<13}{}{}: {}{}{}", string_at(item, "kind"),
                                          string_at(item, "name"),
                                          title.empty() ? "" : ' ' + to_text(title),
                                          string_at(item, "what"), link.empty() ? "" : "  ", link));
}

std::string session_line(const Json& session) {
  const auto count = [&](std::string_view name) {
    return static_cast<std::size_t>(integer_at(session, name).value_or(0));
  };
  const std::string_view directory = string_at(session, "directory");
  return enforce::on_one_line(fmt::format(
      "{}:{}, {} to {}: {}, {} to GitHub, {} held, {} refused{}{}", string_at(session, "caller"),
      count("process"), format_local_time(enforce::time_at(session, "first")),
      format_local_time(enforce::time_at(session, "last")), pluralize(count("calls"), "call"),
      pluralize(count("writes"), "write"), count("held"), count("refused"),
      directory.empty() ? "" : ", in ", directory));
}

}  // namespace

void print_summary(Terminal& terminal, const Json& summary, Time since) {
  for (const Json& repository : member(summary, "repositories")) {
    std::string text;
    for (const Json& item : member(repository, "items")) text += "\n  " + item_line(item);
    if (const std::int64_t more = integer_at(repository, "more").value_or(0); more > 0)
      text += fmt::format("\n  and {} more", more);
    const std::string_view name = string_at(repository, "name");
    terminal.print(text + '\n', name.empty() ? "In no repository" : enforce::on_one_line(name));
  }
  std::string sessions;
  for (const Json& session : member(summary, "sessions"))
    sessions += "\n  " + session_line(session);
  if (sessions.empty()) {
    terminal.note(fmt::format("no agent has done anything since {}.", format_local_time(since)));
  } else {
    terminal.print(sessions, "Sessions");
  }
}

}  // namespace hubward::cli
