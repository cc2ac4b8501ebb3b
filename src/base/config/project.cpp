#include "base/config/project.hpp"

#include <fmt/format.h>

#include "base/word_list.hpp"

namespace hubward::config {
namespace {

constexpr std::size_t max_project_bytes = 64_KiB;
constexpr std::string_view project_keys = "core.tier repos.allow repos.deny repos.write";

}  // namespace

void add_project_settings(Layer& user, const Path& file) {
  Layer project{.settings = {.tier = "everyday", .file = file}};
  // A symlink could lead to a secret, which an error would quote.
  std::error_code ignored;
  if (!is_regular_file(std::filesystem::symlink_status(file, ignored))) {
    project.record_total_failure({ErrorKind::usage, file.native() + " is not a plain file"});
  } else if (const Result<std::string> text = read_file(file, max_project_bytes)) {
    project.read(*text, file.native());
  } else {
    project.record_total_failure(text.error());
  }

  Settings& settings = project.settings;
  const auto warn = [&](std::string_view location) {
    user.settings.warnings.push_back(
        fmt::format("{} has no effect: a project can only tighten the tier, the rules and the "
                    "lists of repositories.",
                    location));
  };
  for (const auto& [setting, location] : project.origins) {
    if (!is_among(setting->key, project_keys)) warn(location);
  }
  for (const Override& line : settings.packs) warn(line.location);
  if (!settings.sections.empty()) warn("[repo] in " + settings.file);
  std::erase_if(settings.rules, [&](const Override& line) {
    const bool loosens = !is_among(line.value, "ask deny");
    if (loosens) warn(line.location);
    return loosens;
  });
  if (project.may_lack_patterns) settings.denied_repositories.emplace_back("*/*");
  std::ranges::move(project.errors, std::back_inserter(user.errors));
  user.settings.projects.push_back(std::make_shared<const Settings>(std::move(settings)));
}

}  // namespace hubward::config
