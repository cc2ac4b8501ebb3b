#include "frontends/sandbox/git/settings.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "base/word_list.hpp"
#include "frontends/sandbox/secrets.hpp"

namespace hubward::sandbox {
namespace {

constexpr std::string_view shown_sections =
    "add advice alias am apply author blame branch checkout clean clone color column commit "
    "committer core "
    "diff extensions feature fetch filter format gc grep help hook i18n include includeif index "
    "init interactive lfs "
    "log mailmap merge notes pack pager pretty protocol pull push rebase remote rerere safe "
    "sequence sparse stash "
    "status submodule tag trailer transfer url user versionsort worktree";

/// A `*` stands for the subsection.
constexpr std::string_view plain_keys =
    "branch.*.merge branch.*.rebase branch.*.description branch.*.gh-merge-base "
    "branch.*.vscode-merge-base "
    "remote.*.gh-resolved remote.*.tagopt remote.*.prune remote.*.promisor "
    "remote.*.partialclonefilter submodule.*.active submodule.active "
    "user.name user.email core.repositoryformatversion core.filemode core.bare "
    "core.logallrefupdates core.ignorecase "
    "core.symlinks core.autocrlf core.eol core.sparsecheckout core.sparsecheckoutcone index.sparse "
    "extensions.worktreeconfig extensions.objectformat extensions.refstorage "
    "lfs.repositoryformatversion "
    "merge.conflictstyle merge.ff fetch.prune rebase.autostash rebase.autosquash diff.algorithm "
    "diff.renames color.ui gc.auto core.quotepath "
    "pull.rebase pull.ff push.default push.autosetupremote init.defaultbranch rerere.enabled "
    "commit.gpgsign tag.gpgsign";

std::string pattern_of(std::string_view key) {
  const std::size_t first = key.find('.');
  const std::size_t last = key.rfind('.');
  return first == last ? std::string(key)
                       : std::string(key.substr(0, first)).append(".*").append(key.substr(last));
}

/// A push to a path runs the hooks that are there, and `helper::` runs a program.
bool is_network_address(std::string_view address) {
  if (!is_alnum_or(address, "-_.:/@~+%") || contains(address, "::") ||
      without_login(address) != address)
    return false;
  const bool has_scheme = consume_prefix(address, "https://") ||
                          consume_prefix(address, "http://") || consume_prefix(address, "ssh://");
  return !contains(address, "://") && !address.empty() && is_alphanumeric(address.front()) &&
         (has_scheme || address.find(':') < address.find('/'));
}

std::map<std::string_view, std::vector<std::string_view>> by_key(const git::Config& config) {
  std::map<std::string_view, std::vector<std::string_view>> values;
  for (const auto& [key, value] : config) values[key].push_back(value);
  return values;
}

}  // namespace

git::Config settings_for_sandbox(std::span<const git::ConfigEntry> entries,
                                 const Redactor& redactor) {
  git::Config shown;
  for (const git::ConfigEntry& entry : entries) {
    git::ConfigEntry clean{without_login(entry.key), without_login(entry.value)};
    const bool is_listed =
        is_among(std::string_view(clean.key).substr(0, clean.key.find('.')), shown_sections) ||
        clean.key == "gpg.format" || clean.key == "gpg.ssh.allowedsignersfile";
    const bool leads_outside = is_among(
        pattern_of(clean.key), "core.askpass core.sshcommand core.fsmonitor remote.*.proxy");
    if (is_listed && !leads_outside && !redactor.find_secret(clean.key) &&
        redactor.scan(clean.value).empty())
      shown.push_back(std::move(clean));
  }
  return shown;
}

bool is_harmless_setting(const git::ConfigEntry& entry, const git::Config& all) {
  const std::string pattern = pattern_of(entry.key);
  if (is_among(pattern, "remote.*.url remote.*.pushurl submodule.*.url"))
    return is_network_address(entry.value);
  if (pattern == "remote.*.fetch") return contains(entry.value, ":refs/remotes/");
  if (!is_among(pattern, "branch.*.remote branch.*.pushremote remote.pushdefault"))
    return is_among(pattern, plain_keys);
  // git takes the name of a remote that has no address for a path.
  return entry.value == "." || is_network_address(entry.value) ||
         !git::last_value(all, "remote." + entry.value + ".url").empty();
}

std::vector<std::string> values_of(const git::Config& config, std::string_view key) {
  std::vector<std::string> values;
  for (const git::ConfigEntry& entry : config) {
    if (entry.key == key) values.push_back(entry.value);
  }
  return values;
}

std::vector<std::string> changed_keys(const git::Config& before, const git::Config& after) {
  auto old_values = by_key(before);
  auto new_values = by_key(after);
  std::vector<std::string> keys;
  std::set<std::string_view> seen;
  for (const git::Config* config : {&after, &before}) {
    for (const git::ConfigEntry& entry : *config) {
      if (seen.insert(entry.key).second && old_values[entry.key] != new_values[entry.key])
        keys.push_back(entry.key);
    }
  }
  return keys;
}

}  // namespace hubward::sandbox
