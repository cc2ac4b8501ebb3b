#include "tools/workspace/git/diffstat.hpp"

#include "base/text.hpp"

namespace hubward::git {

Result<std::vector<FileStat>> diffstat(const WorkTree& tree, const std::string& commit) {
  const std::string listing =
      TRY(tree.run({"diff-tree", "-r", "-M", "-z", "--numstat", "--root", "--no-commit-id",
                    "--diff-merges=first-parent", "--ignore-submodules=none", commit, "--"}));
  std::vector<FileStat> files;
  for (std::string_view rest = listing; !rest.empty();) {
    FileStat& file = files.emplace_back();
    file.insertions = parse_integer(take_until(rest, '\t'));
    file.deletions = parse_integer(take_until(rest, '\t'));
    file.path = take_until(rest, '\0');
    if (!file.path.empty()) continue;
    file.renamed_from = take_until(rest, '\0');
    file.path = take_until(rest, '\0');
  }
  return files;
}

}  // namespace hubward::git
