#include "guard/programs/git/discarding.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

using snapshot::Peril;
using snapshot::Rewriting;
using snapshot::Words;
using Found = std::optional<Peril>;

/// Empty, which stands for the whole tree, if some are not known.
Words pathspecs_in(Fields operands, const Arguments& arguments) {
  Words pathspecs = shell::texts_of(operands);
  const bool are_told =
      !arguments.has("pathspec-from-file") && std::ranges::all_of(pathspecs, shell::is_known);
  return are_told ? pathspecs : Words();
}

Words refs_named(std::string_view folder, Fields names) {
  Words refs;
  for (const Field& name : names) {
    const bool is_told = !is_open(name.text) && name.text != "-" && !contains(name.text, '{');
    refs.push_back(std::string(folder) + (is_told ? name.text : ""));
  }
  return refs;
}

Peril whole_rewriting(const Arguments& arguments, Words sources = {}) {
  return {.rewriting = Rewriting{.sources = std::move(sources),
                                 .enters_submodules = arguments.has("recurse-submodules")},
          .ends_operation = true};
}

Found of_reset(const GitCall& call) {
  const Arguments& arguments = call.arguments;
  if (!arguments.has("hard") && !arguments.has("merge") && !arguments.open_word) return {};
  const std::string_view target = arguments.operand(0);
  Peril peril = whole_rewriting(arguments);
  if (target.empty()) return peril;
  peril = whole_rewriting(arguments, {std::string(target)});
  peril.moves_branch = true;
  // An earlier part of the text may have switched to the branch that moves.
  if (const std::string branch = call.settings.branch(); branch != call.settings.stored_branch()) {
    peril.refs = {"refs/heads/" + branch};
  }
  return peril;
}

Found of_clean(const GitCall& call) {
  const Arguments& arguments = call.arguments;
  if (arguments.has("dry-run")) return {};
  Words words = arguments.open_word ? Words{"-d", "-x", "-ff"} : Words();
  for (const Option& option : arguments.options) {
    if (option.is_on && !arguments.open_word && contains("dxXf", option.letter)) {
      words.push_back({'-', option.letter});
    }
    if (option.value && shell::is_known(option.value->text))
      words.push_back("--exclude=" + option.value->text);
  }
  Words pathspecs = pathspecs_in(arguments.operands, arguments);
  if (pathspecs.size() < arguments.operands.size()) pathspecs = {std::string(snapshot::whole_tree)};
  words.emplace_back("--");
  std::ranges::move(pathspecs, std::back_inserter(words));
  return Peril{.cleaning = std::move(words)};
}

Found of_switch(const GitCall& call) {
  const Arguments& arguments = call.arguments;
  const std::string_view target = arguments.operand(0);
  const bool discards = arguments.has("force") || arguments.has("discard-changes") ||
                        arguments.has("merge") || arguments.open_word;
  const Field* replaced =
      arguments.has("B") ? arguments.value("B") : arguments.value("force-create");
  if (!discards && replaced == nullptr) return {};
  Peril peril = whole_rewriting(
      arguments, target.empty() ? Words() : Words{target == "-" ? "@{-1}" : std::string(target)});
  peril.moves_head =
      !target.empty() || replaced != nullptr || arguments.has("b") || arguments.has("create");
  if (replaced == nullptr) return peril;
  peril.refs = refs_named("refs/heads/", {replaced, 1});
  if (!discards && !peril.refs.front().ends_with('/')) peril.needs_ref = peril.refs.front();
  return peril;
}

Found of_checkout(const GitCall& call) {
  const Arguments& arguments = call.arguments;
  const Fields operands = arguments.operands;
  const auto may_be_path = [&](const std::string& word) {
    return is_open(word) || word == "." || word.starts_with(':') ||
           is_present(call.reader.shell().resolve(word));
  };
  const bool makes_branch = arguments.has("b") || arguments.has("B") || arguments.has("orphan");
  const bool starts_with_path = !operands.empty() && may_be_path(operands.front().text);
  std::size_t revisions = operands.empty() || starts_with_path ? 0 : 1;
  if (arguments.before_dashes) revisions = *arguments.before_dashes;
  const bool takes_paths =
      operands.size() > revisions || arguments.has("patch") || arguments.has("pathspec-from-file");
  if (makes_branch || !takes_paths) return of_switch(call);
  // An unknown word is more often a branch than a path.
  if (operands.size() == 1 && !arguments.before_dashes && !shell::is_known(operands.front().text)) {
    return of_switch(call).value_or(Peril{.rewriting = Rewriting(), .is_unlikely = true});
  }
  return Peril{.rewriting =
                   Rewriting{.pathspecs = pathspecs_in(operands.subspan(revisions), arguments),
                             .sources = shell::texts_of(operands.first(revisions)),
                             .enters_submodules = arguments.has("recurse-submodules")}};
}

/// git takes a word for a branch if there is one, even if a file has that name too.
Found of_ambiguous_checkout(const GitCall& call) {
  const Arguments& arguments = call.arguments;
  const std::string word(arguments.operand(0));
  if (arguments.operands.size() != 1 || arguments.before_dashes || is_open(word) ||
      !is_present(call.reader.shell().resolve(word))) {
    return {};
  }
  Found peril = of_switch(call);
  if (peril) peril->needs_ref = "refs/heads/" + word;
  return peril;
}

Found of_restore(const GitCall& call) {
  const Arguments& arguments = call.arguments;
  return Peril{.rewriting =
                   Rewriting{.pathspecs = pathspecs_in(arguments.operands, arguments),
                             .sources = shell::texts_of(arguments.values("source")),
                             .spares_files = arguments.has("staged") &&
                                             !arguments.has("worktree") && !arguments.open_word,
                             .enters_submodules = arguments.has("recurse-submodules")}};
}

Found of_checkout_index(const GitCall& call) {
  const Arguments& arguments = call.arguments;
  if (!arguments.has("force") || arguments.has("prefix")) return {};
  return Peril{.rewriting = Rewriting{pathspecs_in(arguments.operands, arguments)}};
}

Found of_rm(const GitCall& call) {
  const Arguments& arguments = call.arguments;
  if (!arguments.has("force") || arguments.has("dry-run")) return {};
  return Peril{.rewriting = Rewriting{.pathspecs = pathspecs_in(arguments.operands, arguments),
                                      .spares_files = arguments.has("cached"),
                                      .takes_unchanged = true}};
}

Found of_read_tree(const GitCall& call) {
  const Arguments& arguments = call.arguments;
  if (!arguments.has("reset") || !arguments.has("u") || arguments.has("dry-run")) return {};
  return Peril{.rewriting = Rewriting{.sources = shell::texts_of(arguments.operands)}};
}

Found of_operation(const GitCall& call) {
  const bool skips = call.arguments.has("skip");
  if (!skips && !call.arguments.has("abort")) return {};
  // Where it will stop next is not known.
  Peril peril = whole_rewriting(call.arguments, skips ? Words{{shell::unknown::text}} : Words());
  peril.aborts = peril.moves_branch = true;
  return peril;
}

Found of_stash(const GitCall& call) {
  const std::string_view verb = call.arguments.operand(0);
  if (!is_among(verb, "drop clear")) return {};
  const std::string_view named = call.arguments.operand(1);
  Peril peril{.stash = std::string(named)};
  if (named.empty() || parse_integer(named)) {
    peril.stash = "stash@{" + std::string(named.empty() ? "0" : named) + "}";
  }
  auto& has_moved = call.reader.memory().has_moved;
  // The numbers shift with each that comes or goes.
  if (verb == "clear" || has_moved.into_a_stash || has_moved.out_of_a_stash) peril.stash = "";
  if (has_moved.into_a_stash) peril.rewriting.emplace();
  return peril;
}

Found of_branch(const GitCall& call) {
  const Arguments& arguments = call.arguments;
  const Fields names = arguments.operands;
  const bool is_forced = arguments.has("force");
  if (arguments.has("D") || (is_forced && arguments.has("delete"))) {
    return Peril{.refs =
                     refs_named(arguments.has("remotes") ? "refs/remotes/" : "refs/heads/", names)};
  }
  if (names.empty() || !(is_forced || arguments.has("M") || arguments.has("C"))) return {};
  const bool renames = arguments.has("M") || arguments.has("move");
  const bool has_source = renames || arguments.has("C") || arguments.has("copy");
  Peril peril{.refs = refs_named("refs/heads/", has_source ? names.last(1) : names.first(1))};
  if (!peril.refs.front().ends_with('/')) peril.needs_ref = peril.refs.front();
  if (!renames) return peril;
  const std::string current = call.settings.branch();
  const std::string source = names.size() > 1 ? names.front().text : current;
  if (source == names.back().text) return {};
  peril.refs.push_back("refs/heads/" + source);
  peril.moves_head = source == current;
  return peril;
}

Found of_tag(const GitCall& call) {
  const Fields names = call.arguments.operands;
  if (call.arguments.has("delete")) return Peril{.refs = refs_named("refs/tags/", names)};
  if (!call.arguments.has("force") || names.empty()) return {};
  return Peril{.refs = refs_named("refs/tags/", names.first(1))};
}

Found of_update_ref(const GitCall& call) {
  const std::string_view name = call.arguments.operand(0);
  if (!call.arguments.has("d") || !name.starts_with("refs/")) return {};
  if (name == "refs/stash") return Peril{.stash = ""};
  return Peril{.refs = refs_named("", Fields(call.arguments.operands).first(1))};
}

Found of_worktree(const GitCall& call) {
  const Arguments& arguments = call.arguments;
  if (arguments.operand(0) != "remove" || arguments.operand(1).empty()) return {};
  return Peril{.removed_tree = std::string(arguments.operand(1)),
               .is_unlikely = !arguments.has("force")};
}

Found of_submodule(const GitCall& call) {
  if (call.arguments.operand(0) != "update" || !call.arguments.has("force")) return {};
  return Peril{.is_in_each_submodule = true, .rewriting = Rewriting(), .moves_head = true};
}

constexpr std::string_view checkout_options =
    "b= B= orphan= f,force m,merge p,patch t,track=? conflict= pathspec-from-file= "
    "recurse-submodules=?";

constexpr auto discarding_commands = std::to_array<Discarder>({
    {"reset", "hard merge mixed recurse-submodules=?", of_reset},
    {"clean", "n,dry-run f,force e,exclude=", of_clean},
    {"checkout", checkout_options, of_checkout},
    {"checkout", checkout_options, of_ambiguous_checkout},
    {"switch",
     "c,create= C,force-create= orphan= f,force discard-changes m,merge t,track=? conflict= "
     "recurse-submodules=?",
     of_switch},
    {"restore", "s,source= S,staged W,worktree conflict= pathspec-from-file= recurse-submodules=?",
     of_restore},
    {"rm", "f,force n,dry-run cached pathspec-from-file=", of_rm},
    {"checkout-index", "f,force prefix= stage=", of_checkout_index},
    {"read-tree", "reset n,dry-run", of_read_tree},
    {"merge rebase am cherry-pick revert", "abort skip m,message= x,exec=", of_operation},
    {"stash", "m,message=", of_stash},
    {"branch", "d,delete f,force m,move c,copy r,remotes", of_branch},
    {"tag", "d,delete f,force m,message= F,file= u,local-user=", of_tag},
    {"update-ref", "m=", of_update_ref},
    {"submodule", "f,force", of_submodule},
    {"worktree", "f,force b= B= reason=", of_worktree},
});

}  // namespace

std::span<const Discarder> discarders() { return discarding_commands; }

}  // namespace hubward::guard::programs
