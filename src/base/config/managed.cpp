#include "base/config/managed.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fnmatch.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::config {
namespace {

std::ptrdiff_t sternness(const Setting& setting, const Settings& settings) {
  const std::vector<std::string_view> choices = split(setting.choices, ' ');
  return std::ranges::find(choices, setting.show(settings)) - choices.begin();
}

bool is_milder(const Setting& setting, const Settings& given, const Settings& floor) {
  const auto is_higher = [&](auto field) { return given.*field > floor.*field; };
  const auto is_lower = [&](auto field) { return given.*field < floor.*field; };
  switch (setting.floor) {
    case ManagedLimit::fixed:
      return setting.show(given) != setting.show(floor);
    case ManagedLimit::stricter:
      return sternness(setting, given) < sternness(setting, floor);
    case ManagedLimit::lower:
      return std::visit(is_higher, setting.member);
    case ManagedLimit::stays_on:
      return std::visit(is_lower, setting.member);
    case ManagedLimit::grows:
      // Any other list is taken as an addition.
      return setting.show(given).empty() && !setting.show(floor).empty();
    case ManagedLimit::none:
    case ManagedLimit::within:
      break;
  }
  return false;
}

void add_missing(Names& names, const Names& required) {
  for (const std::string& name : required) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
}

bool reaches_beyond(const Names& given, const Names& floor) {
  return std::ranges::any_of(given, [&](const std::string& pattern) {
    return std::ranges::none_of(floor, [&](const std::string& bound) {
      return fnmatch(bound.c_str(), pattern.c_str(), FNM_PATHNAME) == 0;
    });
  });
}

/// Tools and toolsets form one choice, so a user who sets either replaces the default of both.
void keep_own_choice_of_tools(Layer& user) {
  const auto gave = [&](Setting::Member member) {
    return user.origins.contains(&*std::ranges::find(all_settings(), member, &Setting::member));
  };
  if (gave(&Settings::tools) && !gave(&Settings::toolsets)) user.settings.toolsets.reset();
  if (gave(&Settings::toolsets) && !gave(&Settings::tools)) user.settings.tools.clear();
}

}  // namespace

Layer defaults_from(const Layer& administrator) {
  Layer user = administrator;
  user.origins.clear();
  user.settings.rules.clear();
  user.settings.packs.clear();
  user.settings.file.clear();
  user.settings.floor = std::make_shared<const Settings>(administrator.settings);
  return user;
}

void hold_to_floor(Layer& user, const Layer& administrator) {
  Settings& settings = user.settings;
  const Settings& floor = administrator.settings;
  keep_own_choice_of_tools(user);
  for (const auto& [setting, place] : administrator.origins) {
    const auto given = user.origins.find(setting);
    if (given == user.origins.end()) continue;
    const std::string bound = abridged(setting->show(floor));
    if (is_milder(*setting, settings, floor)) {
      settings.warnings.push_back(
          fmt::format("{} has no effect: the administrator has set {} to \"{}\" in {}.",
                      given->second, setting->key, bound, place));
      const auto restore = [&](auto field) { settings.*field = floor.*field; };
      std::visit(restore, setting->member);
    } else if (setting->floor == ManagedLimit::grows) {
      const auto field = std::get<Names Settings::*>(setting->member);
      add_missing(settings.*field, floor.*field);
    } else if (setting->member == Setting::Member(&Settings::allowed_repositories) &&
               reaches_beyond(settings.allowed_repositories, floor.allowed_repositories)) {
      settings.warnings.push_back(
          fmt::format("{} is limited to \"{}\", which the administrator has set as {} in {}.",
                      given->second, bound, setting->key, place));
    }
  }
}

}  // namespace hubward::config
