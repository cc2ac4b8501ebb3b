// gh's aliases come from its config.yml and from the shell text. An alias is classified when used.
#include <ranges>

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include "base/text.hpp"
#include "classify/shell/programs/gh/commands.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

using Aliases = std::multimap<std::string, std::string>;

/// Reads the map under `key`, or the whole document if `key` is null. gh rejects invalid YAML.
Aliases aliases_in(Classifier& classifier, const std::string& yaml, const char* key) {
  constexpr std::size_t units_per_yaml_byte = 100;
  Aliases aliases;
  if (!classifier.shell().budget().spend(yaml.size() * units_per_yaml_byte)) return aliases;
  try {
    const YAML::Node root = YAML::Load(yaml);
    for (const auto& entry : key == nullptr ? root : root[key]) {
      aliases.emplace(entry.first.Scalar(), trim(entry.second.Scalar()));
    }
  } catch (const YAML::Exception&) {
    return {};
  }
  return aliases;
}

std::string gh_settings_file(Classifier& classifier) {
  const std::string config_home =
      classifier.variable("XDG_CONFIG_HOME")
          .value_or(classifier.variable("HOME").value_or("") + "/.config");
  return classifier.variable("GH_CONFIG_DIR").value_or(config_home + "/gh") + "/config.yml";
}

void run_expansion(Classifier& classifier, std::string expansion, const Field& name,
                   Fields arguments) {
  std::vector<Field> words = {{"gh", name.span}};
  if (expansion.starts_with('!')) {
    classifier.start_shell({expansion.substr(1), classifier.span()},
                           shell::followed_by(words, arguments));
    return;
  }
  // Arguments fill `$1`, `$2`… for as long as there is a `$`. The others follow.
  std::size_t used = 0;
  for (; used < arguments.size() && contains(expansion, '$'); ++used) {
    if (!classifier.shell().budget().spend(expansion.size() *
                                           (arguments[used].text.size() / 2 + 1))) {
      return;
    }
    expansion = replace_all(expansion, fmt::format("${}", used + 1), arguments[used].text);
  }
  for (std::string& word : git::split_alias(expansion)) {
    words.push_back({std::move(word), classifier.span()});
  }
  classifier.start(shell::followed_by(std::move(words), arguments.subspan(used)));
}

}  // namespace

void gh_alias_set(const GhCall& call) {
  const std::string_view typed = call.arguments.operand(1);
  const std::string expansion(typed == "-" ? trim(call.classifier.shell().input().text) : typed);
  const bool needs_mark = call.arguments.has("shell") && !expansion.starts_with('!');
  call.classifier.state().gh_aliases.emplace(call.arguments.operand(0),
                                             (needs_mark ? "!" : "") + expansion);
}

void gh_alias_import(const GhCall& call) {
  const std::string_view file = call.arguments.operand(0);
  const std::string yaml = file.empty() || file == "-"
                               ? call.classifier.shell().input().text
                               : call.classifier.read_small_file(file).value_or("");
  call.classifier.state().gh_aliases.merge(aliases_in(call.classifier, yaml, nullptr));
}

bool run_gh_alias(Classifier& classifier, const Field& name, Fields arguments) {
  std::vector<std::string> expansions;
  const auto collect = [&](const Aliases& aliases) {
    for (auto [entry, end] = aliases.equal_range(name.text); entry != end; ++entry) {
      expansions.push_back(entry->second);
    }
  };
  collect(classifier.state().gh_aliases);
  // Parsing YAML is slow, so it is skipped unless the file contains the name.
  const std::string settings =
      classifier.read_small_file(gh_settings_file(classifier)).value_or("");
  if (contains(settings, name.text)) collect(aliases_in(classifier, settings, "aliases"));
  for (std::string& expansion : expansions)
    run_expansion(classifier, std::move(expansion), name, arguments);
  return !expansions.empty();
}

}  // namespace hubward::guard::programs
