#include "protocols/git/changes.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "base/text.hpp"
#include "protocols/git/objects.hpp"

namespace hubward::git {
namespace {

using ChangesByPath = std::map<std::string, Change>;

Result<ChangesByPath> changes_by_path(const WorkTree& tree, const Strings& arguments) {
  ChangesByPath changes;
  for (const Change& change : TRY(list_changes(tree, "diff-tree", arguments))) {
    changes.emplace(change.path, change);
  }
  return changes;
}

}  // namespace

Result<Changes> list_changes(const WorkTree& tree, const std::string& command,
                             const Strings& arguments, std::size_t output_limit) {
  Strings args = {command, "-r", "--raw", "-z", "--no-abbrev", "--ignore-submodules=none"};
  std::ranges::copy(arguments, std::back_inserter(args));
  args.emplace_back("--");
  const std::string listing = TRY(tree.runner().run(
      {.arguments = std::move(args), .output_limit = output_limit}, tree.deadline));
  Changes changes;
  // Each record is ":MODE MODE ID ID STATUS", followed by its paths.
  for (std::string_view rest = listing; consume_prefix(rest, ":");) {
    Change& change = changes.emplace_back();
    for (std::string* field :
         {&change.before.mode, &change.after.mode, &change.before.id, &change.after.id}) {
      *field = take_until(rest, ' ');
    }
    if (take_until(rest, '\0').starts_with('R')) take_until(rest, '\0');
    change.path = take_until(rest, '\0');
  }
  return changes;
}

bool is_at_or_below(std::string_view path, std::string_view named) {
  return named == "." || (consume_prefix(path, named) && (path.empty() || path.starts_with('/')));
}

Result<> for_each_addition(const WorkTree& tree, const Strings& bases, const std::string& result,
                           const AdditionVisitor& visit) {
  std::vector<ChangesByPath> differences;
  for (const std::string& base : bases) {
    differences.push_back(TRY(changes_by_path(tree, {base, result})));
  }
  const auto in_all = [&](const auto& predicate) {
    return std::ranges::all_of(differences, predicate);
  };

  // Looking for renames is slow, and they matter only to a visitor who asks for earlier contents.
  std::map<std::string, ChangesByPath> with_renames;
  const auto earlier_contents = [&](const std::string& path) -> Result<std::vector<std::string>> {
    std::vector<std::string> contents;
    for (const std::string& base : bases) {
      if (!with_renames.contains(base)) {
        ChangesByPath changes = TRY(changes_by_path(tree, {"-M", base, result}));
        with_renames.emplace(base, std::move(changes));
      }
      const Entry& before = with_renames.at(base).at(path).before;
      if (!before.is_blob()) continue;
      std::string blob = TRY(tree.run({"cat-file", "blob", before.id}));
      contents.push_back(read_lfs_object(tree, blob).value_or(std::move(blob)));
    }
    return contents;
  };
  const auto visit_change = [&](const Change& change, std::string_view blob) {
    const std::optional<std::string> stored = read_lfs_object(tree, blob);
    return visit({.path = change.path,
                  .has_new_name = in_all([&](const ChangesByPath& changes) {
                    return !changes.at(change.path).before.exists();
                  }),
                  .content = stored ? *stored : blob,
                  .earlier_contents = std::bind_front(earlier_contents, change.path)});
  };

  Changes blobs;
  Strings ids;
  for (const Change& change : differences.front() | std::views::values) {
    if (!change.after.exists()) continue;
    if (!in_all([&](const ChangesByPath& changes) { return changes.contains(change.path); })) {
      continue;
    }
    if (change.after.is_blob()) {
      blobs.push_back(change);
      ids.push_back(change.after.id);
    } else {
      TRY(visit_change(change, ""));
    }
  }
  return read_objects(
      tree, ids,
      [&](std::size_t index, const Object& blob) {
        return visit_change(blobs[index], blob.content);
      },
      [&](std::size_t index) { return blobs[index].path; });
}

}  // namespace hubward::git
