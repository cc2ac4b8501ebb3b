#include "frontends/sandbox/folder_copy.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "protocols/git/runner.hpp"

namespace hubward::sandbox {
namespace {

constexpr std::size_t max_copied_bytes = 16_MiB;
/// Claude Code makes its work trees in a subfolder of this name, which stays shared.
constexpr std::string_view work_trees_folder = "worktrees";

/// Such a file may hold the secrets of a server's entry, or the agent's own variables.
bool is_settings_file(const Path& file) {
  return file.extension() == ".json" || file.extension() == ".toml" || file.filename() == ".env";
}

}  // namespace

std::string text_to_show(const Path& file, const std::string& text, std::string masked,
                         const Layout& layout) {
  if (masked == text) return masked;
  const git::Runner git(git::Profile::isolated, file.parent_path(), layout.runtime.environment);
  const Result<std::string> committed =
      git.run({.arguments = {"cat-file", "blob", "HEAD:./" + file.filename().native()}},
              Deadline(std::chrono::seconds(10)));
  if (committed && *committed == text) return text;
  return masked;
}

Result<FolderCopy> FolderCopy::show(const Path& folder, const Path& copy, Layout& layout) {
  FolderCopy shown;
  shown.folder_ = folder;
  shown.copy_ = copy;
  const SafeFolder real = TRY(SafeFolder::open(folder));
  TRY(shown.fill(real, "", layout));
  layout.view.show_at(folder, copy, Access::writable);
  if (S_ISDIR(real.status(work_trees_folder).st_mode))
    layout.view.show(folder / work_trees_folder, Access::writable);
  return shown;
}

Result<> FolderCopy::fill(const SafeFolder& real, const Path& relative, Layout& layout) {
  TRY(create_folders(copy_ / relative));
  for (const std::string& name : real.list(relative)) {
    const Path path = relative / name;
    const mode_t mode = real.status(path).st_mode;
    std::error_code ignored;
    if (S_ISDIR(mode) && path != work_trees_folder) TRY(fill(real, path, layout));
    if (S_ISLNK(mode)) {
      std::filesystem::copy_symlink(folder_ / path, copy_ / path, ignored);
      if (!is_below(resolved(folder_ / path), folder_)) layout.view.protect(folder_ / path);
    }
    Result<std::string> text =
        S_ISREG(mode) ? real.read(path, max_copied_bytes) : fail(ErrorKind::refused, "not a file");
    if (!text) continue;
    if (is_settings_file(path))
      text = text_to_show(folder_ / path, *text, layout.secrets.mask_secrets(*text), layout);
    TRY(overwrite_file(copy_ / path, *text));
    chmod((copy_ / path).c_str(), mode & 0777U);
    digests_[path] = sha256_hex(*text);
  }
  return {};
}

bool FolderCopy::has_new_file(const SafeFolder& copy, const Path& relative) const {
  return std::ranges::any_of(copy.list(relative), [&](const std::string& name) {
    const Path path = relative / name;
    const mode_t mode = copy.status(path).st_mode;
    if (!S_ISREG(mode)) return S_ISDIR(mode) && has_new_file(copy, path);
    const auto known = digests_.find(path);
    return known == digests_.end() ||
           known->second != sha256_hex(copy.read(path, max_copied_bytes).value_or(""));
  });
}

std::optional<std::string> FolderCopy::finish(const Scratch& scratch, const Path& directory) const {
  const Result<SafeFolder> copy = SafeFolder::open(copy_);
  if (!copy || !has_new_file(*copy, "")) return std::nullopt;
  const Result<Path> kept = scratch.keep(copy_, folder_.relative_path());
  return fmt::format(
      "{} is unchanged, since it can run programs outside. The sandbox's version is in {}",
      folder_.lexically_proximate(directory).native(), kept.value_or(copy_).native());
}

}  // namespace hubward::sandbox
