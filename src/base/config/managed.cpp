#include "base/config/managed.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fnmatch.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::config {
namespace {

std::ptrdiff_t strictness(const Setting& setting, const Settings& settings) {
  const std::vector<std::string_view> choices = split(setting.choices, ' ');
  return std::ranges::find(choices, setting.show(settings)) - choices.begin();
}

bool is_less_strict(const Setting& setting, const Settings& given, const Settings& managed) {
  const auto is_higher = [&](auto field) { return given.*field > managed.*field; };
  const auto is_lower = [&](auto field) { return given.*field < managed.*field; };
  switch (setting.managed_limit) {
    case ManagedLimit::fixed:
      return setting.show(given) != setting.show(managed);
    case ManagedLimit::stricter:
      return strictness(setting, given) < strictness(setting, managed);
    case ManagedLimit::lower:
      return std::visit(is_higher, setting.member);
    case ManagedLimit::stays_on:
      return std::visit(is_lower, setting.member);
    case ManagedLimit::append_only:
      // Any other list is taken as an addition.
      return setting.show(given).empty() && !setting.show(managed).empty();
    case ManagedLimit::none:
    case ManagedLimit::subset:
      break;
  }
  return false;
}

void add_missing(Names& names, const Names& required) {
  for (const std::string& name : required) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
}

bool allows_more_than(const Names& given, const Names& managed) {
  return std::ranges::any_of(given, [&](const std::string& pattern) {
    return std::ranges::none_of(managed, [&](const std::string& bound) {
      return fnmatch(bound.c_str(), pattern.c_str(), FNM_PATHNAME) == 0;
    });
  });
}

/// Tools and toolsets form one choice, so a user who sets either replaces the default of both.
void keep_user_tool_choice(Layer& user) {
  const auto was_set = [&](Setting::Member member) {
    return user.origins.contains(&*std::ranges::find(all_settings(), member, &Setting::member));
  };
  if (was_set(&Settings::tools) && !was_set(&Settings::toolsets)) user.settings.toolsets.reset();
  if (was_set(&Settings::toolsets) && !was_set(&Settings::tools)) user.settings.tools.clear();
}

}  // namespace

Layer defaults_from(const Layer& admin) {
  Layer user = admin;
  user.origins.clear();
  user.settings.rules.clear();
  user.settings.packs.clear();
  user.settings.sections.clear();
  user.settings.file.clear();
  user.settings.managed = std::make_shared<const Settings>(admin.settings);
  return user;
}

void apply_managed_limits(Layer& user, const Layer& admin) {
  Settings& settings = user.settings;
  const Settings& managed = admin.settings;
  keep_user_tool_choice(user);
  for (RepoSection& section : settings.sections) {
    if (!section.tier.empty() && admin.origins.contains(setting_named("core.tier")))
      section.tier = stricter_tier(section.tier, managed.tier);
  }
  for (const auto& [setting, location] : admin.origins) {
    const auto given = user.origins.find(setting);
    if (given == user.origins.end()) continue;
    const std::string bound = abridged(setting->show(managed));
    if (is_less_strict(*setting, settings, managed)) {
      settings.warnings.push_back(
          fmt::format("{} has no effect: the administrator has set {} to \"{}\" in {}.",
                      given->second, setting->key, bound, location));
      const auto restore = [&](auto field) { settings.*field = managed.*field; };
      std::visit(restore, setting->member);
    } else if (setting->managed_limit == ManagedLimit::append_only) {
      const auto field = std::get<Names Settings::*>(setting->member);
      add_missing(settings.*field, managed.*field);
    } else if (setting->member == Setting::Member(&Settings::allowed_repositories) &&
               allows_more_than(settings.allowed_repositories, managed.allowed_repositories)) {
      settings.warnings.push_back(
          fmt::format("{} is limited to \"{}\", which the administrator has set as {} in {}.",
                      given->second, bound, setting->key, location));
    }
  }
}

}  // namespace hubward::config
