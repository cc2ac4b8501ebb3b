#include "frontends/run/session.hpp"

#include <thread>

#include <sys/prctl.h>
#include <unistd.h>

#include "base/ancestry.hpp"
#include "base/random.hpp"
#include "base/secret_formats.hpp"
#include "base/text.hpp"
#include "base/tokens.hpp"
#include "frontends/gateway/clients/variables.hpp"
#include "frontends/gateway/server.hpp"
#include "frontends/run/foreground.hpp"
#include "frontends/run/settings.hpp"
#include "protocols/git/address.hpp"
#include "protocols/git/scratch_folder.hpp"
#include "tools/pipeline/source_collector.hpp"

namespace hubward::run_session {
namespace {

constexpr std::chrono::days ca_lifetime{365};
/// A background process of the program may still have a request open when the program ends.
constexpr std::chrono::seconds drain_timeout{2};

/// The path of a socket has to be short.
Result<std::unique_ptr<git::ScratchFolder>> create_session_folder(const Environment& environment) {
  constexpr std::size_t max_parent_length = 64;
  std::string_view parent = environment.first_of({"XDG_RUNTIME_DIR", "TMPDIR"});
  if (!parent.starts_with('/') || parent.size() > max_parent_length ||
      access(std::string(parent).c_str(), W_OK) != 0)
    parent = "/tmp";
  std::string path = Path(parent) / "hubward-run-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) return fail_with_errno("create", path);
  return std::make_unique<git::ScratchFolder>(path);
}

/// A checkout's own settings are left out, since the agent can write to those.
gateway::UserSetup read_user_setup(const config::Runtime& runtime) {
  const git::Runner git(git::Profile::user_config, "/", runtime.environment);
  return {git.list_config({}, Deadline(std::chrono::seconds(10)))
              .value_or(git::ConfigListing())
              .entries,
          read_file(runtime.folders.home / ".ssh/config", 1_MiB).value_or("")};
}

std::string email_in(const git::Config& config, const Environment& environment) {
  std::string email(environment.first_of({"GIT_AUTHOR_EMAIL"}));
  const auto configured =
      std::ranges::find(config.rbegin(), config.rend(), "user.email", &git::ConfigEntry::key);
  return email.empty() && configured != config.rend() ? configured->value : email;
}

Environment environment_for_program(const config::Runtime& runtime, const Environment& variables) {
  Environment environment = environment_with_flags(runtime);
  remove_credentials(environment);
  for (const std::string_view name :
       {token_variables.front(), std::string_view("GITHUB_ENTERPRISE_TOKEN")}) {
    if (runtime.environment.find(name)) environment.set(name, placeholder_token);
  }
  for (std::string_view entry : variables.entries()) {
    const std::string_view name = take_until(entry, '=');
    environment.set(name, entry);
  }
  return environment;
}

/// A token may also be in a variable of any other name, such as HOMEBREW_GITHUB_API_TOKEN.
void replace_tokens(Environment& environment, const Environment& user) {
  const std::vector<Secret> known = tokens_in(user);
  const Environment original = environment;
  for (std::string_view entry : original.entries()) {
    const std::string_view name = take_until(entry, '=');
    // Copilot logs in to its model with this one.
    if (name == "COPILOT_GITHUB_TOKEN") continue;
    std::string value(entry);
    for (const SecretMatch& match : find_well_known_secrets(entry)) {
      if (match.kind == "GitHub token")
        value = replace_all(value, entry.substr(match.begin, match.end - match.begin),
                            placeholder_token);
    }
    for (const Secret& token : known) {
      if (!encodings_of(token).empty())
        value = replace_all(value, token.reveal(), placeholder_token);
    }
    if (value != entry) environment.set(name, value);
  }
}

}  // namespace

Result<int> run(const config::Runtime& runtime, credentials::GitHubSession& github,
                store::Store& store, const SessionOptions& options) {
  // The program must not read the token from this process's memory or environment.
  prctl(PR_SET_DUMPABLE, 0);
  gateway::State state(runtime, github, store);
  TRY(state.rules.current());
  const std::unique_ptr<git::ScratchFolder> folder =
      TRY(create_session_folder(runtime.environment));
  const CommandSocket commands = TRY(CommandSocket::listen(folder->path() / "socket"));
  const std::unique_ptr<http::Server> listener =
      TRY(http::Server::listen({.drain_timeout = drain_timeout}));
  const Secret password(random_hex<16>());
  net::CertificateAuthority authority =
      TRY(net::CertificateAuthority::create(state.sites.hosts(), ca_lifetime));

  const gateway::ClientSetup setup{
      .host = github.host,
      .proxy = gateway::with_password(listener->origin(), password.reveal()),
      .token = std::string(placeholder_token),
      .ca_certificate = authority.certificate,
      .folder = folder->path(),
      .lasting_folder = runtime.folders.cache / "gateway",
      .environment = runtime.environment,
      .user = read_user_setup(runtime)};
  Environment environment = environment_for_program(runtime, TRY(prepare_clients(setup)));
  replace_tokens(environment, runtime.environment);
  environment.set(session_variable, (folder->path() / "socket").native());
  runtime.redactor.add(password);

  auto client = std::make_shared<gateway::Client>();
  client->caller = enforce::Caller::of(Ancestor::of(getpid()).value_or(Ancestor{.pid = getpid()}));
  client->checkouts =
      api::checkout_actions(runtime.folders.resolve("."), git::host_of(runtime.settings.host));
  client->is_local = true;
  state.user.email = email_in(setup.user.git_config, runtime.environment);
  // A note would garble the screen of an agent, which passes the refusal on anyway.
  if (!client->caller.is_agent()) state.on_wait = options.on_wait;

  const ForegroundProgram program = TRY(ForegroundProgram::start(options.argv, environment));
  const std::jthread command_thread(
      [&](const std::stop_token& stop) { commands.serve(options.admit, stop); });
  const std::jthread gateway_thread([&](const std::stop_token& stop) {
    gateway::serve(state, *listener,
                   {.authority = std::move(authority),
                    .clients = gateway::single_client(password, client),
                    .destinations = github::Destinations::any},
                   stop);
  });
  return program.wait();
}

}  // namespace hubward::run_session
