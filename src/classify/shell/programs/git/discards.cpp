// Lists the git commands that are known to discard work. Like any other program, they get a
// checkpoint first. Being listed only means that they need approval if the checkpoint fails, or
// omits a large file that they would destroy.
#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "classify/shell/programs/git/commands.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

using undo::local::Discard;
using undo::local::Nesting;

struct DiscardingCommand {
  std::string_view names;
  /// The command discards work with one of these options or verbs; "" means always.
  std::string_view triggers;
  Loss loss = Loss::changes;
};

/// The first matching row applies.
constexpr auto discarding_commands = std::to_array<DiscardingCommand>({
    {"reset", "hard merge"},
    {"checkout switch", "force discard-changes merge patch ours theirs pathspec-from-file"},
    {"restore", ""},
    {"checkout-index rm", "force"},
    {"read-tree", "reset"},
    {"merge rebase am cherry-pick revert", "abort skip"},
    {"submodule", "deinit", Loss::ignored},
    {"submodule", "force"},
    {"clean", "x X", Loss::ignored},
    {"clean", "", Loss::untracked},
    {"sparse-checkout", "set clean reapply", Loss::ignored},
    {"stash reflog refs", "drop clear delete expire", Loss::unnamed},
    {"branch", "D M C force", Loss::unnamed},
    {"tag update-ref", "delete force stdin", Loss::unnamed},
    {"checkout switch", "B C", Loss::unnamed},
    {"gc", "prune", Loss::history},
    {"prune filter-repo filter-branch", "", Loss::history},
    {"checkout switch reset merge pull rebase cherry-pick revert am stash", "", Loss::possible},
});

constexpr std::string_view discarding_options =
    "hard merge f,force discard-changes p,patch ours theirs pathspec-from-file= reset abort skip "
    "d,delete stdin prune=? n,dry-run b= B= e,exclude= s,source= message= recurse-submodules=? all";

bool has_trigger(const Arguments& arguments, std::string_view triggers) {
  return triggers.empty() || arguments.dynamic_option || arguments.has_any(triggers) ||
         (arguments.operand(0).size() > 1 && is_among(arguments.operand(0), triggers));
}

/// `git checkout` discards changes when it is given paths, and not when it is given a branch.
bool checks_out_paths(Classifier& classifier, const Arguments& arguments) {
  if (arguments.operands.empty() || arguments.has_any("b B orphan")) return false;
  const std::string& first = arguments.operands.front().text;
  return arguments.before_dashes || arguments.operands.size() > 1 || first.starts_with(':') ||
         (shell::is_known(first) &&
          (is_dynamic(first) || is_present(classifier.shell().resolve(first))));
}

/// A checkpoint comes before the whole text, so it has to allow for what the text does first.
Loss after_earlier_commands(Loss loss, const ScriptState& state, bool is_first_writer) {
  if (loss == Loss::untracked && !is_first_writer) return Loss::ignored;
  const bool empties_index_or_stash = loss == Loss::changes || loss == Loss::unnamed;
  return empties_index_or_stash ? std::max(loss, state.staged_loss) : loss;
}

void note_staged_loss(std::string_view name, const Arguments& arguments, ScriptState& state) {
  const bool stashes =
      name == "stash" && is_among(arguments.operand(0), "push save") == !arguments.operands.empty();
  Loss taken = stashes ? Loss::changes : Loss::possible;
  if (is_among(name, "add stage") || (stashes && arguments.has_any("u include-untracked")))
    taken = Loss::untracked;
  if ((is_among(name, "add stage") && arguments.has("force")) ||
      (stashes && arguments.has_any("a all")))
    taken = Loss::ignored;
  state.staged_loss = std::max(state.staged_loss, taken);
}

void note_removed_work_tree(Classifier& classifier, GitSettings& settings, std::string_view named) {
  classifier.footprint().discard(named, Loss::removal);
  const std::optional<git::GitFolder>& folder = settings.folder();
  if (!folder) return;
  // git also accepts the last components of a work tree's path.
  for (const Path& top : git::linked_work_trees(*folder)) {
    if (top.native().ends_with('/' + std::string(named)))
      classifier.footprint().add({Loss::removal, top});
  }
}

/// Where git works: the top of its work tree, or "" if the text does not tell.
Path work_tree_of(Classifier& classifier, const std::string& directory) {
  const auto resolved = [&](std::string_view variable) {
    const std::optional<std::string> value = classifier.variable(variable);
    return value ? classifier.shell().resolve(*value) : "";
  };
  const std::string git_folder = resolved("GIT_DIR");
  const std::string work_tree = resolved("GIT_WORK_TREE");
  const auto is_resolved = [](const std::string& path) {
    return shell::is_known(path) && (!is_dynamic(path) || is_present(path));
  };
  if (!is_resolved(directory) || !is_resolved(git_folder) || !is_resolved(work_tree)) return {};

  std::error_code missing;
  std::optional<git::GitFolder> checkout =
      git_folder.empty()
          ? git::find_git_folder(std::filesystem::weakly_canonical(directory, missing))
          : git::open_git_folder(git_folder);
  if (!checkout) return directory;
  if (!work_tree.empty()) {
    checkout->top = work_tree;
  } else if (checkout->git_dir.filename() == ".git" && checkout->top.empty()) {
    checkout->top = checkout->git_dir.parent_path();
  }
  if (!git_folder.empty() || !work_tree.empty())
    classifier.footprint().footprint()->checkouts.push_back(*checkout);
  return checkout->top.empty() ? checkout->git_dir : checkout->top;
}

/// `git clean` keeps to its folder, or to its paths if they are plain.
std::vector<Path> cleaned_paths(Classifier& classifier, const Arguments& arguments,
                                const Path& top) {
  std::vector<Path> paths;
  for (const Field& operand : arguments.operands) {
    if (is_dynamic(operand.text) || operand.text.starts_with(':')) return {top};
    paths.emplace_back(classifier.shell().resolve(operand.text));
  }
  if (paths.empty()) paths.emplace_back(classifier.shell().resolve("."));
  return paths;
}

}  // namespace

void note_discards(Classifier& classifier, GitSettings& settings, Fields words) {
  undo::local::Footprint& footprint = *classifier.footprint().footprint();
  const std::string_view name = words.front().text;
  const Arguments arguments = parse_arguments(
      words.subspan(1), name == "clean" ? "n,dry-run f,force e,exclude=" : discarding_options,
      Dialect::git);
  if (arguments.has_any("help dry-run") && !is_among(name, "merge pull rebase cherry-pick revert"))
    return;
  note_staged_loss(name, arguments, classifier.state());
  if (name == "worktree" && arguments.operand(0) == "remove") {
    footprint.discards_with_git = true;
    note_removed_work_tree(classifier, settings, arguments.operand(1));
  }
  if (name == "mv" && arguments.has("force") && !arguments.operands.empty()) {
    classifier.footprint().discard(arguments.operands.back().text, Loss::removal);
  }
  const auto* row = std::ranges::find_if(discarding_commands, [&](const DiscardingCommand& one) {
    return is_among(name, one.names) && has_trigger(arguments, one.triggers);
  });
  const bool is_located_by_variables =
      classifier.variable("GIT_DIR") || classifier.variable("GIT_WORK_TREE");
  if (row == discarding_commands.end() && !is_located_by_variables) return;

  Discard discard{.loss = row != discarding_commands.end() ? row->loss : Loss::possible};
  if (name == "checkout" && checks_out_paths(classifier, arguments)) discard.loss = Loss::changes;
  if (name == "stash" && is_among(arguments.operand(0), "list show")) return;
  discard.loss = after_earlier_commands(discard.loss, classifier.state(),
                                        classifier.footprint().writer_count() == 0);

  std::string directory = classifier.shell().resolve(".");
  if (arguments.has_any("recurse-submodules") || arguments.count("force") > 1) {
    discard.nesting = Nesting::also_nested;
  }
  const auto& [walk_start, each_submodule] = classifier.state().submodule_foreach;
  if (directory == each_submodule) directory = walk_start;
  if (name == "submodule" || classifier.shell().resolve(".") == each_submodule)
    discard.nesting = Nesting::only_nested;

  const Path top = work_tree_of(classifier, directory);
  // A checkout that the text makes has nothing to lose yet.
  const Path expected_top = settings.folder().value_or(git::GitFolder()).top;
  const bool is_new =
      classifier.state().new_checkouts.contains(expected_top) && !is_present(expected_top / ".git");
  footprint.discards_with_git |= discard.needs_checkpoint() && !is_new;
  footprint.has_unknown_folder |= top.empty() && discard.needs_checkpoint() && !is_new;
  if (top.empty() || (is_new && !is_present(expected_top))) return;

  constexpr std::size_t max_sources = 2;
  discard.sources = shell::texts_of(arguments.values("source"));
  for (const Field& operand : arguments.operands) {
    if (name != "clean" && !is_dynamic(operand.text) && discard.sources.size() < max_sources) {
      discard.sources.push_back(operand.text == "-" ? "@{-1}" : operand.text);
    }
  }
  if (is_among(name, "pull merge rebase")) discard.sources.emplace_back("@{upstream}");
  discard.only_ignored =
      name == "clean" && arguments.has("X") && classifier.footprint().writer_count() == 0;
  if (name == "clean") discard.excluded = shell::texts_of(arguments.values("exclude"));
  const bool has_paths = name == "clean" && discard.nesting != Nesting::only_nested;
  for (Path& path : has_paths ? cleaned_paths(classifier, arguments, top) : std::vector{top}) {
    discard.path = std::move(path);
    classifier.footprint().add(discard);
  }
}

}  // namespace hubward::guard::programs
