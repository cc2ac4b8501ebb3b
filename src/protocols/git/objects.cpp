#include "protocols/git/objects.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/descriptor.hpp"
#include "base/text.hpp"
#include "protocols/git/refs.hpp"

namespace hubward::git {
namespace {

constexpr std::size_t max_lfs_pointer_bytes = 1024;

std::string as_lines(const Strings& names) {
  std::string lines;
  for (const std::string& name : names) lines += replace_all(name, "\n", " ") + '\n';
  return lines;
}

}  // namespace

Result<> read_objects(const WorkTree& tree, const Strings& names, const ObjectVisitor& visit,
                      const std::function<std::string(std::size_t)>& describe) {
  if (names.empty()) return {};
  std::size_t next = 0;
  const auto take_objects = [&](std::string_view& output) -> Result<> {
    while (next < names.size() && contains(output, '\n')) {
      std::string_view rest = output;
      std::string_view header = take_until(rest, '\n');
      const std::string_view id = take_until(header, ' ');
      const std::string_view type = take_until(header, ' ');
      const std::optional<std::int64_t> stated = parse_integer(header);
      if (!stated)
        return fail(ErrorKind::failed, fmt::format("git cannot read {}", describe(next)));
      const auto size = static_cast<std::size_t>(*stated);
      if (size > max_object_bytes) {
        return fail(ErrorKind::refused,
                    fmt::format("{} is larger than {}, too large to check for secrets",
                                describe(next), format_size(max_object_bytes)),
                    "Leave it out, or keep it in git-lfs.");
      }
      if (rest.size() <= size) break;
      TRY(tree.deadline.check());
      TRY(visit(next++, {id, type, rest.substr(0, size)}));
      output = rest.substr(size + 1);
    }
    return {};
  };

  Invocation command{.arguments = {"cat-file", "--buffer", "--batch"},
                     .input = as_lines(names),
                     .output_limit = max_object_bytes + 1_MiB};
  Result<> outcome;
  command.on_output = [&](std::string& output) {
    std::string_view rest = output;
    outcome = take_objects(rest);
    output.erase(0, output.size() - rest.size());
    return outcome.has_value();
  };
  TRY(tree.runner().run(std::move(command), tree.deadline));
  if (outcome && next < names.size()) return fail(ErrorKind::failed, "git left out some files");
  return outcome;
}

Result<Strings> resolve_revisions(const WorkTree& tree, const Strings& revisions) {
  if (std::ranges::all_of(revisions, is_object_id)) return revisions;
  const std::string output =
      TRY(tree.run({"cat-file", "--batch-check=%(objectname)"}, as_lines(revisions)));
  Strings ids;
  for (std::string_view lines = output; ids.size() < revisions.size();) {
    const std::string_view line = take_line(lines);
    ids.emplace_back(is_object_id(line) ? line : "");
  }
  return ids;
}

std::optional<std::string> read_lfs_object(const WorkTree& tree, std::string_view blob) {
  constexpr std::string_view label = "\noid sha256:";
  if (blob.size() > max_lfs_pointer_bytes || !blob.starts_with("version https://git-lfs") ||
      !contains(blob, label)) {
    return std::nullopt;
  }
  const std::string_view id = blob.substr(blob.find(label) + label.size(), 64);
  if (id.size() < 64 || !is_alnum_or(id, "")) return std::nullopt;
  const Path store = tree.common_dir / tree.run_line({"config", "lfs.storage"}).value_or("lfs");
  const Path file = store / "objects" / id.substr(0, 2) / id.substr(2, 2) / id;
  std::error_code absent;
  const std::size_t size = std::filesystem::file_size(file, absent);
  if (absent) return std::nullopt;
  Result<std::string> content = read_prefix(file, std::min(size, max_object_bytes));
  if (!content) return std::nullopt;
  return *std::move(content);
}

}  // namespace hubward::git
