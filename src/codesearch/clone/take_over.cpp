#include "codesearch/clone/take_over.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/word_list.hpp"
#include "codesearch/clone/metadata.hpp"
#include "codesearch/clone/ownership.hpp"

namespace hubward::clone {
namespace {

/// Whether `git clone` writes this key by itself. None of these makes git run a program.
bool is_written_by_clone(std::string_view key) {
  constexpr std::string_view keys =
      "core.repositoryformatversion core.filemode core.bare core.logallrefupdates core.ignorecase "
      "core.precomposeunicode core.symlinks remote.origin.url remote.origin.fetch "
      "remote.origin.tagopt";
  return is_among(key, keys) ||
         (key.starts_with("branch.") && (key.ends_with(".remote") || key.ends_with(".merge")));
}

/// Returns the first value of the key, or "".
std::string_view value_of(const git::Config& settings, std::string_view key) {
  const auto found = std::ranges::find(settings, key, &git::ConfigEntry::key);
  return found != settings.end() ? std::string_view(found->value) : std::string_view();
}

std::string without_credential(std::string_view url) {
  if (!url.starts_with("https://") && !url.starts_with("http://")) return std::string(url);
  const std::size_t start = url.find("//") + 2;
  const std::size_t at = url.substr(0, url.find('/', start)).rfind('@');
  if (at == std::string_view::npos) return std::string(url);
  return fmt::format("{}{}", url.substr(0, start), url.substr(at + 1));
}

bool is_same_repository(std::string_view a, std::string_view b) {
  for (std::string_view* url : {&a, &b}) {
    consume_suffix(*url, "/");
    consume_suffix(*url, ".git");
  }
  return equal_ignoring_case(a, b);
}

/// Edits the text, since `git config` would need the old URL as an argument to match it.
Result<> remove_credential(const Clone& clone, std::string_view url, const Notify& warn) {
  for (const char* name : {"config", "FETCH_HEAD"}) {
    const Path file = clone.git_folder() / name;
    const std::string text = read_file(file, 16_MiB).value_or("");
    std::string_view stem = url;
    consume_suffix(stem, ".git");
    if (!contains(text, stem)) continue;
    TRY(replace_file(file, replace_all(text, stem, without_credential(stem))));
  }
  warn(
      fmt::format("the clone in {} had a token in its remote URL. It has been removed, but "
                  "anything that could read the clone could read it: rotate that token.",
                  clone.root.native()));
  return {};
}

/// Takes over another tool's cache. Anything that a cache would not have is a reason to refuse.
Result<> adopt(const Clone& clone, const git::Config& settings, bool had_credential,
               const Deadline& deadline) {
  // A user's ordinary clone has full history and follows every branch.
  const bool made_as_cache = had_credential || is_present(clone.git_folder() / "shallow") ||
                             !contains(value_of(settings, "remote.origin.fetch"), '*');
  if (!made_as_cache) return refuse_folder(clone, "it is a full clone that hubward did not make");
  if (is_present(clone.git_folder() / "worktrees") ||
      is_present(clone.git_folder() / "commondir") ||
      !is_real_folder(clone.git_folder() / "refs")) {
    return refuse_folder(clone, "it has linked work trees");
  }
  for (const auto& [key, value] : settings) {
    if (!is_written_by_clone(key)) return refuse_folder(clone, "its git settings were changed");
  }
  // Only now is it safe to let git read those settings.
  const Drift drift = TRY(find_drift(clone, deadline));
  if (!drift.modified_file.empty())
    return refuse_folder(clone, drift.modified_file + " is new or changed");
  const std::string unpublished = TRY(clone.git.run(
      {{"rev-list", "--max-count=1", "--all", "--not", "--remotes=origin"}}, deadline));
  if (!unpublished.empty()) return refuse_folder(clone, "it has commits or a stash of its own");

  const std::string head = TRY(clone.git.run({{"rev-parse", "--verify", "HEAD"}}, deadline));
  return clone.write_record({.source = clone.remote.url, .commit = std::string(trim(head))});
}

/// A process may have been killed between creating `.git` and marking it.
Result<bool> is_unused(const Clone& clone) {
  for (const std::string& name : TRY(list_folder(clone.root))) {
    if (name == "lost+found") continue;
    const auto inside = list_folder(clone.root / name);
    const auto is_temp = [](const std::string& entry) { return entry == "hubward.new"; };
    if (name != ".git" || !inside || !std::ranges::all_of(*inside, is_temp)) return false;
  }
  return true;
}

}  // namespace

Result<> take_over(const Clone& clone, const Deadline& deadline, const Notify& warn) {
  if (clone.disposable) {
    for (const Path& folder : {clone.git_folder(), clone.own_folder()}) {
      if (!is_real_folder(folder)) TRY(remove_tree(folder));
    }
  } else if (is_present(clone.git_folder()) && !is_real_folder(clone.git_folder())) {
    return refuse_folder(clone, "its .git belongs to another repository");
  }
  const bool ours = clone.is_ours();
  if (!ours && (clone.disposable || TRY(is_unused(clone)))) return clone.write_record({});

  const std::string config = read_git_file(clone, "config");
  if (ours && !contains(config, '@')) return {};
  if (config.empty()) return refuse_folder(clone, "it is not empty, and is not a clone");

  const auto read = clone.git.list_config({"--file=.git/config", "--no-includes"}, deadline);
  if (!read && !ours) return fail(read.error());
  const git::Config settings = read ? read->entries : git::Config();
  const std::string_view url = value_of(settings, "remote.origin.url");
  const std::string clean_url = without_credential(url);
  if (!ours && !is_same_repository(clean_url, clone.remote.url)) {
    return refuse_folder(clone, "it is a clone of something else");
  }
  if (clean_url != url) TRY(remove_credential(clone, url, warn));
  return ours ? Result<>() : adopt(clone, settings, clean_url != url, deadline);
}

}  // namespace hubward::clone
