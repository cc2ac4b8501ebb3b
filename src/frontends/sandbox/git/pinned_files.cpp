#include "frontends/sandbox/git/pinned_files.hpp"

#include <map>

#include <fmt/format.h>

namespace hubward::sandbox {
namespace {

std::string without_wildcards(std::string_view path) {
  std::string pattern;
  for (const char c : path)
    pattern.append(std::string_view("*?[\\ ").find(c) == std::string_view::npos ? "" : "\\")
        .push_back(c);
  return pattern;
}

}  // namespace

std::string pin_settings() {
  return git::format_config(git::Config{{"core.sparseCheckout", "true"},
                                        {"core.sparseCheckoutCone", "false"},
                                        {"sparse.expectFilesOutsideOfPatterns", "true"}});
}

std::string pin_patterns(const PinnedFiles& files) {
  std::string patterns = "/*\n";
  for (const std::string& file : files) patterns += fmt::format("!/{}\n", without_wildcards(file));
  return patterns;
}

git::ConfigEntry include_of_pin_settings(const Path& git_dir) {
  return {fmt::format("includeIf.gitdir:{}.path", without_wildcards(git_dir.native())),
          git_dir / pin_settings_file};
}

std::vector<git::IndexEntry> IndexEditor::entries(std::string_view index) const {
  return git::parse_index(index, hash_bytes).value_or(std::vector<git::IndexEntry>());
}

PinnedFiles IndexEditor::submodules(std::string_view index) const {
  PinnedFiles found;
  for (git::IndexEntry& entry : entries(index)) {
    if (entry.is_submodule()) found.insert(std::move(entry.path));
  }
  return found;
}

PinnedFiles IndexEditor::unchanged(std::string_view first, std::string_view index,
                                   const PinnedFiles& files) const {
  std::map<std::string, std::string> first_ids;
  for (const git::IndexEntry& entry : entries(first)) {
    if (files.contains(entry.path) && !entry.is_skipped) first_ids[entry.path] = entry.id;
  }
  PinnedFiles found;
  for (const git::IndexEntry& entry : entries(index)) {
    if (const auto known = first_ids.find(entry.path);
        known != first_ids.end() && known->second == entry.id)
      found.insert(entry.path);
  }
  return found;
}

PinnedFiles IndexEditor::newly_skipped(std::string_view first, std::string_view index,
                                       const PinnedFiles& files) const {
  PinnedFiles found;
  for (const git::IndexEntry& entry : entries(index)) {
    if (entry.is_skipped && (entry.is_submodule() || files.contains(entry.path)))
      found.insert(entry.path);
  }
  for (const git::IndexEntry& entry : entries(found.empty() ? "" : first)) {
    if (entry.is_skipped) found.erase(entry.path);
  }
  return found;
}

Result<std::string> IndexEditor::mark(std::string_view index, const PinnedFiles& files,
                                      bool is_skipped) const {
  git::Invocation update{
      .arguments = {"update-index", is_skipped ? "--skip-worktree" : "--no-skip-worktree", "--"}};
  const std::size_t options = update.arguments.size();
  for (const git::IndexEntry& entry : entries(files.empty() ? "" : index)) {
    if (entry.is_skipped != is_skipped && files.contains(entry.path) &&
        (entry.stage == 0 || entry.is_submodule()))
      update.arguments.push_back(entry.path);
  }
  if (update.arguments.size() == options) return std::string(index);
  // git insists on a work tree, and must not look at the one that the sandbox writes to.
  const Path empty = draft.native() + ".tree";
  TRY(create_folders(empty));
  update.variables.set("GIT_DIR", ".");
  update.variables.set("GIT_WORK_TREE", empty.native());
  update.variables.set("GIT_INDEX_FILE", draft.native());
  TRY(overwrite_file(draft, index));
  TRY(git.run(std::move(update), Deadline(std::chrono::seconds(30))));
  return read_file(draft, index.size() + 1_MiB);
}

}  // namespace hubward::sandbox
