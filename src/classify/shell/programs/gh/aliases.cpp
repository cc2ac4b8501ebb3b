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
  const std::string usual = classifier.variable("XDG_CONFIG_HOME")
                                .value_or(classifier.variable("HOME").value_or("") + "/.config");
  return classifier.variable("GH_CONFIG_DIR").value_or(usual + "/gh") + "/config.yml";
}

void run_meaning(Classifier& classifier, std::string meaning, const Field& name, Fields arguments) {
  std::vector<Field> words = {{"gh", name.span}};
  if (meaning.starts_with('!')) {
    words.insert(words.end(), arguments.begin(), arguments.end());
    classifier.start_shell({meaning.substr(1), classifier.span()}, words);
    return;
  }
  // Arguments fill `$1`, `$2`… for as long as there is a `$`. The others follow.
  std::size_t used = 0;
  for (; used < arguments.size() && contains(meaning, '$'); ++used) {
    if (!classifier.shell().budget().spend(meaning.size() *
                                           (arguments[used].text.size() / 2 + 1))) {
      return;
    }
    meaning = replace_all(meaning, fmt::format("${}", used + 1), arguments[used].text);
  }
  for (std::string& word : git::split_alias(meaning)) {
    words.push_back({std::move(word), classifier.span()});
  }
  std::ranges::copy(arguments.subspan(used), std::back_inserter(words));
  classifier.start(words);
}

}  // namespace

void gh_alias_set(const GhCall& call) {
  const std::string_view typed = call.arguments.operand(1);
  const std::string meaning(typed == "-" ? trim(call.classifier.shell().input().text) : typed);
  const bool needs_mark = call.arguments.has("shell") && !meaning.starts_with('!');
  call.classifier.memory().gh_aliases.emplace(call.arguments.operand(0),
                                              (needs_mark ? "!" : "") + meaning);
}

void gh_alias_import(const GhCall& call) {
  const std::string_view file = call.arguments.operand(0);
  const std::string yaml = file.empty() || file == "-"
                               ? call.classifier.shell().input().text
                               : call.classifier.read_small_file(file).value_or("");
  call.classifier.memory().gh_aliases.merge(aliases_in(call.classifier, yaml, nullptr));
}

bool run_gh_alias(Classifier& classifier, const Field& name, Fields arguments) {
  std::vector<std::string> meanings;
  const auto collect = [&](const Aliases& aliases) {
    for (auto [entry, end] = aliases.equal_range(name.text); entry != end; ++entry) {
      meanings.push_back(entry->second);
    }
  };
  collect(classifier.memory().gh_aliases);
  // Parsing YAML is slow, so it is skipped unless the file contains the name.
  const std::string settings =
      classifier.read_small_file(gh_settings_file(classifier)).value_or("");
  if (contains(settings, name.text)) collect(aliases_in(classifier, settings, "aliases"));
  for (std::string& meaning : meanings)
    run_meaning(classifier, std::move(meaning), name, arguments);
  return !meanings.empty();
}

}  // namespace hubward::guard::programs
