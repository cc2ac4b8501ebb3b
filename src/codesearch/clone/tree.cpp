#include "codesearch/clone/tree.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::clone {
namespace {

constexpr int max_symlinks = 40;

bool is_git_folder(std::string_view name) { return equal_ignoring_case(name, ".git"); }

Kind kind_of_mode(std::string_view mode) {
  if (mode == "120000") return Kind::symlink;
  return mode == "160000" ? Kind::submodule : Kind::file;
}

ObjectId id_from_hex(std::string_view hex) {
  ObjectId id{};
  for (std::size_t at = 0; at < std::min(id.size(), hex.size() / 2); ++at) {
    std::from_chars(&hex[2 * at], &hex[2 * at] + 2, id[at], 16);
  }
  return id;
}

}  // namespace

Tree Tree::parse(std::string_view listing) {
  Tree tree;
  for (std::string_view line : split(listing, '\0')) {
    const Kind kind = kind_of_mode(take_until(line, ' '));
    take_until(line, ' ');
    const ObjectId id = id_from_hex(take_until(line, '\t'));
    tree.entries_.push_back({std::string(line), kind, id});
  }
  // git's own order is this one, unless the tree was made by hand.
  if (!std::ranges::is_sorted(tree.entries_, {}, &Entry::path)) {
    std::ranges::sort(tree.entries_, {}, &Entry::path);
  }
  return tree;
}

Result<Entry> Tree::resolve(std::string_view path, const ReadLink& read_link) const {
  const auto refuse = [path](ErrorKind kind, std::string_view what, std::string hint) {
    return fail(kind, fmt::format("{}: {}", what, abridged(path)), std::move(hint));
  };
  const auto outside = [&refuse] {
    return refuse(ErrorKind::refused, "path outside repo root",
                  "Give a path from the repository's root, with no leading slash.");
  };
  if (path.starts_with('/') && path != "/") return outside();

  Entry current{.kind = Kind::folder};
  std::string expanded(path);
  std::string_view rest = expanded;
  for (int symlinks = 0; !rest.empty();) {
    const std::string_view name = take_until(rest, '/');
    if (name.empty() || name == ".") continue;
    if (is_git_folder(name)) {
      return refuse(ErrorKind::refused, "path inside .git is refused",
                    "Only tracked files can be read.");
    }
    if (name == "..") {
      if (current.path.empty()) return outside();
      current = {std::string(parent_of(current.path)), Kind::folder};
      continue;
    }
    if (current.kind == Kind::submodule) return current;

    std::string next = join_path(current.path, name);
    const Entry* entry = find(next);
    if (entry == nullptr) {
      if (below(next).empty()) {
        return refuse(ErrorKind::not_found, "no such path", hint_for_missing(current.path, name));
      }
      current = {std::move(next), Kind::folder};
    } else if (entry->kind != Kind::symlink) {
      current = *entry;
    } else {
      if (++symlinks > max_symlinks) return refuse(ErrorKind::refused, "symlinks form a loop", "");
      const std::string target = TRY(read_link(next));
      if (target.starts_with('/')) return outside();
      expanded = fmt::format("{}/{}", target, rest);
      rest = expanded;
    }
  }
  return current;
}

std::vector<Entry> Tree::children(std::string_view folder) const {
  std::vector<Entry> found;
  const std::size_t name_start = folder.empty() ? 0 : folder.size() + 1;
  for (std::span<const Entry> rest = below(folder); !rest.empty();) {
    const Entry& first = rest.front();
    const std::size_t slash = first.path.find('/', name_start);
    const bool is_leaf = slash == std::string::npos;
    found.push_back(is_leaf ? first : Entry{first.path.substr(0, slash), Kind::folder});
    rest = rest.subspan(is_leaf ? 1 : below(found.back().path).size());
  }
  std::ranges::sort(found, {}, &Entry::path);
  return found;
}

bool Tree::has_file(std::string_view path) const {
  const Entry* entry = find(path);
  return entry != nullptr && entry->kind == Kind::file;
}

const Entry* Tree::find(std::string_view path) const {
  const auto found = std::ranges::lower_bound(entries_, path, {}, &Entry::path);
  return found != entries_.end() && found->path == path ? &*found : nullptr;
}

std::span<const Entry> Tree::below(std::string_view folder) const {
  if (folder.empty()) return entries_;
  const auto first_from = [&](char next) {
    return std::ranges::lower_bound(entries_, std::string(folder) + next, {}, &Entry::path);
  };
  return {first_from('/'), first_from('/' + 1)};
}

std::string Tree::hint_for_missing(std::string_view folder, std::string_view name) const {
  const std::vector<Entry> siblings = children(folder);
  std::vector<std::string_view> names;
  for (const Entry& sibling : siblings) {
    // A name with spaces could be an injected sentence, and errors are not marked as untrusted.
    if (is_alnum_or(name_of(sibling.path), "._-")) names.push_back(name_of(sibling.path));
  }
  return suggest(name, names, "github_list_dir shows what there is.");
}

}  // namespace hubward::clone
