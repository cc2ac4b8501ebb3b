#include "classify/shell/footprint_finder.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "classify/shell/file_set.hpp"
#include "protocols/shell/editing.hpp"
#include "protocols/shell/unknown.hpp"
#include "undo/local/entry.hpp"

namespace hubward::guard {
namespace {

/// Each path costs a few system calls.
constexpr std::size_t most_places = 500;
constexpr std::size_t most_discards = 2000;
constexpr std::size_t longest_path = 4096;

/// Returns the leading components of a resolved path that are fully known.
std::string_view known_part_of(std::string_view path) {
  const std::string_view known = shell::known_start(path);
  return known.size() == path.size() ? known : known.substr(0, known.rfind('/'));
}

bool is_device(std::string_view path) {
  return (path.starts_with("/dev/") && !path.starts_with("/dev/shm/")) ||
         path.starts_with("/proc/");
}

}  // namespace

void FootprintFinder::may_write(bool names_its_files) {
  if (footprint_ == nullptr) return;
  footprint_->is_open_ended |= !names_its_files;
  ++writers_;
  footprint_->places.insert(start_);
  name(".");
}

void FootprintFinder::name(std::string_view path) {
  if (footprint_ == nullptr || path.size() > longest_path ||
      footprint_->places.size() >= most_places)
    return;
  const std::string whole = shell_.resolve(path);
  const FileSet files{std::string(known_part_of(whole))};
  if (files.root.empty() || is_device(files.root)) return;
  shell_.budget().lend([&] {
    for (std::string& root : files.roots(shell_.budget())) {
      if (footprint_->places.size() < most_places) footprint_->places.insert(std::move(root));
    }
  });
}

void FootprintFinder::name_those_in(std::string_view code) {
  constexpr std::string_view separators = " \t\n\"'`(),;:=[]{}<>|&";
  if (footprint_ == nullptr) return;
  for (code = code.substr(0, 64_KiB); !code.empty();) {
    std::string_view word = code.substr(0, code.find_first_of(separators));
    code.remove_prefix(std::min(word.size() + 1, code.size()));
    if (consume_prefix(word, "~/")) {
      name((home_ / word).native());
    } else if (word.starts_with("../") ||
               (word.starts_with('/') && word.size() > 1 && is_alphanumeric(word[1]))) {
      name(word);
    }
  }
}

void FootprintFinder::add(undo::local::Discard discard) {
  if (footprint_ == nullptr || discard.path.empty()) return;
  std::vector<undo::local::Discard>& discards = footprint_->discards;
  // Past the limit, the folder stands for all that is named in it.
  if (discards.size() >= most_discards) discard.path = discard.path.parent_path();
  if (discards.empty() || discards.back() != discard) discards.push_back(std::move(discard));
}

void FootprintFinder::add_removal(const std::string& path, undo::local::Discard discard) {
  for (const auto& [source, target] : moves_) {
    if (!undo::local::lies_in(target, path) && !undo::local::lies_in(path, target)) continue;
    discard.path = source;
    add(discard);
  }
  discard.path = path;
  if (is_present(discard.path)) add(std::move(discard));
}

void FootprintFinder::discard(std::string_view path, Loss loss, std::vector<std::string> spared) {
  if (footprint_ == nullptr || path.empty()) return;
  std::string whole = shell_.resolve(path);
  if (is_device(whole)) return;
  name(path);
  std::optional<FileSet> files = FileSet::of(whole);
  const std::string_view folder = known_part_of(whole);
  // A wholly unknown word may name any file.
  const bool is_any_file =
      !shell::is_known(whole) && (folder.empty() || std::ranges::all_of(path, shell::is_unknown) ||
                                  (files && files->names.empty() && folder == shell_.resolve(".")));
  if (is_any_file) {
    footprint_->is_open_ended = true;
    const bool may_be_here = folder.empty() && !path.starts_with('/');
    add({.loss = loss == Loss::removal ? Loss::unnamed : Loss::possible,
         .path = may_be_here ? Path(known_part_of(shell_.resolve("."))) : Path(folder),
         .is_of_any_file = true});
    return;
  }
  if (!files) {
    std::ranges::replace_if(whole, shell::is_unknown, '*');
    files = FileSet{std::move(whole)};
  }
  shell_.budget().lend([&] {
    for (const std::string& root : files->roots(shell_.budget())) {
      // With a trailing slash, the path means a symlink's target.
      const bool enters = path.ends_with('/') && !root.ends_with('/') && is_present(root + '/');
      add_removal(enters ? root + '/' : root,
                  {.loss = loss, .names = files->names, .spared = spared});
    }
  });
}

void FootprintFinder::move(std::string_view source, std::string_view target) {
  if (footprint_ == nullptr || !shell::is_known(source) || moves_.size() >= most_places) return;
  discard(source, Loss::possible);
  moves_.emplace_back(shell_.resolve(source), shell_.resolve(target));
}

}  // namespace hubward::guard
