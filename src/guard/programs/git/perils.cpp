// Puts a command that discards work in its place: in a folder, and after what the text does first.
#include <algorithm>

#include "guard/programs/git/discarding.hpp"
#include "shell/editing.hpp"
#include "shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

using snapshot::Peril;
using snapshot::Words;

/// The snapshot is taken before the whole text, so it has to allow for what comes first.
void widen(Peril& peril, const Memory& memory) {
  const auto& has_moved = memory.has_moved;
  if (!has_moved.anything) return;
  peril.ends_operation |=
      (has_moved.out_of_the_index || has_moved.into_a_stash) && (peril.rewriting || peril.cleaning);
  if (peril.rewriting && !peril.rewriting->spares_files) {
    peril.bystanders = Words{"-d", "--", std::string(snapshot::whole_tree)};
    if (has_moved.out_of_a_stash) peril.stash = "";
  }
  if (!peril.cleaning) return;
  // What is ignored now may not be then.
  peril.bystanders = Words{"-d", "-X"};
  if (has_moved.out_of_the_index) peril.rewriting.emplace();
}

void note_moves(std::string_view name, const Arguments& arguments, Memory& memory) {
  auto& has_moved = memory.has_moved;
  has_moved.anything |= is_among(name,
                                 "add stage commit stash fetch pull remote checkout switch restore "
                                 "reset rm mv merge rebase cherry-pick revert am apply");
  has_moved.out_of_the_index |= is_among(name, "reset rm") || arguments.has("staged");
  if (name != "stash") return;
  const std::string_view verb = arguments.operand(0);
  has_moved.out_of_a_stash |= is_among(verb, "pop drop branch");
  has_moved.into_a_stash |= !is_among(verb, "pop drop branch apply list show clear");
}

/// Returns whether it is worth a snapshot. A checkout that the text makes has nothing to lose yet.
bool locate(Peril& peril, Reader& reader, GitSettings& settings) {
  const std::optional<git::GitFolder>& folder = settings.folder();
  std::error_code unreadable;
  if (folder && reader.memory().new_checkouts.contains(folder->top) &&
      (!is_present(folder->top) || std::filesystem::is_empty(folder->top, unreadable))) {
    return false;
  }
  const auto resolved = [&](std::string_view variable) {
    const std::optional<std::string> value = reader.variable(variable);
    return value ? reader.shell().resolve(*value) : "";
  };
  peril.git_folder = resolved("GIT_DIR");
  peril.work_tree = resolved("GIT_WORK_TREE");
  std::string directory = reader.shell().resolve(".");
  if (const auto& [start, each] = reader.memory().submodule_walk; directory == each) {
    directory = start;
    peril.is_in_each_submodule = true;
  }
  const auto is_told = [](const std::string& path) {
    return shell::is_known(path) && (!shell::is_glob(path) || is_present(path));
  };
  if (is_told(directory) && is_told(peril.git_folder) && is_told(peril.work_tree) &&
      !is_open(peril.removed_tree)) {
    peril.directory = directory;
    return true;
  }
  return !peril.is_unlikely;
}

}  // namespace

void note_perils(Reader& reader, GitSettings& settings, Fields words) {
  const std::string_view name = words.front().text;
  Arguments arguments;
  for (const Discarder& discarder : discarders()) {
    if (!is_among(name, discarder.names)) continue;
    arguments = read_arguments(words.subspan(1), discarder.options, Dialect::git);
    std::optional<Peril> peril =
        arguments.has("help") ? std::nullopt : discarder.read({reader, settings, arguments, {}});
    if (!peril || !locate(*peril, reader, settings)) continue;
    widen(*peril, reader.memory());
    snapshot::Perils& perils = *reader.perils();
    // Each is compared with those before it.
    if (reader.shell().budget().spend(perils.size()) && std::ranges::count(perils, *peril) == 0)
      perils.push_back(*std::move(peril));
  }
  note_moves(name, arguments, reader.memory());
}

}  // namespace hubward::guard::programs
