#include "undo/local/own_secrets.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/config/secrets_file.hpp"
#include "base/encoding.hpp"
#include "base/redactor.hpp"
#include "base/text.hpp"
#include "base/tokens.hpp"

namespace hubward::undo::local {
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
    for (const SecretMatch& finding : find_well_known_secrets(text)) {
      secrets.emplace_back(text.substr(finding.begin, finding.end - finding.begin));
    }
  }
  return secrets;
}

std::string placeholder_for(std::string_view secret) {
  return fmt::format("{}credential {:.12}]", Redactor::marker, sha256_hex(secret));
}

/// This is many times quicker than the search for all formats.
bool may_hold_github_token(std::string_view bytes) {
  for (std::size_t at = bytes.find('_', 3); at != std::string_view::npos;
       at = bytes.find('_', at + 1)) {
    if (bytes.substr(at - 3, 2) == "gh" || bytes.substr(0, at).ends_with("github_pat")) return true;
  }
  return false;
}

}  // namespace

OwnSecrets::OwnSecrets(const config::Settings& settings, const config::Folders& folders,
                       const Environment& environment) {
  for (const Secret& secret : known_secrets(settings, folders, environment)) {
    std::ranges::move(encodings_of(secret), std::back_inserter(spellings_));
  }
  for (const std::string& spelling : spellings_)
    by_placeholder_.emplace(placeholder_for(spelling), spelling);
  masks_all_tokens_ = spellings_.empty() || !settings.token_command.empty() ||
                      !settings.write_token_command.empty();
}

std::vector<SecretMatch> OwnSecrets::find(std::string_view bytes) const {
  std::vector<SecretMatch> findings;
  if (masks_all_tokens_ && may_hold_github_token(bytes)) {
    findings = find_well_known_secrets(bytes);
    std::erase_if(findings, [](const SecretMatch& one) { return one.kind != "GitHub token"; });
  }
  for (const std::string& spelling : spellings_) {
    for (std::size_t at = bytes.find(spelling); at != std::string_view::npos;
         at = bytes.find(spelling, at + spelling.size())) {
      findings.push_back({at, at + spelling.size()});
    }
  }
  std::ranges::sort(findings, {}, &SecretMatch::begin);
  return findings;
}

std::string OwnSecrets::mask(std::string_view bytes) {
  std::string text;
  std::size_t done = 0;
  for (const SecretMatch& finding : find(bytes)) {
    if (finding.end <= done) continue;
    const std::size_t begin = std::max(finding.begin, done);
    const std::string_view secret = bytes.substr(begin, finding.end - begin);
    text.append(bytes.substr(done, begin - done));
    text.append(by_placeholder_.emplace(placeholder_for(secret), secret).first->first);
    done = finding.end;
  }
  return text.append(bytes.substr(done));
}

std::string OwnSecrets::unmask(std::string bytes) const {
  if (!contains(bytes, Redactor::marker)) return bytes;
  for (const auto& [placeholder, secret] : by_placeholder_)
    bytes = replace_all(bytes, placeholder, secret);
  return bytes;
}

}  // namespace hubward::undo::local
