#include "git/changes.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include <fmt/format.h>

#include "base/descriptor.hpp"
#include "base/text.hpp"

namespace hubward::git {
namespace {

constexpr std::size_t longest_lfs_pointer = 1024;

using ChangesByPath = std::map<std::string, Change>;

Result<ChangesByPath> changes_by_path(const WorkTree& tree, const Words& arguments) {
  ChangesByPath changes;
  for (const Change& change : TRY(list_changes(tree, "diff-tree", arguments))) {
    changes.emplace(change.path, change);
  }
  return changes;
}

/// The file in git-lfs's store that `blob` points to, which a push would upload.
std::optional<std::string> stored_in_lfs(const WorkTree& tree, std::string_view blob) {
  constexpr std::string_view label = "\noid sha256:";
  if (blob.size() > longest_lfs_pointer || !blob.starts_with("version https://git-lfs") ||
      !contains(blob, label)) {
    return std::nullopt;
  }
  const std::string_view id = blob.substr(blob.find(label) + label.size(), 64);
  if (id.size() < 64 || !is_made_of(id, "")) return std::nullopt;
  const Path store = tree.common / tree.ask_line({"config", "lfs.storage"}).value_or("lfs");
  const Path file = store / "objects" / id.substr(0, 2) / id.substr(2, 2) / id;
  std::error_code absent;
  const std::size_t size = std::filesystem::file_size(file, absent);
  if (absent) return std::nullopt;
  Result<std::string> content = read_start(file, std::min(size, largest_addition));
  if (!content) return std::nullopt;
  return *std::move(content);
}

/// Reads the new content of each change through one process, holding one file at a time.
Result<> read_blobs(const WorkTree& tree, const Changes& changes,
                    const std::function<Result<>(const Change&, std::string_view)>& visit) {
  auto next = changes.begin();
  const auto take_blobs = [&](std::string_view& output) -> Result<> {
    while (next != changes.end() && contains(output, '\n')) {
      std::string_view rest = output;
      const std::optional<std::int64_t> stated = parse_integer(take_until(rest, '\n'));
      if (!stated) return fail(Fault::failed, fmt::format("git cannot read {}", next->path));
      const auto size = static_cast<std::size_t>(*stated);
      if (size > largest_addition) {
        return fail(Fault::refused,
                    fmt::format("{} is larger than {}, too large to check for secrets", next->path,
                                spoken_size(largest_addition)),
                    "Leave it out, or keep it in git-lfs.");
      }
      if (rest.size() <= size) break;
      TRY(visit(*next++, rest.substr(0, size)));
      output = rest.substr(size + 1);
    }
    return {};
  };

  Command command = tree.plumbing({"cat-file", "--buffer", "--batch=%(objectsize)"});
  for (const Change& change : changes) command.input += change.after.id + '\n';
  command.output_limit = largest_addition + 1_MiB;
  Result<> outcome;
  command.on_output = [&](std::string& output) {
    std::string_view rest = output;
    outcome = take_blobs(rest);
    output.erase(0, output.size() - rest.size());
    return outcome.has_value();
  };
  TRY(output_of(command, tree.deadline));
  if (outcome && next != changes.end()) return fail(Fault::failed, "git left out some files");
  return outcome;
}

}  // namespace

Result<Changes> list_changes(const WorkTree& tree, const std::string& command,
                             const Words& arguments) {
  Words words = {command, "-r", "--raw", "-z", "--no-abbrev", "--ignore-submodules=none"};
  std::ranges::copy(arguments, std::back_inserter(words));
  words.emplace_back("--");
  const std::string listing = TRY(tree.ask(words));
  Changes changes;
  // Each is ":MODE MODE ID ID STATUS", and then its paths.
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

bool is_covered(std::string_view path, std::string_view named) {
  return named == "." || (consume_prefix(path, named) && (path.empty() || path.starts_with('/')));
}

Result<> for_each_addition(const WorkTree& tree, const Words& bases, const std::string& result,
                           const AdditionVisitor& visit) {
  std::vector<ChangesByPath> differences;
  for (const std::string& base : bases) {
    differences.push_back(TRY(changes_by_path(tree, {base, result})));
  }
  const auto in_all = [&](const auto& holds) { return std::ranges::all_of(differences, holds); };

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
      std::string blob = TRY(tree.ask({"cat-file", "blob", before.id}));
      contents.push_back(stored_in_lfs(tree, blob).value_or(std::move(blob)));
    }
    return contents;
  };
  const auto offer = [&](const Change& change, std::string_view blob) {
    const std::optional<std::string> stored = stored_in_lfs(tree, blob);
    return visit({.path = change.path,
                  .has_new_name = in_all([&](const ChangesByPath& changes) {
                    return !changes.at(change.path).before.exists();
                  }),
                  .content = stored ? *stored : blob,
                  .earlier_contents = std::bind_front(earlier_contents, change.path)});
  };

  Changes blobs;
  for (const Change& change : differences.front() | std::views::values) {
    if (!change.after.exists()) continue;
    if (!in_all([&](const ChangesByPath& changes) { return changes.contains(change.path); })) {
      continue;
    }
    if (change.after.is_blob()) {
      blobs.push_back(change);
    } else {
      TRY(offer(change, ""));
    }
  }
  return read_blobs(tree, blobs, offer);
}

}  // namespace hubward::git
