#include "frontends/gateway/clients/git_config.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/word_list.hpp"

namespace hubward::gateway {
namespace {

std::string config_string(std::string_view text) {
  return '"' + replace_all(replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\""), "\n", "") +
         '"';
}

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
std::string override_of(const git::ConfigEntry& entry, const std::vector<std::string>& prefixes,
                        const std::string& https) {
  std::string_view base = entry.key;
  const bool is_for_push = consume_suffix(base, ".pushinsteadof");
  if (!consume_prefix(base, "url.") || (!is_for_push && !consume_suffix(base, ".insteadof")) ||
      std::ranges::none_of(
          prefixes, [&](const std::string& prefix) { return consume_prefix(base, prefix); })) {
    return {};
  }
  consume_prefix(base, "/");
  std::string text;
  for (char next = '!'; next <= '~'; ++next) {
    if (!is_alphanumeric(next) && !contains("-_./", next)) continue;
    text += fmt::format(
        "[url {}]\n\t{} = {}\n", config_string(fmt::format("{}{}{}", https, base, next)),
        is_for_push ? "pushInsteadOf" : "insteadOf", config_string(entry.value + next));
  }
  return text;
}

}  // namespace

std::string git_config_for(const github::Host& host, const UserSetup& user) {
  const std::string https = host.web.origin() + '/';
  const std::vector<std::string> prefixes = ssh_prefixes(host.web.host, user.ssh_config);
  std::string text = fmt::format(R"([http]
	proxyAuthMethod = basic
[credential {0}]
	helper =
	helper = "!f() {{ test $1 = get && printf 'username=hubward\\npassword=%s\\n' \"$GH_TOKEN\"; }}; f"
[url {0}]
)",
                                 config_string(https));
  for (const std::string& prefix : prefixes)
    text += fmt::format("\tinsteadOf = {}\n", config_string(prefix));
  for (const git::ConfigEntry& entry : user.git_config) text += override_of(entry, prefixes, https);
  return text;
}

}  // namespace hubward::gateway
