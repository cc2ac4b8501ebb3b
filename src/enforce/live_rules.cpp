#include "enforce/live_rules.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include "base/word_list.hpp"

namespace hubward::enforce {
namespace {

/// File times are coarse, so a file that is younger than this may change again unnoticed.
constexpr std::chrono::seconds file_time_margin{2};

bool is_reloadable(const config::Setting& setting) {
  constexpr std::string_view live =
      "core.tier guard repos flow limits lockdown notify approvals.lifetime undo.lifetime "
      "sandbox.allow_sites "
      "sandbox.only_sites "
      "tracker.max_issues_per_hour";
  return is_among(setting.key, live) || is_among(setting.table(), live);
}

/// Returns a fingerprint of the settings and rule files, or "" if one has just changed.
std::string fingerprint_of(const config::Folders& folders) {
  std::vector<Path> files = {folders.settings_file(), folders.system_settings_file()};
  for (const Path& folder : {folders.rules_folder(), folders.system_rules_folder()}) {
    files.push_back(folder);
    for (const std::string& name : list_folder(folder).value_or(std::vector<std::string>())) {
      files.push_back(folder / name);
    }
  }
  std::ranges::move(folders.project_settings_files(), std::back_inserter(files));
  const auto settled = std::chrono::system_clock::now() - file_time_margin;
  std::string fingerprint;
  for (const Path& file : files) {
    struct stat status{};
    if (stat(file.c_str(), &status) != 0) status = {};
    if (std::chrono::system_clock::from_time_t(status.st_ctime) > settled) return {};
    fingerprint +=
        fmt::format("{} {} {} {}\n", file.native(), status.st_ino, status.st_size, status.st_ctime);
  }
  return fingerprint;
}

Failure broken_config_error(const Error& problem) {
  return fail(ErrorKind::refused,
              "hubward's settings or rules are broken, so nothing was done: " + problem.text(),
              "Tell the user. Calls work again once that is fixed.");
}

}  // namespace

config::Settings Rules::applied_to(config::Settings base) const {
  for (const config::Setting& setting : config::all_settings()) {
    if (!is_reloadable(setting)) continue;
    std::visit([&](auto member) { base.*member = settings.*member; }, setting.member);
  }
  base.managed = settings.managed;
  base.sections = settings.sections;
  base.projects = settings.projects;
  return base;
}

Result<std::shared_ptr<const Rules>> LiveRules::current() {
  std::string fingerprint = fingerprint_of(runtime_.folders);
  const std::scoped_lock lock(mutex_);
  if (fingerprint.empty() || fingerprint != fingerprint_) {
    rules_ = load();
    fingerprint_ = std::move(fingerprint);
    if (!rules_) warn_once(rules_.error().cause);
  }
  return rules_;
}

Result<std::shared_ptr<const Rules>> LiveRules::load() {
  Result<config::Settings> settings =
      config::load_settings(runtime_.folders, runtime_.environment, runtime_.flags);
  if (!settings) return broken_config_error(settings.error());
  auto rules = std::make_shared<Rules>();
  rules->settings = *std::move(settings);
  rules->rule_set = load_rules(rules->settings, runtime_.folders);
  if (!rules->rule_set.problems.empty())
    return broken_config_error(rules->rule_set.problems.front());
  for (const config::Setting& setting : config::all_settings()) {
    if (!is_reloadable(setting) && setting.table() != "watch" &&
        setting.show(rules->settings) != setting.show(runtime_.settings)) {
      warn_once(fmt::format(
          "{} has changed, which takes effect only once this server is restarted.", setting.key));
    }
  }
  return rules;
}

void LiveRules::warn_once(const std::string& text) {
  if (warned_.insert(text).second) runtime_.warn(text);
}

}  // namespace hubward::enforce
