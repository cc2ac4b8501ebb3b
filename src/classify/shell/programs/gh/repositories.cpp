// `gh repo`, which also makes checkouts and remotes for the commands that follow it.
#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "classify/shell/programs/gh/commands.hpp"
#include "classify/shell/programs/git/push.hpp"
#include "enforce/policy/names.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

std::string address_of(const GhCall& call, const std::string& repository) {
  if (repository.empty()) return {shell::unknown::text};
  return std::ranges::count(repository, '/') > 1
             ? "https://" + repository
             : fmt::format("https://{}/{}", call.classifier.host(), repository);
}

/// Without an owner, the fork belongs to the user, whose name the classifier does not know.
std::string fork_of(const GhCall& call, std::string_view owner, std::string_view name) {
  if (name.empty() && call.repositories.size() == 1) name = base_name(*call.repositories.begin());
  return resolve_repo(call, fmt::format("{}/{}", owner, name));
}

policy::Visibility chosen_visibility(const Arguments& arguments) {
  using enum policy::Visibility;
  if (arguments.has("public")) return public_;
  if (arguments.dynamic_option) return unknown;
  if (arguments.has("internal")) return internal;
  return arguments.has("private") ? private_ : unknown;
}

/// The table of operations expects the visibility as an API parameter.
void write_creation(const GhCall& call, policy::Visibility visibility, const std::string& text) {
  Arguments arguments = call.arguments;
  const bool is_known = visibility != policy::Visibility::unknown;
  arguments.options.push_back(
      {.name = "visibility",
       .value = Field{is_known ? policy::name_of(visibility) : std::string{shell::unknown::text}}});
  GhCall{call.classifier, call.settings, arguments,        call.name_span,
         call.host,       call.command,  call.repositories}
      .add_write(text);
}

}  // namespace

void gh_repo_create(const GhCall& call) {
  const Arguments& arguments = call.arguments;
  const std::string_view name = arguments.operand(0);
  const std::string repository = resolve_repo(call, name);
  const GhCall created = call.with_repos({repository});
  const policy::Visibility visibility = chosen_visibility(arguments);
  std::string text = text_of(call);
  add_line(text, name);
  if (const Field* template_repo = arguments.value("template")) {
    call.with_repos({resolve_repo(call, template_repo->text)}).add_read();
  }
  write_creation(created, visibility, text);
  created.add_write_if_given("team");

  if (arguments.has("clone")) {
    remember_clone(call.classifier, address_of(call, repository), folder_for(name), "origin");
  }
  const Field* source = arguments.value("source");
  if (source == nullptr) return;
  if (arguments.has("push")) {
    add_classified(call.classifier,
                   {{.effect = Effect::push, .repository = repository, .visibility = visibility}},
                   call.name_span);
  }
  call.classifier.shell().change_directory(source->text);
  GitSettings source_settings(call.classifier);
  call.classifier.note_checkout(source_settings.folder());
  if (arguments.has("push"))
    report_first_push(call.classifier, source_settings, repository, call.name_span);
  source_settings.remember({"remote." + call.arguments.value_or("remote", "origin") + ".url",
                            address_of(call, repository)});
}

void gh_repo_fork(const GhCall& call) {
  const std::string owner = call.arguments.value_or("org", "");
  const std::string name = call.arguments.value_or("fork-name", "");
  call.add_write();
  const std::string address = address_of(call, fork_of(call, owner, name));
  if (call.arguments.has("remote")) {
    call.settings.remember(
        {"remote." + call.arguments.value_or("remote-name", "origin") + ".url", address});
  }
  if (call.arguments.has("clone")) {
    const std::string& source = *call.repositories.begin();
    const std::string folder = name.empty() ? folder_for(source) : name;
    remember_clone(call.classifier, address_of(call, source), folder, "upstream");
    remember_clone(call.classifier, address, folder, "origin");
  }
}

void gh_repo_clone(const GhCall& call) {
  call.add_read();
  const std::string_view folder = call.arguments.operand(1);
  remember_clone(call.classifier, address_of(call, *call.repositories.begin()),
                 folder.empty() || folder.starts_with('-') ? folder_for(call.arguments.operand(0))
                                                           : std::string(folder),
                 "origin");
}

/// With a repository named it changes a branch on GitHub, and otherwise the local one.
void gh_repo_sync(const GhCall& call) {
  const Field* source = call.arguments.value("source");
  if (source != nullptr) call.with_repos({resolve_repo(call, source->text)}).add_read();
  if (!call.arguments.operands.empty()) {
    call.add_write();
    return;
  }
  if (source == nullptr) call.add_read();
  if (const Option* force = call.arguments.find("force")) {
    call.classifier.add(Effect::hard_reset, force->span);
  }
}

void gh_repo_set_default(const GhCall& call) {
  const std::string name(call.arguments.operand(0));
  if (name.empty()) return;
  // Newer versions take a remote's name too.
  call.settings.remember({"remote." + name + ".gh-resolved", contains(name, '/') ? name : "base"});
}

}  // namespace hubward::guard::programs
