#include "config/settings.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "config/duration.hpp"
#include "config/patterns.hpp"

namespace hubward::config {
namespace {

constexpr std::int64_t in_milliseconds(std::chrono::milliseconds time) { return time.count(); }

constexpr auto settings_table = std::to_array<Setting>({
    {.key = "github.host",
     .variable = "GITHUB_HOST",
     .flag = "--gh-host",
     .help = "github.com, a ghe.com host, or the URL of a GitHub Enterprise Server",
     .member = &Settings::host,
     .floor = Floor::fixed},
    {.key = "github.timeout_seconds",
     .variable = "HUBWARD_TIMEOUT_SECONDS",
     .help = "How long GitHub may stay silent before a request is given up",
     .member = &Settings::timeout_seconds,
     .floor = Floor::lower,
     .minimum = 1,
     .maximum = 600},
    {.key = "github.repo",
     .variable = "GITHUB_REPO",
     .flag = "--repo",
     .help = "The repository of the checkout and tracker tools: owner/name, its URL, or the path "
             "of a local repository",
     .member = &Settings::repository,
     .floor = Floor::none},
    {.key = "checkout.clone_path",
     .variable = "GITHUB_CLONE_PATH",
     .flag = "--clone-path",
     .help = "The folder for the clone, instead of one in hubward's cache",
     .member = &Settings::clone_path,
     .floor = Floor::none},
    {.key = "checkout.cache_mib",
     .variable = "HUBWARD_CACHE_MIB",
     .help = "How much of the disk clones and their indexes may take, in MiB. Those that were used "
             "longest ago go first",
     .member = &Settings::cache_mib,
     .floor = Floor::lower,
     .minimum = 1,
     .maximum = 1'000'000'000},
    {.key = "checkout.max_repository_mib",
     .variable = "HUBWARD_MAX_REPOSITORY_MIB",
     .help =
         "The largest repository that is cloned, in MiB. That of `github.repo` may be of any size",
     .member = &Settings::max_repository_mib,
     .floor = Floor::lower,
     .minimum = 1,
     .maximum = 1'000'000'000},
    {.key = "tracker.max_issues_per_hour",
     .variable = "GITHUB_MAX_ISSUES_PER_HOUR",
     .help = "How many issues may be filed on a repository within any hour; 0 allows none",
     .member = &Settings::max_issues_per_hour,
     .floor = Floor::lower,
     .minimum = 0,
     .maximum = 1'000'000},
    {.key = "tracker.footer",
     .variable = "HUBWARD_ISSUE_FOOTER",
     .help = "The line under each new issue that says where it came from; empty for none",
     .member = &Settings::issue_footer,
     .floor = Floor::fixed,
     .may_be_empty = true},
    {.key = "tools.toolsets",
     .variable = "GITHUB_TOOLSETS",
     .flag = "--toolsets",
     .help = "The toolsets to offer, by name; also `default` and `all`. Unset means `default`, "
             "unless tools are named",
     .member = &Settings::toolsets,
     .floor = Floor::within},
    {.key = "tools.tools",
     .variable = "GITHUB_TOOLS",
     .flag = "--tools",
     .help = "Single tools to offer, besides those of the named toolsets",
     .member = &Settings::tools,
     .floor = Floor::within},
    {.key = "tools.exclude",
     .variable = "GITHUB_EXCLUDE_TOOLS",
     .flag = "--exclude-tools",
     .help = "Tools never to offer, whatever else is set",
     .member = &Settings::excluded_tools,
     .floor = Floor::grows},
    {.key = "tools.read_only",
     .variable = "GITHUB_READ_ONLY",
     .flag = "--read-only",
     .help = "Offer only the tools that change nothing",
     .member = &Settings::read_only,
     .floor = Floor::stays_on},
    {.key = "tools.result_bytes",
     .variable = "HUBWARD_RESULT_BYTES",
     .help = "The largest result; a longer one is cut and says how to get the rest",
     .member = &Settings::result_bytes,
     .floor = Floor::lower,
     .minimum = 4'000,
     .maximum = 8'000'000},
    {.key = "tools.export_translations",
     .variable = "GITHUB_EXPORT_TRANSLATIONS",
     .flag = "--export-translations",
     .help = "Write the texts that can be overridden to a JSON file beside config.toml",
     .member = &Settings::export_translations,
     .floor = Floor::none},
    {.key = "log.file",
     .variable = "GITHUB_LOG_FILE",
     .flag = "--log-file",
     .help = "A file to which the server adds its messages",
     .member = &Settings::log_file,
     .floor = Floor::fixed},
    {.key = "log.commands",
     .variable = "GITHUB_ENABLE_COMMAND_LOGGING",
     .flag = "--enable-command-logging",
     .help = "Log each MCP message, redacted, to the log file or else to stderr",
     .member = &Settings::log_commands,
     .floor = Floor::stays_on},
    {.key = "core.tier",
     .variable = "HUBWARD_TIER",
     .flag = "--tier",
     .help = "Which of the shell guard's rules apply",
     .member = &Settings::tier,
     .floor = Floor::sterner,
     .choices = "baseline strict"},
    {.key = "guard.bypass",
     .variable = "HUBWARD_BYPASS",
     .help = "What RETHUNK_ALLOW_SHELL=1 lifts when it is written in a command",
     .member = &Settings::bypass,
     .floor = Floor::sterner,
     .choices = "full local none"},
    {.key = "repos.allow",
     .variable = "HUBWARD_ALLOW_REPOS",
     .flag = "--allow-repos",
     .help = "The only repositories that may be read or written, as patterns such as org/*",
     .member = &Settings::allowed_repositories,
     .floor = Floor::within,
     .may_be_empty = true,
     .holds_patterns = true},
    {.key = "repos.deny",
     .variable = "HUBWARD_DENY_REPOS",
     .flag = "--deny-repos",
     .help = "Repositories that may never be read or written, whatever else is set",
     .member = &Settings::denied_repositories,
     .floor = Floor::grows,
     .holds_patterns = true},
    {.key = "flow.audience",
     .variable = "HUBWARD_AUDIENCE",
     .help =
         "What counts as one audience: all of an owner's private repositories, or each by itself",
     .member = &Settings::audience,
     .floor = Floor::sterner,
     .choices = "owner repository"},
    {.key = "limits.writes_per_minute",
     .variable = "HUBWARD_WRITES_PER_MINUTE",
     .help = "How many calls may write to GitHub within any minute",
     .member = &Settings::writes_per_minute,
     .floor = Floor::lower,
     .minimum = 0,
     .maximum = 1'000'000},
    {.key = "limits.writes_per_hour",
     .variable = "HUBWARD_WRITES_PER_HOUR",
     .help = "How many calls may write to GitHub within any hour",
     .member = &Settings::writes_per_hour,
     .floor = Floor::lower,
     .minimum = 0,
     .maximum = 1'000'000},
    {.key = "approvals.lifetime",
     .variable = "HUBWARD_APPROVAL_LIFETIME",
     .help = "How long a request waits for its answer, and an approval for its call",
     .member = &Settings::approval_lifetime,
     .floor = Floor::lower,
     .minimum = in_milliseconds(std::chrono::seconds(1)),
     .maximum = in_milliseconds(std::chrono::days(30))},
    {.key = "approvals.wait",
     .variable = "HUBWARD_APPROVAL_WAIT",
     .help = "How long a call waits for the answer to a prompt in the MCP client; 0 shows none",
     .member = &Settings::approval_wait,
     .floor = Floor::lower,
     .maximum = in_milliseconds(std::chrono::hours(1))},
    {.key = "undo.lifetime",
     .variable = "HUBWARD_UNDO_LIFETIME",
     .help = "How long an action can be undone. Then its snapshot or record is removed",
     .member = &Settings::undo_lifetime,
     .floor = Floor::lower,
     .minimum = in_milliseconds(std::chrono::seconds(1)),
     .maximum = in_milliseconds(std::chrono::days(365))},
    {.key = "undo.snapshots_mib",
     .variable = "HUBWARD_SNAPSHOTS_MIB",
     .help = "How much of the disk snapshots may take, in MiB. One may take a quarter, and the "
             "oldest go first",
     .member = &Settings::snapshots_mib,
     .floor = Floor::lower,
     .minimum = 1,
     .maximum = 1'000'000},
    {.key = "tools.features",
     .variable = "GITHUB_FEATURES",
     .flag = "--features",
     .help = "Feature flags, such as issues_granular. Most bring tools; ifc_labels puts each "
             "result's labels into _meta",
     .member = &Settings::features,
     .floor = Floor::grows},
    {.key = "tools.insiders",
     .variable = "GITHUB_INSIDERS",
     .flag = "--insiders",
     .help = "Switch on the features file_blame and issue_dependencies",
     .member = &Settings::insiders,
     .floor = Floor::none},
    {.key = "tools.dynamic_toolsets",
     .variable = "GITHUB_DYNAMIC_TOOLSETS",
     .flag = "--dynamic-toolsets",
     .help = "A mode that github-mcp-server has dropped; gets a warning",
     .member = &Settings::dynamic_toolsets,
     .is_dormant = true},
    {.key = "tools.content_window_size",
     .variable = "GITHUB_CONTENT_WINDOW_SIZE",
     .flag = "--content-window-size",
     .help = "The most lines of a job's log that a result may have",
     .member = &Settings::content_window_lines,
     .minimum = 0,
     .maximum = 1'000'000'000},
    {.key = "lockdown.enabled",
     .variable = "GITHUB_LOCKDOWN_MODE",
     .flag = "--lockdown-mode",
     .help = "Withhold what outsiders wrote in public repositories",
     .member = &Settings::lockdown,
     .floor = Floor::stays_on},
    {.key = "lockdown.trusted_repos",
     .variable = "HUBWARD_TRUSTED_REPOS",
     .help = "Public repositories whose files lockdown shows although you cannot push to them",
     .member = &Settings::trusted_repositories,
     .floor = Floor::fixed,
     .holds_patterns = true},
    {.key = "lockdown.cache_ttl",
     .variable = "GITHUB_REPO_ACCESS_CACHE_TTL",
     .flag = "--repo-access-cache-ttl",
     .help = "How long a repository's visibility, and who may push to it, are taken as known",
     .member = &Settings::access_cache_ttl,
     .floor = Floor::lower},
    {.key = "credential.file",
     .variable = "HUBWARD_SECRETS_FILE",
     .flag = "--secrets-file",
     .help = "A file of KEY=value lines that holds the token, instead of secrets.env beside "
             "config.toml",
     .member = &Settings::secrets_file,
     .floor = Floor::fixed},
    {.key = "credential.key",
     .variable = "HUBWARD_SECRET_KEY",
     .flag = "--secret-key",
     .help = "The token's name in that file, if it is none of the three variables' names",
     .member = &Settings::secret_key,
     .floor = Floor::fixed},
    {.key = "credential.command",
     .variable = "HUBWARD_TOKEN_COMMAND",
     .flag = "--token-command",
     .help = "A program and its arguments that print the token, such as a password manager",
     .member = &Settings::token_command,
     .floor = Floor::fixed},
    {.key = "credential.write_command",
     .variable = "HUBWARD_WRITE_TOKEN_COMMAND",
     .flag = "--write-token-command",
     .help = "The same for a second token, which serves writes alone",
     .member = &Settings::write_token_command,
     .floor = Floor::fixed},
    {.key = "credential.gh_login",
     .variable = "HUBWARD_GH_LOGIN",
     .flag = "--gh-login",
     .help = "Use gh's login if there is no other credential",
     .member = &Settings::uses_gh_login,
     .floor = Floor::fixed},
    {.key = "oauth.client_id",
     .variable = "GITHUB_OAUTH_CLIENT_ID",
     .flag = "--oauth-client-id",
     .help = "Log in through this OAuth app or GitHub App of yours",
     .member = &Settings::oauth_client_id,
     .floor = Floor::fixed},
    {.key = "oauth.client_secret",
     .variable = "GITHUB_OAUTH_CLIENT_SECRET",
     .flag = "--oauth-client-secret",
     .help = "That app's secret. A login in the browser needs it; the device flow does not",
     .member = &Settings::oauth_client_secret,
     .floor = Floor::none},
    {.key = "oauth.scopes",
     .variable = "GITHUB_OAUTH_SCOPES",
     .flag = "--oauth-scopes",
     .help = "The scopes to ask for. Unset means those that the tools on offer need",
     .member = &Settings::oauth_scopes,
     .floor = Floor::fixed},
    {.key = "oauth.callback_port",
     .variable = "GITHUB_OAUTH_CALLBACK_PORT",
     .flag = "--oauth-callback-port",
     .help = "The loopback port to which the browser returns; 0 for any",
     .member = &Settings::oauth_callback_port,
     .floor = Floor::none,
     .minimum = 0,
     .maximum = 65'535},
    {.key = "app.id",
     .variable = "GITHUB_APP_ID",
     .flag = "--app-id",
     .help = "Act as the GitHub App with this id or client id",
     .member = &Settings::app_id,
     .floor = Floor::fixed},
    {.key = "app.installation_id",
     .variable = "GITHUB_APP_INSTALLATION_ID",
     .flag = "--app-installation-id",
     .help = "The installation of that App",
     .member = &Settings::app_installation_id,
     .floor = Floor::fixed},
    {.key = "app.private_key_path",
     .variable = "GITHUB_APP_PRIVATE_KEY_PATH",
     .flag = "--app-private-key-path",
     .help = "The App's key, as a PEM file. GITHUB_APP_PRIVATE_KEY may hold the key itself",
     .member = &Settings::app_private_key_path,
     .floor = Floor::fixed},
    {.key = "http.port",
     .variable = "GITHUB_PORT",
     .flag = "--port",
     .help = "The port to listen on; 0 for any",
     .member = &Settings::port,
     .floor = Floor::none},
    {.key = "http.listen_host",
     .variable = "GITHUB_LISTEN_HOST",
     .flag = "--listen-host",
     .help = "The address to listen on, such as 0.0.0.0 for all",
     .member = &Settings::listen_host,
     .floor = Floor::fixed},
    {.key = "http.broker",
     .variable = "HUBWARD_BROKER",
     .flag = "--broker",
     .help = "Hold the GitHub credential, and admit callers by hubward's keys",
     .member = &Settings::is_broker,
     .floor = Floor::stays_on},
    {.key = "http.tls_cert",
     .variable = "HUBWARD_TLS_CERT",
     .flag = "--tls-cert",
     .help = "Serve TLS with this chain of certificates, as a PEM file",
     .member = &Settings::tls_certificate,
     .floor = Floor::fixed},
    {.key = "http.tls_key",
     .variable = "HUBWARD_TLS_KEY",
     .flag = "--tls-key",
     .help = "Its private key, unless that is in the same file",
     .member = &Settings::tls_key,
     .floor = Floor::fixed},
    {.key = "http.base_url",
     .variable = "GITHUB_BASE_URL",
     .flag = "--base-url",
     .help = "The address by which callers know the server",
     .member = &Settings::base_url,
     .floor = Floor::fixed},
    {.key = "http.base_path",
     .variable = "GITHUB_BASE_PATH",
     .flag = "--base-path",
     .help = "The path under which a proxy offers it",
     .member = &Settings::base_path,
     .floor = Floor::fixed},
    {.key = "http.allow_hosts",
     .variable = "HUBWARD_ALLOW_HOSTS",
     .flag = "--allow-hosts",
     .help = "Further names by which callers may address it",
     .member = &Settings::allowed_hosts,
     .floor = Floor::fixed},
    {.key = "http.allow_origins",
     .variable = "HUBWARD_ALLOW_ORIGINS",
     .flag = "--allow-origins",
     .help = "Web pages that may call it, such as https://example.com",
     .member = &Settings::allowed_origins,
     .floor = Floor::fixed},
    {.key = "http.trust_proxy_headers",
     .variable = "GITHUB_TRUST_PROXY_HEADERS",
     .flag = "--trust-proxy-headers",
     .help = "Take the address in OAuth's metadata from X-Forwarded-Host and X-Forwarded-Proto",
     .member = &Settings::trusts_proxy,
     .floor = Floor::fixed},
    {.key = "http.authorization_server",
     .variable = "GITHUB_AUTHORIZATION_SERVER",
     .flag = "--authorization-server",
     .help = "Where callers log in, instead of at GitHub",
     .member = &Settings::authorization_server,
     .floor = Floor::fixed},
    {.key = "http.scope_challenge",
     .variable = "GITHUB_SCOPE_CHALLENGE",
     .flag = "--scope-challenge",
     .help = "Answer 403 if an OAuth token lacks a tool's scope, so that the client asks for it",
     .member = &Settings::challenges_scopes,
     .floor = Floor::none},
    {.key = "http.max_body_bytes",
     .variable = "HUBWARD_MAX_BODY_BYTES",
     .flag = "--max-body-bytes",
     .help = "The largest request",
     .member = &Settings::most_body_bytes,
     .floor = Floor::lower,
     .minimum = 1'024,
     .maximum = 67'108'864},
    {.key = "http.max_connections",
     .variable = "HUBWARD_MAX_CONNECTIONS",
     .flag = "--max-connections",
     .help = "How many connections may be open",
     .member = &Settings::most_connections,
     .floor = Floor::lower,
     .minimum = 1,
     .maximum = 100'000},
    {.key = "http.requests_per_minute",
     .variable = "HUBWARD_REQUESTS_PER_MINUTE",
     .flag = "--requests-per-minute",
     .help = "How many requests each caller may send",
     .member = &Settings::requests_per_minute,
     .floor = Floor::lower,
     .minimum = 1,
     .maximum = 100'000'000},
    {.key = "http.header_timeout",
     .variable = "HUBWARD_HEADER_TIMEOUT",
     .flag = "--header-timeout",
     .help =
         "How long a request's headers may take; its body, and its reply, get six times as long",
     .member = &Settings::header_time,
     .floor = Floor::lower,
     .minimum = 100,
     .maximum = in_milliseconds(std::chrono::minutes(5))},
    {.key = "http.drain_timeout",
     .variable = "HUBWARD_DRAIN_TIMEOUT",
     .flag = "--drain-timeout",
     .help = "How long open calls may go on after SIGTERM",
     .member = &Settings::drain_time,
     .floor = Floor::none,
     .maximum = in_milliseconds(std::chrono::hours(1))},
    {.key = "http.state",
     .variable = "HUBWARD_STATE_URL",
     .flag = "--state",
     .help = "Where the server keeps approvals, labels, rate caps and keys: sqlite, or a redis:// "
             "or unix:// address that replicas share. approve, reject, labels and key follow it",
     .member = &Settings::state,
     .floor = Floor::fixed},
    {.key = "watch.repos",
     .variable = "HUBWARD_WATCH_REPOS",
     .help = "Repositories to watch, besides those of `hubward watch add`",
     .member = &Settings::watched_repositories,
     .floor = Floor::none},
    {.key = "watch.subscriptions",
     .variable = "HUBWARD_WATCH_SUBSCRIPTIONS",
     .flag = "--subscriptions",
     .help = "Also watch the repositories that you watch on GitHub",
     .member = &Settings::watches_subscriptions,
     .floor = Floor::none},
    {.key = "watch.commits",
     .variable = "HUBWARD_WATCH_COMMITS",
     .flag = "--commits",
     .help = "Also report commits on default branches",
     .member = &Settings::watches_commits,
     .floor = Floor::none},
    {.key = "watch.enrich",
     .variable = "HUBWARD_WATCH_ENRICH",
     .flag = "--enrich",
     .help = "Report each item's author, labels and first words",
     .member = &Settings::watch_enriches,
     .floor = Floor::none},
    {.key = "watch.telegram_chat",
     .variable = "HUBWARD_TELEGRAM_CHAT",
     .help = "Send reports to the Telegram chat with this id",
     .member = &Settings::telegram_chat,
     .floor = Floor::fixed},
    {.key = "watch.telegram_secret_key",
     .variable = "HUBWARD_TELEGRAM_SECRET_KEY",
     .help = "The name of the bot's token, in the environment or the secrets file",
     .member = &Settings::telegram_secret_key,
     .floor = Floor::fixed},
    {.key = "watch.telegram_api",
     .variable = "HUBWARD_TELEGRAM_API",
     .help = "The address of Telegram's API, or of your own server for it",
     .member = &Settings::telegram_api,
     .floor = Floor::fixed},
    {.key = "watch.webhook_url",
     .variable = "HUBWARD_WEBHOOK_URL",
     .help = "Post reports to this address, signed with HUBWARD_WEBHOOK_SECRET",
     .member = &Settings::webhook_url,
     .floor = Floor::fixed},
});

/// What was expected, if `text` is not that.
using Complaint = std::optional<std::string>;

Complaint read_value(std::string& value, std::string_view text, const Setting& /*setting*/) {
  value = text;
  return std::nullopt;
}

Complaint read_value(std::int64_t& value, std::string_view text, const Setting& setting) {
  const std::optional<std::int64_t> number = parse_integer(text);
  if (!number || *number < setting.minimum || *number > setting.maximum) {
    return "a whole number from " + setting.range();
  }
  value = *number;
  return std::nullopt;
}

Complaint read_value(bool& value, std::string_view text, const Setting& /*setting*/) {
  // Go programs take these two as well.
  if (equal_ignoring_case(text, "t")) text = "true";
  if (equal_ignoring_case(text, "f")) text = "false";
  const std::optional<bool> truth = parse_boolean(text);
  if (!truth) return "true or false";
  value = *truth;
  return std::nullopt;
}

Complaint read_value(std::chrono::milliseconds& value, std::string_view text,
                     const Setting& setting) {
  const std::optional<std::chrono::milliseconds> duration = parse_duration(text);
  if (!duration) return "a duration such as 90s, 5m or 1h30m";
  if (setting.maximum != 0 &&
      (duration->count() < setting.minimum || duration->count() > setting.maximum)) {
    return "a duration from " + setting.range();
  }
  value = *duration;
  return std::nullopt;
}

Complaint read_value(Names& value, std::string_view text, const Setting& /*setting*/) {
  value.clear();
  for (const std::string_view part : split(text, ',')) {
    if (!trim(part).empty()) value.emplace_back(trim(part));
  }
  return std::nullopt;
}

Complaint read_value(std::optional<Names>& value, std::string_view text, const Setting& setting) {
  return read_value(value.emplace(), text, setting);
}

Result<Names> read_patterns(std::string_view text, const Setting& setting,
                            std::string_view origin) {
  Names patterns;
  std::ignore = read_value(patterns, text, setting);
  for (std::string& entry : patterns) {
    std::optional<std::string> pattern = repository_pattern(entry);
    if (!pattern) {
      return fail(Fault::usage,
                  fmt::format("{}: \"{}\" names no repository", origin, abridged(entry)),
                  "Write OWNER/NAME, OWNER/* or a URL, with commas between them.");
    }
    entry = *std::move(pattern);
  }
  // An unset shell variable must not lift the limit.
  if (patterns.empty() && setting.member == Setting::Member(&Settings::allowed_repositories)) {
    return fail(Fault::usage, fmt::format("{} is empty", origin),
                "Name the repositories to allow, or write */* for all.");
  }
  return patterns;
}

std::string show_value(const auto& value) { return fmt::to_string(value); }
std::string show_value(std::chrono::milliseconds duration) { return show_duration(duration); }
std::string show_value(const Names& list) { return fmt::to_string(fmt::join(list, ",")); }
std::string show_value(const std::optional<Names>& list) { return list ? show_value(*list) : ""; }

}  // namespace

Result<std::string> choose(std::string_view choices, std::string_view text,
                           std::string_view origin) {
  const std::vector<std::string_view> words = split(choices, ' ');
  std::string word = lowered(trim(text));
  if (std::ranges::find(words, word) != words.end()) return word;
  return fail(Fault::usage, fmt::format("{} must be {} or {}, not \"{}\"", origin,
                                        fmt::join(words.begin(), words.end() - 1, ", "),
                                        words.back(), abridged(trim(text))));
}

Result<> Setting::assign(Settings& settings, std::string_view text, std::string_view origin) const {
  if (!choices.empty()) {
    settings.*std::get<std::string Settings::*>(member) = TRY(choose(choices, text, origin));
    return {};
  }
  if (holds_patterns) {
    settings.*std::get<Names Settings::*>(member) = TRY(read_patterns(text, *this, origin));
    return {};
  }
  const Complaint expected = std::visit(
      [&](auto field) { return read_value(settings.*field, trim(text), *this); }, member);
  if (!expected) return {};
  return fail(Fault::usage,
              fmt::format("{} must be {}, not \"{}\"", origin, *expected, abridged(trim(text))));
}

std::string Setting::show(const Settings& settings) const {
  return std::visit([&](auto field) { return show_value(settings.*field); }, member);
}

std::string Setting::range() const {
  if (maximum == 0) return "";
  const auto bound = [this](std::int64_t value) {
    const bool is_number = value == 0 || std::holds_alternative<std::int64_t Settings::*>(member);
    return is_number ? show_value(value) : show_value(std::chrono::milliseconds(value));
  };
  return fmt::format("{} to {}", bound(minimum), bound(maximum));
}

std::span<const Setting> all_settings() { return settings_table; }

}  // namespace hubward::config
