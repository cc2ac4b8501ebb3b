// `git push`, which forces and deletes through options, refspecs and settings.
#include "classify/shell/programs/git/push.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "classify/shell/programs/git/remotes.hpp"
#include "protocols/git/refspec.hpp"
#include "protocols/shell/unknown.hpp"
#include "protocols/shell/value_edit.hpp"

namespace hubward::guard::programs {
namespace {

using CheckedId = std::function<std::optional<std::string>(const std::string& ref)>;

void classify_refspec(Classifier& classifier, std::string_view text, Span words, Means means,
                      const CheckedId& checked_id = {}) {
  const git::Refspec refspec = git::Refspec::parse(text);
  const std::string ref = shell::for_display(git::short_name(refspec.destination));
  if (refspec.deletes()) {
    classifier.add(Effect::delete_ref, words, means).ref = ref;
  } else if (refspec.forces) {
    policy::Action& action = classifier.add(Effect::force_push, words, means);
    action.ref = ref;
    if (checked_id) action.old_id = checked_id(branch_ref(ref));
  }
}

/// Returns whether only a substitution precedes the colon. Even one with predictable output prints
/// nothing if it fails.
bool starts_with_output(std::string_view typed) {
  std::string word(typed.substr(0, typed.rfind(':')));
  std::erase(word, '"');
  return (word.starts_with("$(") && word.ends_with(')')) ||
         (word.starts_with('`') && word.ends_with('`'));
}

void check_empty_source(Classifier& classifier, const Field& word) {
  const git::Refspec refspec = git::Refspec::parse(word.text);
  if (!refspec.has_colon || refspec.source.empty() || refspec.destination.empty()) return;
  if (std::ranges::all_of(refspec.source, shell::is_unknown) ||
      starts_with_output(word.span.in(classifier.shell().text()))) {
    policy::Action& action = classifier.add(Effect::delete_ref, word.span, Means::refspec);
    action.ref = shell::for_display(git::short_name(refspec.destination));
    action.uncertainty = "its source may turn out empty";
    action.summary = "deletes the ref if the text before the colon is empty";
  }
}

/// Returns remote names or addresses.
std::set<std::string> remotes_of_push(const GitCall& call) {
  const Arguments& arguments = call.arguments;
  const Field* named =
      arguments.operands.empty() ? arguments.value("repo") : arguments.operands.data();
  std::set<std::string> remotes;
  for (const std::string& name :
       named != nullptr ? std::set{named->text} : default_remotes(call.settings, Direction::push)) {
    std::set<std::string> members = members_of_group(call.settings, name);
    // An older git knows no groups.
    if (members.empty() || !call.settings.all("remote." + name + ".url").empty()) {
      members.insert(name);
    }
    remotes.merge(members);
  }
  return remotes;
}

/// The pushes that git then makes in submodules are not inspected.
bool pushes_submodules(const GitCall& call) {
  std::vector<std::string> modes = shell::texts_of(call.arguments.values("recurse-submodules"));
  if (modes.empty()) modes = call.settings.possible("push.recursesubmodules");
  const std::optional<git::GitFolder>& folder = call.settings.folder();
  return !modes.empty() && is_among(modes.back(), "on-demand only") && folder &&
         is_present(folder->top / ".gitmodules");
}

/// A refspec with no colon takes its target, and its force, from a configured one that it fits.
bool is_mapped_by(std::string_view configured, const Field& refspec) {
  consume_prefix(configured, "+");
  const std::string_view source = take_until(configured, ':');
  if (contains(refspec.text, ':')) return false;
  return std::ranges::any_of(std::array{"", "refs/heads/", "refs/tags/"},
                             [&](const std::string& prefix) {
                               return shell::matches_glob(source, prefix + refspec.text) ||
                                      prefix + std::string(source) == refspec.text;
                             });
}

void classify_remote_settings(const GitCall& call, const std::string& remote, Fields refspecs) {
  const Arguments& arguments = call.arguments;
  const std::string mirror = "remote." + remote + ".mirror";
  const std::string push = "remote." + remote + ".push";
  for (const std::string& value : call.settings.possible(mirror)) {
    classify_push_setting(call.classifier, {mirror, value}, call.classifier.span());
  }
  if (arguments.has_any("all branches") || (refspecs.empty() && arguments.has("tags"))) return;
  for (const std::string& value : call.settings.all(push)) {
    if (refspecs.empty() || std::ranges::any_of(refspecs, std::bind_front(is_mapped_by, value))) {
      classify_push_setting(call.classifier, {push, value}, call.classifier.span());
    }
  }
}

/// An unknown word is assumed to be a remote or a branch, unless it is where neither is expected:
/// before the remote, or unquoted after a complete `remote branch`.
std::optional<Span> possible_option(const GitCall& call) {
  const std::vector<Field>& operands = call.arguments.operands;
  if (operands.size() > 1 && shell::is_unknown(operands[0].text[0]) &&
      shell::known_suffix(operands[0].text).empty()) {
    const std::string& next = operands[1].text;
    if (is_among(next, "origin upstream") ||
        !call.settings.all("remote." + next + ".url").empty()) {
      return operands[0].span;
    }
  }
  for (std::size_t index = 2; index < operands.size(); ++index) {
    const Field& word = operands[index];
    if (word.may_split && word.text == std::string{shell::unknown::text} &&
        shell::is_known(operands[1].text) && operands[1].text != "tag") {
      return word.span;
    }
  }
  return call.arguments.dynamic_option;
}

void classify_push(const GitCall& call, const std::string& remote, std::string_view repository) {
  constexpr auto effects =
      std::to_array<std::pair<std::string_view, Effect>>({{"force", Effect::force_push},
                                                          {"mirror", Effect::mirror_push},
                                                          {"prune", Effect::prune_push},
                                                          {"delete", Effect::delete_ref},
                                                          {"D", Effect::delete_ref}});
  Classifier& classifier = call.classifier;
  const Arguments& arguments = call.arguments;
  const Fields refspecs = arguments.operands_from(1);
  const PushTarget target = PushTarget::find(call, remote, std::string(repository));
  const Destinations destinations = destinations_of(call, remote);
  for (const Field& refspec : refspecs) check_empty_source(classifier, refspec);
  const CheckedId checked_id =
      [&, findings = report_push(call, target, destinations)](const std::string& ref) {
        return target.checked_id(ref, findings);
      };
  for (const auto& [name, effect] : effects) {
    const Option* option = arguments.find(name);
    if (option == nullptr) continue;
    // Mirroring and pruning reach refs that this clone does not have.
    if (destinations.empty() || is_among(name, "mirror prune")) {
      classifier.add(effect, option->span);
      continue;
    }
    for (const Destination& destination : destinations) {
      policy::Action& action = classifier.add(effect, option->span);
      action.ref = shell::for_display(git::short_name(destination.ref));
      if (effect == Effect::force_push) action.old_id = checked_id(destination.ref);
    }
  }
  for (const Field& refspec : refspecs) {
    classify_refspec(classifier, refspec.text, refspec.span, Means::refspec, checked_id);
  }
  if (call.settings.is_folder_guessed()) {
    classifier.add_possible(Effect::unreadable, call.name_span,
                            "its folder is known only when it runs", Means::refspec);
  }
  if (target.is_github && pushes_submodules(call)) {
    classifier.add_possible(Effect::unreadable, call.name_span, "it also pushes submodules",
                            Means::refspec);
  }
  // An unknown remote is most likely the default one.
  for (const std::string& name : shell::is_known(remote)
                                     ? std::set{remote}
                                     : default_remotes(call.settings, Direction::push)) {
    classify_remote_settings(call, name, refspecs);
  }
  if (call.settings.has_dynamic_key()) {
    classifier.add_possible(Effect::force_push, classifier.span(), unknown_git_setting,
                            Means::setting);
  }
  if (arguments.has("dry-run")) return;
  if (const std::optional<Span> word = possible_option(call)) {
    classifier.add_possible(Effect::force_push, *word, unknown_options);
  }
  if (arguments.has("stdin")) {
    classifier.add_possible(Effect::force_push, call.name_span, "its refspecs come from its input");
  }
}

}  // namespace

void classify_push_setting(Classifier& classifier, const git::ConfigEntry& entry, Span words) {
  if (!entry.key.starts_with("remote.")) return;
  if (entry.key.ends_with(".mirror") && git::is_true(entry.value)) {
    classifier.add(Effect::mirror_push, words, Means::setting);
  }
  if (!entry.key.ends_with(".push")) return;
  classify_refspec(classifier, entry.value, words, Means::setting);
  if (shell::is_unknown(entry.value[0])) {
    classifier.add_possible(Effect::force_push, words, "the refspec is known only when it runs",
                            Means::setting);
  }
}

void git_subtree_push(const GitCall& call) {
  const std::string remote(call.arguments.operand(1));
  const git::Refspec refspec = git::Refspec::parse(call.arguments.operand(2));
  const Destination destination{
      branch_ref(refspec.destination),
      call.settings.history().tips_of(refspec.has_colon ? refspec.source : "HEAD")};
  const Field* prefix = call.arguments.value("prefix");
  const bool is_known = prefix != nullptr && shell::is_known(prefix->text);
  std::string folder = is_known ? (Path(prefix->text) / "").lexically_normal() : "";
  if (folder == ".") folder.clear();
  for (const std::string& repository : Remotes(call.classifier, call.settings).pushed_to(remote)) {
    call.classifier.with_repo(repository, [&] {
      report_push(call, PushTarget::find(call, remote, repository), {destination}, folder);
      if (!refspec.forces) return;
      call.classifier.add(Effect::force_push, call.arguments.operands[2].span, Means::refspec).ref =
          shell::for_display(refspec.destination);
    });
  }
}

void git_push(const GitCall& call) {
  Classifier& classifier = call.classifier;
  const Arguments& arguments = call.arguments;
  start_option_programs(call);
  if (arguments.has("dry-run") && !arguments.dynamic_option) return;

  const auto add_effects = [&] {
    const Remotes remotes(classifier, call.settings);
    const std::size_t units = shell::joined(arguments.operands).text.size() +
                              arguments.operands.size() * shell::Budget::units_per_command +
                              arguments.options.size();
    for (const std::string& remote : remotes_of_push(call)) {
      for (const std::string& repository : remotes.pushed_to(remote)) {
        classifier.with_repo(repository, [&] { classify_push(call, remote, repository); });
        if (!classifier.shell().budget().spend(units)) return;
      }
    }
  };
  if (arguments.has("dry-run")) {
    classifier.as_possible(unknown_options, add_effects);
  } else {
    add_effects();
  }
}

}  // namespace hubward::guard::programs
