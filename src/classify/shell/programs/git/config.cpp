// The commands that change git's settings, and with them what later commands do.

#include "classify/shell/programs/git/commands.hpp"
#include "classify/shell/programs/git/history.hpp"
#include "classify/shell/programs/git/remotes.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

void store(const GitCall& call, git::ConfigEntry entry) {
  classify_push_setting(call.classifier, entry, call.classifier.span());
  start_helper_in(call.classifier, entry);
  call.classifier.state().stored_git_settings.push_back(std::move(entry));
}

void remember_remote(const GitCall& call, std::string_view verb) {
  const std::string name(call.arguments.operand(1));
  const std::string other(call.arguments.operand(2));
  if (is_among(verb, "add set-url") && !call.arguments.has("delete")) {
    const char* key = call.arguments.has("push") ? ".pushurl" : ".url";
    call.settings.remember({"remote." + name + key, other});
  }
  if (verb != "rename") return;
  const std::string old_section = "remote." + name;
  const std::string new_section = "remote." + other;
  for (const char* key : {".url", ".pushurl"}) {
    for (std::string& address : call.settings.all(old_section + key)) {
      call.settings.remember({new_section + key, std::move(address)});
    }
  }
}

}  // namespace

void git_init(const GitCall& call) {
  call.classifier.shell().make_folders(call.arguments.operands, true);
  note_changed_paths(call);
  const std::optional<git::GitFolder> made =
      remember_checkout(call.classifier, call.arguments.operand(0), {}, true);
  if (!made) return;
  std::vector<std::string> names = shell::texts_of(call.arguments.values("initial-branch"));
  if (names.empty()) names = call.settings.possible("init.defaultbranch");
  History(call.classifier, made).switch_to(names.empty() ? "master" : names.back());
}

void git_config(const GitCall& call) {
  const Arguments& arguments = call.arguments;
  Fields operands = arguments.operands;
  std::string_view verb = "set";
  if (is_among(arguments.operand(0), "set get list unset edit remove-section rename-section")) {
    verb = operands.front().text;
    operands = operands.subspan(1);
  }
  for (const Option& option : arguments.options) {
    if (option.name.starts_with("get") ||
        is_among(option.name, "list unset unset-all remove-section rename-section edit")) {
      verb = option.name;
    }
  }
  const bool only_reads =
      verb.starts_with("get") || verb == "list" || (verb == "set" && operands.size() < 2);
  if (only_reads) return;
  if (const Field* file = arguments.value("file"))
    call.classifier.note_write(*file, PathAccess::file);
  if (operands.empty()) return;

  const std::string key = git::canonical_key(operands.front().text);
  const bool is_of_remote = key.starts_with("remote.");
  if (verb == "remove-section" && is_of_remote) {
    call.classifier.add(Effect::remove_remote, call.classifier.span(), Means::setting);
  }
  if (verb != "set") return;
  if (is_of_remote && (key.ends_with(".url") || key.ends_with(".pushurl"))) {
    call.classifier.add(Effect::redirect_remote, call.classifier.span(), Means::setting);
  }
  store(call, {key, operands[1].text});
}

void git_remote(const GitCall& call) {
  const std::string_view verb = call.arguments.operand(0);
  if (verb.empty()) return;
  const Span name_span = merge_spans(call.name_span, call.arguments.operands.front().span);
  if (is_dynamic(verb)) {
    call.classifier.add_possible(Effect::remove_remote, name_span, unknown_git_command);
  }
  if (is_among(verb, "remove rm")) call.classifier.add(Effect::remove_remote, name_span);
  if (verb == "set-url") call.classifier.add(Effect::redirect_remote, name_span);
  if (verb == "update") {
    for (const std::string& name : Remotes(call.classifier, call.settings).names()) {
      add_remote_read(call, name);
      note_fetch(call, name);
    }
  }
  if (verb == "add" && call.arguments.has("fetch")) {
    add_remote_read(call, std::string(call.arguments.operand(2)));
  }
  remember_remote(call, verb);
  const Option* mirror = call.arguments.find("mirror");
  if (verb == "add" && mirror != nullptr && !(mirror->value && mirror->value->text == "fetch")) {
    store(call, {"remote." + std::string(call.arguments.operand(1)) + ".mirror", "true"});
  }
}

void git_clone(const GitCall& call) {
  Classifier& classifier = call.classifier;
  const Arguments& arguments = call.arguments;
  for (const Field& setting : arguments.values("config")) store(call, inline_setting(setting.text));
  for (const Field& program : arguments.values("upload-pack")) classifier.start_shell(program);
  // Making a mirror is harmless. Pushing from it is not.
  if (arguments.has("mirror")) {
    classifier.state().stored_git_settings.push_back({"remote.origin.mirror", "true"});
  }
  if (arguments.operands.empty()) return;
  const std::string_view address = arguments.operand(0);
  std::string folder = folder_for(address) + (arguments.has_any("bare mirror") ? ".git" : "");
  if (arguments.operands.size() > 1) {
    folder = arguments.operand(1);
    classifier.note_write(arguments.operands[1], PathAccess::file);
  }
  for (const std::string& repository : Remotes(classifier, call.settings).cloned_from(address)) {
    add_repo_read(call, repository);
  }
  remember_clone(classifier, address, folder, arguments.value_or("origin", "origin"),
                 arguments.value_or("branch", ""));
}

}  // namespace hubward::guard::programs
