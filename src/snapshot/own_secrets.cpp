#include "snapshot/own_secrets.hpp"

#include <algorithm>

#include "base/tokens.hpp"
#include "config/secrets_file.hpp"

namespace hubward::snapshot {
namespace {

std::vector<Secret> known_secrets(const config::Settings& settings, const config::Folders& folders,
                                  const Environment& environment) {
  std::vector<Secret> secrets = tokens_in(environment);
  const auto text_of = [](const Path& file) {
    return file.is_absolute() ? read_file(file, 256_KiB).value_or("") : "";
  };
  const auto named = [&](const std::string& file) {
    return file.empty() ? Path() : folders.resolve(file);
  };

  const std::string stored = text_of(settings.secrets_file.empty() ? folders.secrets_file()
                                                                   : named(settings.secrets_file));
  std::vector<std::string> keys(secret_variables.begin(), secret_variables.end());
  keys.push_back(settings.secret_key);
  for (const std::string& key : keys) {
    const auto found = config::find_secret(stored, {&key, 1}, "").value_or(std::nullopt);
    if (found) secrets.push_back(found->value);
  }
  for (const Path& file :
       {config::gh_hosts_file(folders, environment), named(settings.app_private_key_path)}) {
    const std::string text = text_of(file);
    for (const Finding& finding : find_well_known_secrets(text)) {
      secrets.emplace_back(text.substr(finding.begin, finding.end - finding.begin));
    }
  }
  return secrets;
}

}  // namespace

OwnSecrets::OwnSecrets(const config::Settings& settings, const config::Folders& folders,
                       const Environment& environment)
    : OwnSecrets(known_secrets(settings, folders, environment), settings) {}

OwnSecrets::OwnSecrets(const std::vector<Secret>& known, const config::Settings& settings)
    : known_(known),
      suspects_any_token_(known.empty() || !settings.token_command.empty() ||
                          !settings.write_token_command.empty()) {}

bool OwnSecrets::are_in(std::string_view bytes) const {
  return known_.holds_own_credential(bytes) ||
         (suspects_any_token_ &&
          std::ranges::count(find_well_known_secrets(bytes), "GitHub token", &Finding::kind) > 0);
}

}  // namespace hubward::snapshot
