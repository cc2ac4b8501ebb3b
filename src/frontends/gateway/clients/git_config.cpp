#include "frontends/gateway/clients/git_config.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/word_list.hpp"

namespace hubward::gateway {
namespace {

/// Returns the names under which ssh reaches the host.
std::vector<std::string> ssh_names(const std::string& host, std::string_view ssh_config) {
  std::vector<std::string> names = {host, "ssh." + host};
  std::vector<std::string> section;
  for (ssh_config = without_byte_order_mark(ssh_config); !ssh_config.empty();) {
    std::string line(take_line(ssh_config));
    std::ranges::replace_if(line, [](char c) { return contains("=\t\"", c); }, ' ');
    const std::vector<std::string_view> words = split(line, ' ');
    if (words.size() < 2) continue;
    const std::string keyword = lowered(words.front());
    if (keyword == "host") section.assign(words.begin() + 1, words.end());
    if (keyword == "match") section.clear();
    if (keyword != "hostname" || !is_among(lowered(words[1]), names[0] + ' ' + names[1])) continue;
    std::ranges::copy_if(section, std::back_inserter(names),
                         [](const std::string& alias) { return is_alnum_or(alias, "-_."); });
  }
  return names;
}

/// Returns how an address may start, up to the repository's owner.
std::vector<std::string> ssh_prefixes(const std::string& host, std::string_view ssh_config) {
  std::vector<std::string> prefixes = {fmt::format("git://{}/", host)};
  for (const std::string& name : ssh_names(host, ssh_config)) {
    for (const std::string& login : {"git@" + name, name}) {
      prefixes.insert(prefixes.end(), {login + ':', login + ":/"});
      for (const std::string_view port : {"", ":22", ":443"})
        prefixes.push_back(fmt::format("ssh://{}{}/", login, port));
    }
  }
  return prefixes;
}

/// git applies one rewrite, the longest, and of two equal ones the user's. So a rewrite of theirs
/// that leads to ssh gets a longer rival for each character that can follow it.
void add_overrides(git::Config& config, const git::ConfigEntry& entry,
                   const std::vector<std::string>& prefixes, const std::string& https) {
  std::string_view base = entry.key;
  const std::string_view kind = base.substr(base.rfind('.') + 1);
  base.remove_suffix(kind.size() + 1);
  if (!consume_prefix(base, "url.") || !is_among(kind, "insteadof pushinsteadof") ||
      std::ranges::none_of(
          prefixes, [&](const std::string& prefix) { return consume_prefix(base, prefix); })) {
    return;
  }
  consume_prefix(base, "/");
  for (char next = '!'; next <= '~'; ++next) {
    if (!is_alphanumeric(next) && !contains("-_./", next)) continue;
    config.push_back({fmt::format("url.{}{}{}.{}", https, base, next, kind), entry.value + next});
  }
}

}  // namespace

std::string git_config_for(const github::Host& host, const UserSetup& user) {
  const std::string https = host.web.origin() + '/';
  const std::vector<std::string> prefixes = ssh_prefixes(host.web.host, user.ssh_config);
  const std::string helper = fmt::format("credential.{}.helper", host.web.origin());
  git::Config config = {
      {"http.proxyAuthMethod", "basic"},
      {helper, ""},
      {helper,
       R"(!f() { test "$1" = get && printf 'username=hubward\npassword=%s\n' "$GH_TOKEN"; }; f)"}};
  for (const std::string& prefix : prefixes)
    config.push_back({fmt::format("url.{}.insteadOf", https), prefix});
  for (const git::ConfigEntry& entry : user.git_config)
    add_overrides(config, entry, prefixes, https);
  return git::format_config(config);
}

}  // namespace hubward::gateway
