// The commands that make branches and tags or switch between them, and so decide what a later push
// of the same text moves.

#include <fmt/format.h>

#include "base/text.hpp"
#include "classify/shell/programs/git/commands.hpp"
#include "classify/shell/programs/git/history.hpp"
#include "classify/shell/programs/git/remotes.hpp"
#include "protocols/git/refspec.hpp"
#include "protocols/shell/unknown.hpp"
#include "protocols/shell/value_edit.hpp"

namespace hubward::guard::programs {
namespace {

const Field* new_branch(const Arguments& arguments) {
  for (const Option& option : arguments.options) {
    if (option.value && is_among(option.name, "b B create force-create orphan")) {
      return &*option.value;
    }
  }
  return nullptr;
}

/// Whether git is sure to take the name for a new branch. A ref cannot be a folder of another.
bool is_free_branch_name(const History& history, const std::string& name) {
  if (name.empty() || name == "HEAD" || !is_alnum_or(name, "-_/")) return false;
  std::string path(git::branch_prefix);
  for (const std::string_view part : split(name, '/')) {
    if (part.starts_with('-') || history.has(path.append(part))) return false;
    path += '/';
  }
  return path == branch_ref(name) + '/' && history.refs_below(path).empty();
}

/// A branch that starts from a remote's gets that as its upstream.
void remember_upstream(const GitCall& call, const std::string& branch, std::string_view start) {
  const std::string ref = call.settings.history().find(start);
  std::string_view name = ref;
  if (call.arguments.has("no-track") || !consume_prefix(name, "refs/remotes/")) return;
  call.settings.remember({"branch." + branch + ".remote", std::string(take_until(name, '/'))});
  call.settings.remember({"branch." + branch + ".merge", branch_ref(name)});
}

void create_branch(const GitCall& call, const std::string& name, std::string_view start) {
  History history = call.settings.history();
  history.set(branch_ref(name), history.tip_of(start));
  remember_upstream(call, name, start);
}

/// The tracking ref from which git would make a branch of this name.
std::optional<std::string> remote_branch_named(const GitCall& call, std::string_view name) {
  for (const std::string& remote : Remotes(call.classifier, call.settings).names()) {
    std::string ref = fmt::format("refs/remotes/{}/{}", remote, name);
    if (call.settings.history().has(ref)) return ref;
  }
  return std::nullopt;
}

/// A file that was deleted from disk is still in the index, whose versions before 4 store each path
/// in full.
bool may_be_in_index(const GitCall& call, std::string_view path) {
  const std::optional<git::GitFolder>& folder = call.settings.folder();
  if (!folder || !is_present(folder->git_dir / "index")) return false;
  const Result<std::string> index = read_named_file(folder->git_dir / "index", 64_MiB);
  if (!index || !call.classifier.shell().budget().spend(index->size() / 64)) return true;
  consume_suffix(path, "/");
  const std::string name(base_name(path));
  return index->starts_with(std::string_view("DIRC\0\0\0\4", 8)) || contains(*index, name + '\0') ||
         contains(*index, name + '/');
}

/// git takes a word for a branch if there is one, even if a file has that name too.
bool names_a_revision(const GitCall& call, std::string_view word) {
  if (word == "-" || !call.settings.history().tips_of(word).empty()) return true;
  if (is_present(call.classifier.shell().resolve(word))) return false;
  return remote_branch_named(call, word) || !may_be_in_index(call, word);
}

/// Makes the branch that `operand` stands for, if need be. Returns its name, or "" for none.
std::string branch_to_check_out(const GitCall& call, std::string_view operand) {
  const Arguments& arguments = call.arguments;
  const History history = call.settings.history();
  if (const Field* created = new_branch(arguments)) {
    create_branch(call, created->text, operand.empty() ? "HEAD" : operand);
    return created->text;
  }
  if (arguments.has("detach")) return {};
  if (operand == "-" || operand == "@{-1}") return history.previous_branch();
  if (operand.starts_with("@{-") || shell::is_glob(operand)) return {shell::unknown::text};
  if (history.has(branch_ref(operand)) || !shell::is_known(operand)) return std::string(operand);
  if (arguments.has("track")) {
    const std::string name(operand.substr(operand.find('/') + 1));
    create_branch(call, name, operand);
    return name;
  }
  if (!history.find(operand).empty() || operand.find_first_of("~^") != std::string_view::npos) {
    return {};
  }
  create_branch(call, std::string(operand),
                remote_branch_named(call, operand).value_or(std::string(operand)));
  return std::string(operand);
}

void rename_branch(const GitCall& call, bool moves) {
  History history = call.settings.history();
  const std::string current = history.branches().back();
  const std::vector<Field>& names = call.arguments.operands;
  const std::string source = names.size() > 1 ? names.front().text : current;
  history.set(branch_ref(names.back().text), history.tip_of(branch_ref(source)));
  if (moves && source == current) history.switch_to(names.back().text);
}

}  // namespace

void print_branch(const GitCall& call) {
  const std::vector<std::string> names = call.settings.history().branches();
  const bool is_known =
      !call.settings.is_folder_guessed() && names.size() == 1 && !names.front().empty();
  call.classifier.shell().print((is_known ? names.front() : std::string{shell::unknown::text}) +
                                '\n');
}

void git_switch(const GitCall& call) {
  const Arguments& arguments = call.arguments;
  const std::string_view operand = arguments.operand(0);
  const bool stays = operand.empty() || is_among(operand, "@ HEAD");
  const Field* created = new_branch(arguments);
  if (stays && created == nullptr && !arguments.has("detach")) return;

  History history = call.settings.history();
  const bool cannot_fail = stays && created != nullptr && arguments.has_only("b create q quiet") &&
                           is_free_branch_name(history, created->text);
  const Tip before = history.tip_of("HEAD");
  const Tip named = history.tip_of(stays ? "HEAD" : operand);
  const std::string branch = branch_to_check_out(call, operand);
  history.switch_to(branch, cannot_fail);
  if (branch.empty()) history.set_head(named);
  if (arguments.has("orphan")) history.set(branch_ref(branch), {});
  const Tip after = history.tip_of("HEAD");
  if (after != before) history.add_step(push::ReadTree{before.revision, after.revision});
}

void git_checkout(const GitCall& call) {
  note_changed_paths(call);
  const Arguments& arguments = call.arguments;
  const std::size_t revisions = arguments.before_dashes.value_or(arguments.operands.size());
  const bool starts_with_revision =
      revisions > 0 && !arguments.has("patch") && names_a_revision(call, arguments.operand(0));
  if (new_branch(arguments) != nullptr ||
      (starts_with_revision && arguments.operands.size() == 1)) {
    git_switch(call);
  } else if (starts_with_revision) {
    const Fields paths = arguments.operands_from(1);
    note_written(call, paths);
    unstage_paths(call, paths, call.settings.history().tip_of(arguments.operand(0)).revision);
  }
}

void git_worktree(const GitCall& call) {
  const Arguments& arguments = call.arguments;
  if (arguments.operand(0) != "add") return;
  const std::optional<git::GitFolder>& folder = call.settings.folder();
  if (!folder) return;
  const std::optional<git::GitFolder> made =
      remember_checkout(call.classifier, arguments.operand(1), folder->common_dir);
  if (!made) return;
  const std::string_view start = arguments.operand(2);
  const bool is_named_after_folder = start.empty() && new_branch(arguments) == nullptr;
  const std::string branch =
      branch_to_check_out(call, is_named_after_folder ? base_name(made->top.native()) : start);
  History new_history(call.classifier, made);
  new_history.switch_to(branch);
  if (branch.empty()) new_history.set_head(call.settings.history().tip_of(start));
  new_history.add_step(push::ReadTree{.to = new_history.tip_of("HEAD").revision});
}

void git_branch(const GitCall& call) {
  const Arguments& arguments = call.arguments;
  if (arguments.has("show-current")) {
    print_branch(call);
    return;
  }
  call.classifier.print_unknown();
  const std::string name(arguments.operand(0));
  if (const Field* upstream = arguments.value("set-upstream-to")) {
    remember_upstream(call, name.empty() ? call.settings.branch() : name, upstream->text);
  }
  if (name.empty()) return;
  if (const bool moves = arguments.has_any("move M"); moves || arguments.has_any("copy C")) {
    rename_branch(call, moves);
  } else if (arguments.has_only("force quiet track no-track create-reflog recurse-submodules")) {
    create_branch(call, name, arguments.operands.size() > 1 ? arguments.operand(1) : "HEAD");
  }
}

void git_tag(const GitCall& call) {
  const Arguments& arguments = call.arguments;
  if (arguments.operands.empty() ||
      arguments.has_any("list delete verify n contains no-contains merged no-merged points-at")) {
    return;
  }
  History history = call.settings.history();
  Tip tip = history.tip_of(arguments.operands.size() > 1 ? arguments.operand(1) : "HEAD");
  if (arguments.has_any("annotate sign local-user message file")) {
    tip.tag_message = message_of(call);
  }
  history.set(tag_ref(arguments.operand(0)), std::move(tip));
}

void git_update_ref(const GitCall& call) {
  const std::string ref(call.arguments.operand(0));
  if (call.arguments.has("d") || call.arguments.operands.size() < 2) return;
  History history = call.settings.history();
  Tip tip = history.tip_of(call.arguments.operand(1));
  if (ref == "HEAD") {
    history.set_head(std::move(tip));
  } else if (ref.starts_with("refs/")) {
    history.set(ref, std::move(tip));
  }
}

void git_symbolic_ref(const GitCall& call) {
  const Arguments& arguments = call.arguments;
  const bool is_of_head = arguments.operand(0) == "HEAD";
  if (is_of_head && arguments.operands.size() > 1) {
    call.settings.history().switch_to(git::short_name(arguments.operand(1)));
  } else if (is_of_head && arguments.has("short")) {
    print_branch(call);
  } else {
    call.classifier.print_unknown();
  }
}

}  // namespace hubward::guard::programs
