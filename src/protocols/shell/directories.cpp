// Tracks the shell's possible directories. If a `cd` fails, later commands run in the old one.
#include <algorithm>
#include <filesystem>
#include <ranges>

#include <unistd.h>

#include "base/files.hpp"
#include "protocols/shell/interpreter.hpp"
#include "protocols/shell/unknown.hpp"
#include "protocols/shell/value_edit.hpp"

namespace hubward::shell {
namespace {

bool is_folder_on_disk(const std::string& path, int permissions) {
  return access((path + "/.").c_str(), permissions) == 0;
}

/// Whether the nearest thing that exists at or above `path` is a folder that we may write in.
bool can_make_folder(Path path) {
  while (path.has_relative_path() && !is_present(path)) path = path.parent_path();
  return is_folder_on_disk(path, W_OK | X_OK);
}

}  // namespace

std::string Interpreter::directory() {
  return scope_.text(pseudo::directory).value_or(std::string{unknown::text});
}

void Interpreter::change_directory(std::string_view path) {
  // An empty word leaves the directory unchanged. The starting directory needs no extra round,
  // since an unknown directory is assumed to be the starting one anyway.
  const bool may_be_empty =
      !path.empty() && path.front() != unknown::data && std::ranges::all_of(path, is_unknown);
  if (may_be_empty && directory() != starting_directory_ && is_known(directory()) &&
      scope_.pick("<empty directory>", 2) == 1) {
    return;
  }
  std::string next = resolve(path);
  if (is_known(next) && is_glob(next)) next = pick_folder(std::move(next));
  scope_.set("OLDPWD", directory());
  scope_.export_as("PWD", next);
  scope_.export_as(pseudo::directory, std::move(next));
}

/// Each folder that the glob matches gets a round of its own.
std::string Interpreter::pick_folder(std::string glob) {
  std::vector<std::string> folders = delegate_.expand_glob(glob);
  std::erase_if(folders, [](const std::string& path) { return !is_folder_on_disk(path, X_OK); });
  if (folders.empty()) return glob;
  if (folders.size() > Variables::max_alternatives) return {'/', unknown::text};
  return folders[scope_.pick("<folder>" + glob, folders.size())];
}

void Interpreter::try_cd(std::string_view path) {
  Directories& failed_in = failed_in_ ? *failed_in_ : failed_in_.emplace();
  const bool failure_ends_shell = !is_tested_ && scope_.text(pseudo::exits_on_error) == "on";
  if (!failure_ends_shell && !is_folder(resolve(path))) merge(failed_in, {directory()});
  change_directory(path);
}

bool Interpreter::is_folder(const std::string& path) {
  // This is how `$(mktemp -d)` looks.
  if (path == std::string{'/', unknown::data}) return true;
  if (!budget_.spend(Budget::units_per_command * (1 + folder_changes_.size()))) return false;
  for (const auto& [changed, is_made] : folder_changes_ | std::views::reverse) {
    if (is_made && (changed + '/').starts_with(path + '/')) return true;
    if (!is_made && matches_glob(changed + "/*", path + '/')) return false;
  }
  return is_known(path) && is_folder_on_disk(path, X_OK);
}

void Interpreter::make_folders(Fields paths, bool makes_parents) {
  bool succeeds = makes_parents;
  for (const Field& typed : paths) {
    const std::string path = resolve(typed.text);
    const bool is_possible = is_known(path) && budget_.spend(Budget::units_per_file) &&
                             (makes_parents || is_folder(Path(path).parent_path())) &&
                             can_make_folder(path);
    succeeds &= is_possible;
    if (is_possible && !is_conditional_) folder_changes_.push_back({path, true});
  }
  if (succeeds && !failed_in_) failed_in_.emplace();
}

void Interpreter::note_removal(std::string_view path) {
  folder_changes_.push_back({resolve(path), false});
}

Interpreter::Directories Interpreter::directories() {
  Directories paths;
  for (const Value& value : *scope_.variables().find(pseudo::directory)) {
    merge(paths, value.items);
    budget_.spend(value.items.front().size() / 8);
  }
  return paths;
}

void Interpreter::set_directories(const Directories& paths) {
  if (paths.empty() || paths == directories()) return;
  scope_.export_any_of("PWD", paths);
  scope_.export_any_of(pseudo::directory, paths);
}

void Interpreter::merge(Directories& into, const Directories& more) {
  for (const std::string& path : more) {
    const auto at = std::ranges::lower_bound(into, path);
    if (at == into.end() || *at != path) into.insert(at, path);
  }
  if (into.size() > Variables::max_alternatives) into = {{unknown::text}};
}

void Interpreter::note_return() {
  if (returned_in_ != nullptr) merge(*returned_in_, {directory()});
}

void Interpreter::run_until_return(const std::function<void()>& work) {
  Directories ends;
  const Override current(returned_in_, &ends);
  work();
  merge(ends, directories());
  set_directories(ends);
}

bool Interpreter::always_exits(const Script& script, bool is_in_callee) {
  return !script.empty() && !script.back().in_background && script.back().pipelines.size() == 1 &&
         always_exits(script.back().pipelines.front(), is_in_callee);
}

bool Interpreter::always_exits(const Pipeline& pipeline, bool is_in_callee) {
  const auto group_exits = [this](const Command& command, bool is_called) {
    const auto* group = std::get_if<Group>(&command.node);
    return group != nullptr && !group->is_subshell && always_exits(group->body, is_called);
  };
  if (pipeline.commands.size() != 1) return false;
  const auto* simple = std::get_if<SimpleCommand>(&pipeline.commands.front().node);
  if (simple == nullptr) return group_exits(pipeline.commands.front(), is_in_callee);
  const std::string_view name = command_name(*simple);
  if (is_in_callee) return name == "exit";
  if (const DefinedFunction* function = find_function(name)) {
    return group_exits(*function->body, true);
  }
  return name == "exit" || name == "break" || name == "continue" ||
         (name == "return" && returned_in_ != nullptr);
}

}  // namespace hubward::shell
