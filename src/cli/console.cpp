#include "frontends/console/console.hpp"

#include <thread>

#include <fmt/format.h>
#include <unistd.h>

#include "base/random.hpp"
#include "cli/operator_context.hpp"
#include "cli/with_guard.hpp"
#include "credentials/flows.hpp"

namespace hubward::cli::console_command {
namespace {

/// A private page that leads to a link. A browser is given this, since all users can read an argv.
class RedirectFile {
 public:
  explicit RedirectFile(const OperatorContext& context)
      : context_(context),
        file_(context.folders.state / fmt::format("console-{}.html", random_hex<4>())) {}
  RedirectFile(const RedirectFile&) = delete;
  RedirectFile& operator=(const RedirectFile&) = delete;
  ~RedirectFile() { remove(); }

  /// Returns whether a browser is on its way.
  [[nodiscard]] bool lead_to(const Secret& link) const {
    const std::string page = fmt::format(
        R"(<!doctype html><title>hubward</title><meta http-equiv="refresh" content="0;url={}">)",
        link.reveal());
    const bool is_open = create_folders(file_.parent_path()) && replace_file(file_, page) &&
                         credentials::open_in_browser(file_, {context_.settings, context_.folders,
                                                              context_.invocation.environment});
    if (!is_open) remove();
    return is_open;
  }

  void remove() const { unlink(file_.c_str()); }

 private:
  const OperatorContext& context_;
  Path file_;
};

/// An origin that is known beforehand could be served by somebody else first, whose service worker
/// would then see the key.
Result<> refuse_an_address(const ParsedArgs& words) {
  for (const auto& [setting, value] : words.settings) {
    if (setting->table() != "http") continue;
    return fail(ErrorKind::usage, fmt::format("{} is for `hubward http`", setting->flag),
                "The console takes a free port of 127.0.0.1.");
  }
  return {};
}

Result<Exit> serve(const OperatorContext& context) {
  const Invocation& invocation = context.invocation;
  Terminal& terminal = invocation.terminal;
  const RedirectFile redirect_file(context);
  const auto on_entry = [&] {
    redirect_file.remove();
    terminal.note("the link has been opened, and is used up.");
  };
  const config::Runtime runtime{invocation.environment, context.folders, context.settings,
                                invocation.redactor, context.approval_service.warn};
  const auto console =
      TRY(console::Console::open({runtime, context.enforcer, context.journal,
                                  invocation.words.settings, directory_or_here("")},
                                 on_entry));

  const Secret link = console->new_link();
  terminal.print(link.reveal());
  if (terminal.lost_output()) return Exit::failed;
  // A job in the background would be stopped for touching the keyboard.
  const bool has_keyboard = terminal.can_ask() && tcgetpgrp(STDIN_FILENO) == getpgrp();
  terminal.note(fmt::format("this link opens the console once, within {}. {}Ctrl-C stops it.",
                            format_duration(console::link_lifetime),
                            has_keyboard ? "Enter prints a new link, and " : ""));

  const std::jthread attendant([&](const std::stop_token& end) {
    if (terminal.is_interactive() && !invocation.words.has("--no-browser") &&
        !redirect_file.lead_to(link)) {
      terminal.note("no browser could be started, so open the link yourself.");
    }
    while (has_keyboard && terminal.ask("", end)) terminal.print(console->new_link().reveal());
  });
  console->run(invocation.interruption);
  return Exit::done;
}

Result<Exit> run(const Invocation& invocation) {
  TRY(refuse_an_address(invocation.words));
  return with_operator_context(invocation, serve);
}

}  // namespace

Command command() {
  return {.name = "console",
          .summary = "Approve, watch and undo in a browser",
          .options = {{"--no-browser", Arity::nothing, "Only print the link"}},
          .run = run,
          .drains = true};
}

}  // namespace hubward::cli::console_command
