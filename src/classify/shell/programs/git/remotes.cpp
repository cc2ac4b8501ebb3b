#include "classify/shell/programs/git/remotes.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "classify/shell/programs/git/history.hpp"
#include "protocols/git/address.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

/// What lies between `section` and `name`, if that is the key's form.
std::optional<std::string_view> subsection(std::string_view key, std::string_view section,
                                           std::string_view name) {
  return consume_prefix(key, section) && consume_suffix(key, name) ? std::optional(key)
                                                                   : std::nullopt;
}

/// A bare word that names no remote is more likely a remote that we have missed than a folder.
bool is_address(std::string_view word) {
  return word.find_first_of("/:") != std::string_view::npos || word.starts_with('.') ||
         word.ends_with(".git") || !shell::is_known(word);
}

std::string repository_of(Classifier& classifier, std::string_view address, const Path& folder) {
  // An unknown user or password, as in `https://$TOKEN@host/…`, leaves the rest clear.
  if (!shell::is_known(git::host_of(address))) return {};
  std::string found = git::repository_at(address, classifier.host());
  if (found.empty()) {
    consume_prefix(address, "file://");
    found = classifier.shell().resolve((folder / address).native());
  }
  return is_dynamic(found) ? "" : found;
}

/// git uses a sole remote by default, whatever its name.
std::optional<std::string> only_remote(GitSettings& settings) {
  std::set<std::string_view> names;
  for (const GitSettings::Entry& entry : settings.entries()) {
    if (const auto name = subsection(entry.key, "remote.", ".url")) names.insert(*name);
  }
  return names.size() == 1 ? std::optional<std::string>(*names.begin()) : std::nullopt;
}

}  // namespace

Remotes::Remotes(Classifier& classifier, GitSettings& settings)
    : classifier_(classifier),
      top_(settings.is_folder_guessed() ? Path()
                                        : settings.folder().value_or(git::GitFolder()).top),
      is_folder_guessed_(settings.is_folder_guessed()) {
  if (!classifier.shell().budget().spend(settings.entries().size() *
                                         shell::Budget::units_per_word)) {
    return;
  }
  for (const GitSettings::Entry& entry : settings.entries()) {
    if (const auto name = subsection(entry.key, "remote.", ".url")) {
      Remote& remote = remotes_[std::string(*name)];
      remote.urls.push_back(entry.value);
      remote.is_url_certain |= entry.is_certain;
    }
    if (const auto name = subsection(entry.key, "remote.", ".pushurl")) {
      Remote& remote = remotes_[std::string(*name)];
      remote.push_urls.push_back(entry.value);
      // An empty value clears the list.
      remote.is_push_url_certain =
          !entry.value.empty() && (remote.is_push_url_certain || entry.is_certain);
    }
    if (const auto base = subsection(entry.key, "url.", ".insteadof")) {
      rewrites_.push_back({entry.value, *base, Direction::fetch, entry.is_certain});
    }
    if (const auto base = subsection(entry.key, "url.", ".pushinsteadof")) {
      rewrites_.push_back({entry.value, *base, Direction::push, entry.is_certain});
    }
  }
}

std::vector<std::string> Remotes::names() const {
  std::vector<std::string> found;
  found.reserve(remotes_.size());
  for (const auto& [name, remote] : remotes_) found.push_back(name);
  return found;
}

bool Remotes::is_certain(const std::string& name) const {
  const auto found = remotes_.find(name);
  return found != remotes_.end() && found->second.is_url_certain;
}

/// The longest match wins, and for a push any `pushInsteadOf` goes before `insteadOf`.
std::string Remotes::rewritten(std::string_view address, Direction direction,
                               bool only_if_certain) const {
  const auto rank = [](const Rewrite& one) { return std::pair(one.direction, one.from.size()); };
  const Rewrite* best = nullptr;
  for (const Rewrite& rewrite : rewrites_) {
    if (!classifier_.shell().budget().spend(1 + rewrite.from.size())) break;
    if (rewrite.direction <= direction && (rewrite.is_certain || !only_if_certain) &&
        address.starts_with(rewrite.from) && (best == nullptr || rank(rewrite) > rank(*best))) {
      best = &rewrite;
    }
  }
  return best == nullptr ? std::string(address)
                         : std::string(best->to).append(address.substr(best->from.size()));
}

Repositories Remotes::repos_at(std::string_view address, Direction direction,
                               const Path& folder) const {
  Repositories found;
  for (const std::string& whole :
       std::set{rewritten(address, direction, true), rewritten(address, direction, false)}) {
    if (!classifier_.shell().budget().spend(shell::Budget::units_per_command + whole.size())) break;
    if (is_address(whole)) found.insert(repository_of(classifier_, whole, folder));
  }
  return found;
}

Repositories Remotes::pushed_to(const std::string& remote) const {
  Repositories found;
  const auto named = remotes_.find(remote);
  if (named == remotes_.end()) {
    found = repos_at(remote, Direction::push, top_);
  } else if (!is_folder_guessed_) {
    for (const std::string& url : named->second.push_urls) {
      found.merge(repos_at(url, Direction::fetch, top_));
    }
    for (const std::string& url : named->second.urls) {
      if (!named->second.is_push_url_certain) found.merge(repos_at(url, Direction::push, top_));
    }
  }
  return found.empty() ? Repositories{""} : found;
}

Repositories Remotes::fetched_from(const std::string& remote, std::string_view relative) const {
  const auto named = remotes_.find(remote);
  if (is_folder_guessed_ && !is_address(remote)) return {""};
  if (named == remotes_.end()) return repos_at(remote, Direction::fetch, top_);
  // git uses the first URL, but the shell text may have replaced that one.
  Repositories found;
  for (const std::string& url : named->second.urls) {
    found.merge(repos_at(relative.empty() ? url : url + '/' + std::string(relative),
                         Direction::fetch, top_));
  }
  return found;
}

Repositories Remotes::cloned_from(std::string_view address) const {
  return repos_at(address, Direction::fetch, "");
}

std::set<std::string> default_remotes(GitSettings& settings, Direction direction) {
  std::set<std::string> found;
  for (const std::string& name : settings.history().branches()) {
    std::vector<std::string> keys = {"branch." + name + ".remote"};
    if (direction == Direction::push) {
      keys.insert(keys.begin(), {"branch." + name + ".pushremote", "remote.pushdefault"});
    }
    std::vector<std::string> remotes;
    for (const std::string& key : keys) {
      if (remotes.empty()) remotes = settings.possible(key);
    }
    if (remotes.empty()) remotes = {only_remote(settings).value_or("origin")};
    found.insert(remotes.begin(), remotes.end());
  }
  return found;
}

std::vector<std::string> upstreams_of(GitSettings& settings, const std::string& branch) {
  std::vector<std::string> refs;
  for (const std::string& remote : settings.possible("branch." + branch + ".remote")) {
    for (const std::string& ref : settings.all("branch." + branch + ".merge")) {
      refs.push_back(remote == "." ? ref : tracking_ref(remote, ref));
    }
  }
  return refs;
}

std::set<std::string> members_of_group(GitSettings& settings, const std::string& name) {
  std::set<std::string> members;
  for (std::string group : settings.all(git::canonical_key("remotes." + name))) {
    std::ranges::replace_if(group, is_space, ' ');
    for (const std::string_view member : split(group, ' ')) members.emplace(member);
  }
  return members;
}

bool is_on_github(std::string_view repository) {
  return !repository.starts_with('/') && std::ranges::count(repository, '/') == 1;
}

std::string folder_for(std::string_view address) {
  for (const std::string_view suffix : {"/", ".git", "/"}) consume_suffix(address, suffix);
  return std::string(address.substr(address.find_last_of("/:") + 1));
}

void remember_clone(Classifier& classifier, std::string_view address, std::string_view folder,
                    const std::string& remote, std::string branch) {
  const std::optional<git::GitFolder> made = remember_checkout(classifier, folder);
  if (!made) return;
  const bool is_path = !contains(address, ':') && shell::is_known(address);
  std::vector<git::ConfigEntry>& settings = classifier.state().remote_settings[made->common_dir];
  settings.push_back({"remote." + remote + ".url",
                      is_path ? classifier.shell().resolve(address) : std::string(address)});
  if (branch.empty()) branch = {shell::unknown::text};
  settings.push_back({"branch." + branch + ".remote", remote});
  History(classifier, made).switch_to(std::move(branch));
}

}  // namespace hubward::guard::programs
