#include "frontends/console/console.hpp"

#include <thread>

#include <fmt/format.h>
#include <unistd.h>

#include "base/random.hpp"
#include "cli/command.hpp"
#include "credentials/login_flows.hpp"

namespace hubward::cli::console_command {
namespace {

/// A private HTML file redirects the browser to the link, since every user can read an argv.
class RedirectFile {
 public:
  explicit RedirectFile(const config::Runtime& runtime)
      : runtime_(runtime),
        file_(runtime.folders.state / fmt::format("console-{}.html", random_hex<4>())) {}
  RedirectFile(const RedirectFile&) = delete;
  RedirectFile& operator=(const RedirectFile&) = delete;
  ~RedirectFile() { remove(); }

  /// Returns whether a browser was started.
  [[nodiscard]] bool open_browser(const Secret& link) const {
    const std::string page = fmt::format(
        R"(<!doctype html><title>hubward</title><meta http-equiv="refresh" content="0;url={}">)",
        link.reveal());
    const bool is_open = create_folders(file_.parent_path()) && replace_file(file_, page) &&
                         credentials::open_in_browser(file_, runtime_);
    if (!is_open) remove();
    return is_open;
  }

  void remove() const { unlink(file_.c_str()); }

 private:
  const config::Runtime& runtime_;
  Path file_;
};

/// If the port were known in advance, another program could serve it first, and its service worker
/// would then see the key.
Result<> reject_http_flags(const ParsedArgs& args) {
  for (const auto& [setting, value] : args.settings) {
    if (setting->table() != "http") continue;
    return fail(ErrorKind::usage, fmt::format("{} is for `hubward http`", setting->flag),
                "The console takes a free port of 127.0.0.1.");
  }
  return {};
}

Result<Exit> run(App& app) {
  TRY(reject_http_flags(app.args));
  Terminal& terminal = app.terminal;
  const config::Runtime& runtime = *TRY(app.runtime());
  const RedirectFile redirect_file(runtime);
  const auto on_link_used = [&] {
    redirect_file.remove();
    terminal.note("the link has been opened, and cannot be used again.");
  };
  const auto console = TRY(console::Console::open(
      {runtime, *TRY(app.enforcer()), *TRY(app.journal()), absolute_directory(""),
       TRY(app.approvals())->why_outdated, TRY(app.github())->host.web.origin()},
      on_link_used));
  const Secret link = console->new_link();
  terminal.print(link.reveal());
  if (terminal.lost_output()) return Exit::failed;
  // A background job would be stopped for reading the terminal.
  const bool has_keyboard = terminal.can_ask() && tcgetpgrp(STDIN_FILENO) == getpgrp();
  terminal.note(fmt::format("this link opens the console once, within {}. {}Ctrl-C stops it.",
                            format_duration(console::link_lifetime),
                            has_keyboard ? "Enter prints a new link, and " : ""));

  const std::jthread keyboard_thread([&](const std::stop_token& end) {
    if (terminal.is_interactive() && !app.args.has("--no-browser") &&
        !redirect_file.open_browser(link)) {
      terminal.note("no browser could be started, so open the link yourself.");
    }
    while (has_keyboard && terminal.ask("", end)) terminal.print(console->new_link().reveal());
  });
  console->run(app.interruption);
  return Exit::done;
}

}  // namespace

Command command() {
  return {.name = "console",
          .summary = "Approve, watch and undo in a browser",
          .example = "hubward console",
          .settings = "http.state",
          .options = {{"--no-browser", Arity::none, "Only print the link"}},
          .run = run,
          .graceful_shutdown = true};
}

}  // namespace hubward::cli::console_command
