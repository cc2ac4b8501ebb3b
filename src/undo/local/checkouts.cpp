#include "undo/local/checkouts.hpp"

#include <algorithm>

#include "undo/local/store_folder.hpp"

namespace hubward::undo::local {
namespace {

namespace fs = std::filesystem;

Path resolve_symlinks(const Path& path) {
  std::error_code unreadable;
  const Path real = fs::weakly_canonical(path, unreadable);
  const Path plain = unreadable ? path.lexically_normal() : real;
  return plain.has_filename() ? plain : plain.parent_path();
}

}  // namespace

bool AffectedCheckout::needs_checkpoint() const {
  return std::ranges::any_of(discards, [](const Discard& discard) {
    return discard.needs_checkpoint() && discard.nesting != Nesting::only_nested;
  });
}

bool AffectedCheckout::loses_history() const {
  return std::ranges::any_of(discards, [&](const Discard& discard) {
    return discard.loss == Loss::history ||
           (discard.loss == Loss::removal && discard.names.empty() &&
            relative_to(discard.path, checkout.common_dir / "objects"));
  });
}

AffectedCheckouts::AffectedCheckouts(const Footprint& footprint) {
  for (git::GitFolder checkout : footprint.checkouts) {
    if (!checkout.top.empty()) checkout.top = resolve_symlinks(checkout.top);
    add(std::move(checkout));
  }
  for (Discard discard : footprint.discards) {
    // Removing a symlink leaves its target alone, but writing to it changes the target.
    const Path real = resolve_symlinks(discard.path);
    const Path link = resolve_symlinks(discard.path.parent_path()) / discard.path.filename();
    if (discard.loss == Loss::removal && link != real && discard.path.has_filename()) {
      discard.path = link;
      add(discard);
      discard.loss = Loss::possible;
    }
    discard.path = real;
    add(std::move(discard));
  }
  for (const Path& path : footprint.paths) {
    const Path real = resolve_symlinks(path);
    std::error_code missing;
    // Any program may rewrite a file that it is given.
    if (fs::is_regular_file(real, missing)) {
      add(Discard{Loss::possible, real});
    } else {
      add_enclosing(real);
    }
  }
}

std::optional<AffectedCheckout> AffectedCheckouts::next() {
  if (next_ == queue_.size()) return std::nullopt;
  return queue_[next_++];
}

AffectedCheckout* AffectedCheckouts::add(git::GitFolder checkout) {
  for (AffectedCheckout& known : queue_) {
    if (root_of(known.checkout) == root_of(checkout)) return &known;
  }
  checkout.git_dir = resolve_symlinks(checkout.git_dir);
  checkout.common_dir = resolve_symlinks(checkout.common_dir);
  return &queue_.emplace_back(AffectedCheckout{std::move(checkout)});
}

AffectedCheckout* AffectedCheckouts::add_enclosing(const Path& path) {
  for (AffectedCheckout& known : queue_) {
    if (root_of(known.checkout) == path) return &known;
  }
  std::error_code missing;
  const Path folder = is_directory(fs::symlink_status(path, missing)) ? path : path.parent_path();
  const auto [entry, is_new] = found_.try_emplace(folder);
  std::optional<git::GitFolder>& found = entry->second;
  if (is_new) {
    found = git::find_git_folder(folder);
    if (found && found->top.empty() && found->git_dir.filename() == ".git") {
      found->top = found->git_dir.parent_path();
    }
  }
  return found ? add(*found) : nullptr;
}

void AffectedCheckouts::add(Discard discard) {
  AffectedCheckout* affected = add_enclosing(discard.path);
  if (affected == nullptr) {
    if (discard.loss == Loss::removal) add_below(discard);
    return;
  }
  const bool removes_work_trees =
      discard.loss == Loss::removal && relative_to(discard.path, affected->checkout.common_dir);
  affected->discards.push_back(std::move(discard));
  if (!removes_work_trees) return;
  // Their HEAD and their index are in that folder.
  for (const Path& top : git::linked_work_trees(affected->checkout))
    add_enclosing(resolve_symlinks(top));
}

/// Finds the checkouts in a folder of projects. A folder over the limit more likely holds data.
void AffectedCheckouts::add_below(const Discard& discard) {
  constexpr std::size_t max_names = 5000;
  std::deque<Path> folders = {discard.path};
  for (std::size_t names = 0; !folders.empty() && names < max_names; folders.pop_front()) {
    const Path& folder = folders.front();
    if (is_present(folder / ".git") && git::open_git_folder(folder / ".git")) {
      Discard inner = discard;
      inner.path = folder;
      add(std::move(inner));
      continue;
    }
    std::error_code error;
    if (!is_directory(fs::symlink_status(folder, error))) continue;
    for (fs::directory_iterator entry(folder, error), end; entry != end && ++names < max_names;
         entry.increment(error)) {
      if (entry->is_directory(error)) folders.push_back(entry->path());
    }
  }
}

void AffectedCheckouts::add_nested(const AffectedCheckout& outer, const Path& top) {
  std::optional<git::GitFolder> checkout = git::open_git_folder(top / ".git");
  if (!checkout) return;
  checkout->top = top;
  std::vector<Discard> inherited;
  for (Discard discard : outer.discards) {
    const bool removes = discard.loss == Loss::removal;
    // A submodule's repository is stored inside the outer checkout's repository.
    if (removes && discard.names.empty() && relative_to(discard.path, checkout->common_dir)) {
      inherited.push_back({Loss::history, top});
    }
    if (!relative_to(discard.path, top) || (!removes && discard.nesting == Nesting::none)) continue;
    discard.path = top;
    discard.nesting = Nesting::also_nested;
    inherited.push_back(std::move(discard));
  }
  // Another agent may be at work in a linked work tree.
  if (inherited.empty() && checkout->git_dir != checkout->common_dir) return;
  std::ranges::move(inherited, std::back_inserter(add(*std::move(checkout))->discards));
}

}  // namespace hubward::undo::local
