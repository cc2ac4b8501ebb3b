// Every setting, declared once: its key in the file, its variable, its flag and its help.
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

/// A line under `[rules]` or `[packs]`. Only the guard knows which names exist.
struct Override {
  std::string name;
  /// For a rule, one of `rule_choices`; for a pack, "on" or "off".
  std::string value;
  /// `file:line`.
  std::string place;
  /// The value is a guess from a line with an error, so it may only make the rule stricter.
  bool is_guess = false;
};

inline constexpr std::string_view rule_choices = "off allow nudge ask deny";

using Names = std::vector<std::string>;

struct Settings {
  std::string host = "github.com";
  std::int64_t timeout_seconds = 15;
  std::string repository;
  std::string clone_path;
  std::int64_t cache_mib = 16384;
  std::int64_t max_repository_mib = 8192;
  std::int64_t max_issues_per_hour = 5;
  std::string issue_footer = "_Filed by an AI agent through hubward_";
  /// Unset means `default`, unless `tools` names some.
  std::optional<Names> toolsets;
  Names tools;
  Names excluded_tools;
  Names features;
  bool insiders = false;
  bool dynamic_toolsets = false;
  bool read_only = false;
  std::int64_t result_bytes = 64'000;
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
  /// Patterns of the form `owner/name`. An empty list allows all.
  Names allowed_repositories;
  Names denied_repositories;
  std::string audience = "owner";
  std::int64_t writes_per_minute = 60;
  std::int64_t writes_per_hour = 300;
  std::chrono::milliseconds approval_lifetime = std::chrono::hours(1);
  std::chrono::milliseconds approval_wait = std::chrono::seconds(50);
  std::chrono::milliseconds undo_lifetime = std::chrono::days(7);
  std::int64_t snapshots_mib = 1024;
  /// Text, since other programs set GITHUB_PORT too, and only `hubward http` may fail for that.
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
  std::int64_t most_body_bytes = 5'242'880;
  std::int64_t most_connections = 2'048;
  std::int64_t requests_per_minute = 1'200;
  std::chrono::milliseconds header_time = std::chrono::seconds(10);
  std::chrono::milliseconds drain_time = std::chrono::seconds(25);
  std::string state = "sqlite";
  Names watched_repositories;
  bool watches_subscriptions = false;
  bool watches_commits = false;
  bool watch_enriches = false;
  std::string telegram_chat;
  std::string telegram_secret_key = "TELEGRAM_BOT_TOKEN";
  std::string telegram_api = "https://api.telegram.org";
  std::string webhook_url;
  /// The administrator's alone; null if there is no such folder. Whatever one value can express is
  /// already applied above, which leaves the allowed repositories, the tools, `rules` and `packs`.
  std::shared_ptr<const Settings> floor;
  /// Of the floor: where it is written, for messages.
  std::string file;
  /// Whether some part was refused or not understood.
  bool is_faulty = false;
  /// One sentence for each attempt to lower the floor.
  std::vector<std::string> warnings;
};

/// What is left to a user once the administrator has given a setting.
enum class ManagedLimit : std::uint8_t {
  none,      ///< Everything; it is a mere default.
  fixed,     ///< Nothing.
  stricter,  ///< A later one of its choices.
  lower,     ///< A lower number, or a shorter duration.
  stays_on,  ///< Switching it on.
  grows,     ///< Adding to the list.
  within,    ///< Another list, of which counts what the administrator's has too.
};

struct Setting {
  using Member = std::variant<std::string Settings::*, std::int64_t Settings::*, bool Settings::*,
                              std::chrono::milliseconds Settings::*, Names Settings::*,
                              std::optional<Names> Settings::*>;

  /// `table.key` in config.toml.
  std::string_view key;
  std::string_view variable;
  std::string_view flag;
  std::string_view help;
  Member member;
  ManagedLimit floor = ManagedLimit::none;
  /// In milliseconds for a duration, which has no bounds if both are 0.
  std::int64_t minimum = 0;
  std::int64_t maximum = 0;
  /// The words that it may be, from the mildest to the sternest; "" for any text.
  std::string_view choices;
  /// Whether an empty variable is a value. Otherwise it counts as unset.
  bool may_be_empty = false;
  /// Whether it lists repositories, as `repository_pattern` takes them.
  bool holds_patterns = false;
  /// One of github-mcp-server's that has no effect here, or is refused. `--help` leaves it out.
  bool is_dormant = false;

  [[nodiscard]] std::string_view table() const { return key.substr(0, key.find('.')); }
  [[nodiscard]] bool is_switch() const { return std::holds_alternative<bool Settings::*>(member); }
  [[nodiscard]] bool is_list() const {
    return std::holds_alternative<Names Settings::*>(member) ||
           std::holds_alternative<std::optional<Names> Settings::*>(member);
  }

  /// Sets it from text as a person types it; a list is separated by commas. `origin` says where
  /// the text came from, for the error.
  Result<> assign(Settings& settings, std::string_view text, std::string_view origin) const;

  /// Its value as text that `assign` takes.
  [[nodiscard]] std::string show(const Settings& settings) const;

  /// Such as "1 to 600"; "" if it has no bounds.
  [[nodiscard]] std::string range() const;
};

/// The one of `choices` that `text` spells, in any letter case. `origin` is for the error.
Result<std::string> choose(std::string_view choices, std::string_view text,
                           std::string_view origin);

std::span<const Setting> all_settings();

}  // namespace hubward::config
