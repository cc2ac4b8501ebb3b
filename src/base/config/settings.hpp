// Each setting is declared once, with its key in the file, its variable, its flag and its help.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/result.hpp"

namespace hubward::config {

/// An override is a line under `[rules]` or `[packs]`. Only the guard knows which names exist.
struct Override {
  std::string name;
  /// The value is one of `rule_choices` for a rule, and "on" or "off" for a pack.
  std::string value;
  /// The location has the form `file:line`.
  std::string location;
  /// The value is a guess from a line with an error, so it may only make the rule stricter.
  bool is_guess = false;
};

inline constexpr std::string_view rule_choices = "off allow nudge ask deny";

using Names = std::vector<std::string>;

/// A section is a table `[repo."PATTERN"]`, whose settings apply to those repositories alone.
struct RepoSection {
  std::string pattern;
  /// The tier is "" if the section sets none.
  std::string tier;
  bool is_read_only = false;
  std::vector<Override> rules;
};

inline constexpr std::int64_t default_result_bytes = 64'000;

struct Settings {
  std::string host = "github.com";
  std::int64_t timeout_seconds = 15;
  std::string default_repo;
  std::string clone_path;
  std::int64_t cache_mib = 16384;
  std::int64_t max_repository_mib = 8192;
  std::int64_t max_issues_per_hour = 5;
  std::string issue_footer = "_Filed by an AI agent through hubward_";
  /// Unset means `default`, unless `tools` names some.
  std::optional<Names> toolsets;
  Names default_toolsets;
  Names tools;
  Names excluded_tools;
  Names features;
  bool insiders = false;
  bool dynamic_toolsets = false;
  bool read_only = false;
  std::int64_t result_bytes = default_result_bytes;
  bool compact = false;
  std::int64_t content_window_lines = 5'000;
  bool export_translations = false;
  std::string log_file;
  bool log_commands = false;
  bool lockdown = false;
  Names trusted_repositories;
  std::chrono::milliseconds access_cache_ttl = std::chrono::minutes(5);
  std::string secrets_file;
  std::string secret_key;
  std::string token_command;
  std::string write_token_command;
  bool uses_gh_login = true;
  std::string oauth_client_id;
  std::string oauth_client_secret;
  Names oauth_scopes;
  std::int64_t oauth_callback_port = 0;
  std::string app_id;
  std::string app_installation_id;
  std::string app_private_key_path;
  std::string tier = "baseline";
  std::string bypass = "local";
  std::vector<Override> rules;
  std::vector<Override> packs;
  /// Both lists have patterns of the form `owner/name`. An empty allow list allows all.
  Names allowed_repositories;
  Names denied_repositories;
  Names writable_repositories;
  /// Narrower patterns come later.
  std::vector<RepoSection> sections;
  std::string audience = "owner";
  std::int64_t writes_per_minute = 60;
  std::int64_t writes_per_hour = 300;
  std::chrono::milliseconds approval_lifetime = std::chrono::hours(24);
  std::chrono::milliseconds approval_wait = std::chrono::seconds(50);
  bool notifies_desktop = true;
  bool notifies_channels = true;
  std::string notice_detail = "rule";
  std::chrono::milliseconds undo_lifetime = std::chrono::days(7);
  std::int64_t snapshots_mib = 1024;
  /// The port is text: other programs set GITHUB_PORT too, and only `hubward http` may reject it.
  std::string port = "8082";
  std::string listen_host = "127.0.0.1";
  std::string base_url;
  std::string base_path;
  std::string authorization_server;
  bool challenges_scopes = false;
  bool trusts_proxy = false;
  bool is_broker = false;
  std::string tls_certificate;
  std::string tls_key;
  Names allowed_hosts;
  Names allowed_origins;
  std::int64_t max_body_bytes = 5'242'880;
  std::int64_t max_connections = 2'048;
  std::int64_t requests_per_minute = 1'200;
  std::chrono::milliseconds header_timeout = std::chrono::seconds(10);
  std::chrono::milliseconds drain_timeout = std::chrono::seconds(25);
  std::string state_url = "sqlite";
  Names sandbox_readable;
  Names sandbox_writable;
  Names sandbox_variables;
  Names sandbox_sites;
  Names sandbox_only_sites;
  Names sandbox_ports;
  Names sandbox_published_ports;

  Names watched_repositories;
  bool watches_subscriptions = false;
  bool watches_commits = false;
  bool watches_own_pulls = false;
  bool watch_enriches = false;
  std::string telegram_chat;
  std::string telegram_secret_key = "TELEGRAM_BOT_TOKEN";
  std::string telegram_api = "https://api.telegram.org";
  std::string webhook_url;
  /// These are the administrator's own settings, or null. Limits that fit one value are applied
  /// above; readers must still check the allowed repositories, the tools, `rules` and `packs`.
  std::shared_ptr<const Settings> managed;
  /// These are the project's settings. Readers apply their tier, `rules` and repository lists in
  /// addition, so they can only tighten.
  std::vector<std::shared_ptr<const Settings>> projects;
  /// In the managed settings and a project's, this names their file for messages.
  std::string file;
  bool has_errors = false;
  /// Each attempt to loosen a managed setting adds one sentence.
  std::vector<std::string> warnings;
};

/// Says how a user may change a setting that the administrator has set.
enum class ManagedLimit : std::uint8_t {
  none,         ///< The managed value is only a default.
  fixed,        ///< The user cannot change it.
  stricter,     ///< The user may pick a later one of its choices.
  lower,        ///< The user may set a lower number, or a shorter duration.
  stays_on,     ///< The user may only switch it on.
  append_only,  ///< The user may add to the list.
  subset,       ///< The user's list counts only where the managed list also has it.
};

struct Setting {
  using Member = std::variant<std::string Settings::*, std::int64_t Settings::*, bool Settings::*,
                              std::chrono::milliseconds Settings::*, Names Settings::*,
                              std::optional<Names> Settings::*>;

  /// The key has the form `table.key`, as in config.toml.
  std::string_view key;
  std::string_view variable;
  std::string_view flag;
  std::string_view help;
  Member member;
  ManagedLimit managed_limit = ManagedLimit::none;
  /// The bounds of a duration are in milliseconds. If both are 0, the duration is unbounded.
  std::int64_t minimum = 0;
  std::int64_t maximum = 0;
  /// The allowed values are listed from the least strict to the strictest; "" allows any text.
  std::string_view choices;
  /// If this is set, an empty variable is a value. Otherwise the variable counts as unset.
  bool may_be_empty = false;
  /// If this is set, the entries are repositories in a form that `repository_pattern` accepts.
  bool is_pattern_list = false;
  /// Marks a github-mcp-server setting that is ignored or refused here. `--help` leaves it out.
  bool is_unsupported = false;

  [[nodiscard]] std::string_view table() const { return key.substr(0, key.find('.')); }
  [[nodiscard]] bool is_switch() const { return std::holds_alternative<bool Settings::*>(member); }
  [[nodiscard]] bool is_list() const {
    return std::holds_alternative<Names Settings::*>(member) ||
           std::holds_alternative<std::optional<Names> Settings::*>(member);
  }

  /// Parses and stores a value as a user types it; a list is separated by commas. `origin` says
  /// where the text came from, for the error.
  Result<> assign(Settings& settings, std::string_view text, std::string_view origin) const;

  /// Returns the value as text that `assign` accepts.
  [[nodiscard]] std::string show(const Settings& settings) const;

  /// Returns text such as "1 to 600", or "" if the setting has no bounds.
  [[nodiscard]] std::string range() const;
};

/// Returns the one of `choices` that equals `text` in any letter case. `origin` is for the error.
Result<std::string> parse_choice(std::string_view choices, std::string_view text,
                                 std::string_view origin);

std::span<const Setting> all_settings();
/// Returns null if no setting has the key.
const Setting* setting_named(std::string_view key);

/// "" counts as less strict than any tier.
std::string stricter_tier(std::string_view one, std::string_view other);

}  // namespace hubward::config
