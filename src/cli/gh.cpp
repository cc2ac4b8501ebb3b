// This command checks gh's argv against the rules and then execs the real gh, which thus inherits
// the terminal and the signals, and sets the exit code.

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/process.hpp"
#include "base/session_paths.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/look_up.hpp"
#include "credentials/gh_environment.hpp"
#include "credentials/real_gh.hpp"
#include "frontends/agents/wrapper.hpp"
#include "protocols/forwarding/command_socket.hpp"

namespace hubward::cli::gh {
namespace {

/// This variable holds a digest of the argv and each program started with it, separated by colons.
/// It prevents a loop when a version manager's `gh` runs hubward again.
constexpr std::string_view exec_chain_variable = "HUBWARD_GH_TRAIL";
constexpr std::chrono::seconds token_timeout{60};
constexpr std::chrono::seconds look_up_timeout{10};

guard::Outcome judge(App& app, credentials::GitHubSession& github,
                     const std::vector<std::string>& argv) {
  Environment environment = credentials::environment_for_gh(app.environment, github.host);
  // The placeholder tells the guard that an alias which prints the environment leaks a token.
  environment.set(credentials::gh_variable_for(github.host), "token");
  // If the look-up fails, the visibility stays unknown, and the write then needs approval.
  const auto look_up = [&](const std::vector<std::string>& repositories) {
    std::ignore = fetch_visibility(app, repositories, Deadline(look_up_timeout));
  };
  guard::Outcome outcome =
      agents::judge_gh({argv, absolute_directory(""), std::move(environment), app.args.settings,
                        look_up, std::bind_front(inspect_on_github, std::ref(app))});
  for (const Error& problem : outcome.problems) app.terminal.warn(problem.text());
  return outcome;
}

/// GitHub then refuses the merge if a commit has arrived since the user saw it.
void pin_merge(std::vector<std::string>& argv, const std::string& head) {
  const bool is_plain_merge = argv.size() > 2 && argv[1] == "pr" && argv[2] == "merge";
  const auto is_pin = [](const std::string& word) {
    return word.starts_with("--match-head-commit");
  };
  if (is_plain_merge && std::ranges::none_of(argv, is_pin))
    argv.insert(argv.begin() + 3, "--match-head-commit=" + head);
}

/// Returns an empty secret if gh is to use its own login.
Result<Secret> token_for(const guard::Outcome& outcome, App& app,
                         credentials::GitHubSession& github) {
  if (const std::string_view stray =
          credentials::host_sharing_token(github.host, outcome.other_hosts);
      !stray.empty()) {
    app.terminal.note(
        fmt::format("gh gets no token from hubward, since it might send that to {}.", stray));
    return Secret();
  }
  const auto access = outcome.writes ? github::Access::write : github::Access::read;
  const credentials::Kind kind = TRY(github.credential_provider.spec_for(access)).kind;
  if (kind == credentials::Kind::gh_login) return Secret();
  return TRY(github.credential_provider.get(access, Deadline(token_timeout))).token;
}

Result<Exit> run(App& app) {
  credentials::GitHubSession& github = *TRY(app.github());
  const credentials::SourceContext& context = github.context;
  std::vector<std::string> argv = app.args.values("ARGUMENT");
  argv.insert(argv.begin(), "gh");
  const std::string digest = sha256_hex(agents::as_shell_text(argv)).substr(0, 16);
  std::string_view chain = app.environment.first_of({exec_chain_variable});
  const bool is_reentry = chain.starts_with(digest);
  if (!is_reentry) chain = digest;
  const Path program = TRY(credentials::find_real_gh(context, split(chain, ':')));

  Environment environment = credentials::environment_for_gh(app.environment, github.host);
  environment.set(exec_chain_variable, fmt::format("{}:{}", chain, program.native()));
  // On re-entry, the command is already checked and has its token. A forged chain gets no token.
  if (is_reentry) return exec_program(program, argv, environment);

  if (is_in_sandbox()) {
    const int verdict = TRY(forwarding::forward(Path(sandbox_session_folder) / hook_socket,
                                                {argv, absolute_directory("")}));
    if (verdict != 0) return static_cast<Exit>(verdict);
    return exec_program(program, argv, environment);
  }
  const guard::Outcome outcome = judge(app, github, argv);
  if (!outcome.pinned_head.empty()) pin_merge(argv, outcome.pinned_head);
  if (policy::refuses(outcome.decision)) {
    app.terminal.error(outcome.agent_message);
    return outcome.decision == policy::Decision::ask ? Exit::needs_approval : Exit::failed;
  }
  const Secret token = TRY(token_for(outcome, app, github));
  if (app.redactor.contains_own_credential(agents::as_shell_text(argv))) {
    return fail(ErrorKind::refused, "an argument holds hubward's token, so gh was not run");
  }
  if (!token.empty()) environment.set(credentials::gh_variable_for(github.host), token.reveal());
  return exec_program(program, argv, environment);
}

}  // namespace

Command command() {
  return {.name = "gh",
          .summary = "Run GitHub's gh with hubward's token, if the rules allow it",
          .example = "hubward gh pr list",
          .settings = "github.host",
          .options = {{"ARGUMENT", Arity::operands, "gh's own; flags of hubward's go before `gh`"}},
          .run = run,
          .execs = true,
          .within_run = WithinRun::local};
}

}  // namespace hubward::cli::gh
