// gh's commands, each with its table of options.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "guard/programs/git/remotes.hpp"
#include "guard/reader.hpp"
#include "guard/sent_content.hpp"

namespace hubward::guard::programs {

using policy::Visibility;

struct GhCall {
  Reader& reader;
  GitSettings& settings;
  const Arguments& arguments;
  /// From `gh` to the command's name.
  Span named;
  /// Where a name without a host is. It may be partly unknown.
  std::string host;
  Means means = Means::command;
  /// Each function below adds one action for each of them.
  Repositories repositories = {""};

  void add(Effect effect, Span words) const;
  void suspect(Effect effect, Span words, std::string_view reason) const;
  void read() const;
  /// Takes the effect, ref, paths, visibility and text of `action`.
  void write(const policy::Action& action) const;

  [[nodiscard]] GhCall at(Repositories others) const;
};

// places.cpp: the repositories or accounts that a command is about.
Repositories nowhere(const GhCall& call);
/// `-R`, GH_REPO or the checkout's.
Repositories in_base(const GhCall& call);
/// Of the issues or pull requests that the operands name.
Repositories in_items(const GhCall& call);
/// The first operand, or the checkout's.
Repositories in_operand(const GhCall& call);
/// `--org`, `--user`, or as `in_base`.
Repositories in_scope(const GhCall& call);
/// `--owner` or `--org`.
Repositories of_owner(const GhCall& call);
/// Notes the host of `address` in the invocation, unless it is the configured one. Returns whether
/// it is that.
bool note_host(Reader& reader, std::string_view address);
/// From `[HOST/]OWNER/NAME` or an address.
std::string repository_named(const GhCall& call, std::string_view name);
std::string account_named(const GhCall& call, std::string_view name);
/// What a search's `repo:`, `org:` and `user:` name, and "" if it may reach further.
Repositories scopes_of(const GhCall& call, std::string_view query);

struct GhCommand {
  /// Each is a list between spaces. There are no verbs if the noun is the whole command, and `*`
  /// stands for those that no earlier row has.
  std::string_view nouns;
  std::string_view verbs;
  /// All that have a value or a letter, but for those that `gh_options` adds.
  std::string_view options;
  /// Null if it touches nothing.
  void (*read)(const GhCall&) = nullptr;
  Repositories (*find)(const GhCall&) = in_base;
};

std::span<const GhCommand> gh_commands();
const GhCommand* find_gh_command(std::string_view noun, std::string_view verb);
/// As `read_arguments` takes them.
std::string gh_options(std::string_view own);

// sending.cpp
/// What the options give to be sent, in lines.
std::string text_of(const GhCall& call);
void add_line(std::string& text, std::string_view line);
bool names_copilot(std::string_view logins);

// repositories.cpp
void gh_repo_create(const GhCall& call);
void gh_repo_fork(const GhCall& call);
void gh_repo_clone(const GhCall& call);
void gh_repo_edit(const GhCall& call);
void gh_repo_sync(const GhCall& call);
void gh_repo_set_default(const GhCall& call);
/// `owner` and `name` are the copy's, or "".
void add_fork(const GhCall& call, std::string_view owner, std::string_view name);

// commands.cpp
void if_given(const GhCall& call, std::string_view option, Effect effect);

// api.cpp
void gh_api(const GhCall& call);

// aliases.cpp
void gh_alias_set(const GhCall& call);
void gh_alias_import(const GhCall& call);
/// Runs each meaning that `name` may have, and returns whether it has any.
bool run_gh_alias(Reader& reader, const Field& name, Fields arguments);

}  // namespace hubward::guard::programs
