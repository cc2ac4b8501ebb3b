#include "classify/shell/footprint_finder.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "classify/shell/file_set.hpp"
#include "protocols/shell/unknown.hpp"
#include "undo/local/entry.hpp"

namespace hubward::guard {
namespace {

/// Each path costs a few system calls.
constexpr std::size_t max_paths = 500;
constexpr std::size_t max_discards = 2000;
constexpr std::size_t max_path_bytes = 4096;

bool is_device(std::string_view path) {
  return (path.starts_with("/dev/") && !path.starts_with("/dev/shm/")) ||
         path.starts_with("/proc/");
}

}  // namespace

void FootprintFinder::may_write(bool names_its_files) {
  if (footprint_ == nullptr) return;
  footprint_->is_open_ended |= !names_its_files;
  ++writer_count_;
  footprint_->paths.insert(start_);
  add_path(".");
}

void FootprintFinder::add_path(std::string_view path) {
  if (footprint_ == nullptr || path.size() > max_path_bytes ||
      footprint_->paths.size() >= max_paths)
    return;
  const std::string whole = shell_.resolve(path);
  const FileSet files{std::string(shell::known_components(whole))};
  if (files.root.empty() || is_device(files.root)) return;
  shell_.budget().run_capped([&] {
    for (std::string& root : files.roots(shell_.budget())) {
      if (footprint_->paths.size() < max_paths) footprint_->paths.insert(std::move(root));
    }
  });
}

void FootprintFinder::add_paths_in(std::string_view code) {
  constexpr std::string_view separators = " \t\n\"'`(),;:=[]{}<>|&";
  if (footprint_ == nullptr) return;
  for (code = code.substr(0, 64_KiB); !code.empty();) {
    std::string_view word = code.substr(0, code.find_first_of(separators));
    code.remove_prefix(std::min(word.size() + 1, code.size()));
    if (consume_prefix(word, "~/")) {
      add_path((home_ / word).native());
    } else if (word.starts_with("../") ||
               (word.starts_with('/') && word.size() > 1 && is_alphanumeric(word[1]))) {
      add_path(word);
    }
  }
}

void FootprintFinder::add(undo::local::Discard discard) {
  if (footprint_ == nullptr || discard.path.empty()) return;
  std::vector<undo::local::Discard>& discards = footprint_->discards;
  // Past the limit, the folder stands for all that is named in it.
  if (discards.size() >= max_discards) discard.path = discard.path.parent_path();
  if (discards.empty() || discards.back() != discard) discards.push_back(std::move(discard));
}

void FootprintFinder::add_removal(const std::string& path, undo::local::Discard discard) {
  for (const auto& [source, target] : moves_) {
    if (!undo::local::is_under(target, path) && !undo::local::is_under(path, target)) continue;
    discard.path = source;
    add(discard);
  }
  discard.path = path;
  if (is_present(discard.path)) add(std::move(discard));
}

void FootprintFinder::discard(std::string_view path, Loss loss, std::vector<std::string> excluded) {
  if (footprint_ == nullptr || path.empty()) return;
  const std::string whole = shell_.resolve(path);
  if (is_device(whole)) return;
  add_path(path);
  std::optional<FileSet> files = FileSet::from_path(whole);
  const std::string_view folder = shell::known_components(whole);
  // A wholly unknown word may name any file.
  const bool is_any_file =
      !shell::is_known(whole) && (folder.empty() || std::ranges::all_of(path, shell::is_unknown) ||
                                  (files && files->names.empty() && folder == shell_.resolve(".")));
  if (is_any_file) {
    footprint_->is_open_ended = true;
    const bool may_be_here = folder.empty() && !path.starts_with('/');
    add({.loss = loss == Loss::removal ? Loss::unnamed : Loss::possible,
         .path = may_be_here ? Path(shell::known_components(shell_.resolve("."))) : Path(folder),
         .may_be_any_file = true});
    return;
  }
  if (!files) files = FileSet{shell::as_glob(whole)};
  shell_.budget().run_capped([&] {
    for (const std::string& root : files->roots(shell_.budget())) {
      // With a trailing slash, the path means a symlink's target.
      const bool enters = path.ends_with('/') && !root.ends_with('/') && is_present(root + '/');
      add_removal(enters ? root + '/' : root,
                  {.loss = loss, .names = files->names, .excluded = excluded});
    }
  });
}

void FootprintFinder::move(std::string_view source, std::string_view target) {
  if (footprint_ == nullptr || !shell::is_known(source) || moves_.size() >= max_paths) return;
  discard(source, Loss::possible);
  moves_.emplace_back(shell_.resolve(source), shell_.resolve(target));
}

}  // namespace hubward::guard
