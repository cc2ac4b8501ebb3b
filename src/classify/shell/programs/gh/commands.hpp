// gh's commands: how their words are parsed, and which repository they are about. What a write
// does is in the table of operations, under classify/github/.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "classify/github/request.hpp"
#include "classify/shell/classifier.hpp"
#include "classify/shell/programs/git/remotes.hpp"
#include "classify/shell/sent_content.hpp"

namespace hubward::guard::programs {

using classify::add_line;

/// One run of gh, or of another client of GitHub's API.
struct GhCall {
  Classifier& classifier;
  GitSettings& settings;
  const Arguments& arguments;
  /// From `gh` to the command's name.
  Span named;
  /// Where a name without a host is. It may be partly unknown.
  std::string host;
  /// The command with its usual name, such as "issue create" for `gh issue new`.
  std::string command;
  /// Each function below adds its actions for each of them.
  Repositories repositories = {""};

  void add(Effect effect, Span words) const;
  void read() const;
  /// Looks `command` up in the table of operations, with the options as its parameters.
  void write(const std::string& text = {}) const;
  /// Does so for `command --option` if that option is given, and returns whether it certainly is.
  bool write_if_given(std::string_view option) const;

  [[nodiscard]] GhCall at(Repositories others) const;
  [[nodiscard]] GhCall as(std::string other_command) const;
};

// content.cpp
/// Adds what the table of operations has found. `words` are those to point at.
void add_classified(Classifier& classifier, const policy::Actions& actions, Span words,
                    Means means);
/// What the options give to be sent, in lines.
std::string text_of(const GhCall& call);

// target_repo.cpp: the repositories or accounts that a command is about.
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
bool note_host(Classifier& classifier, std::string_view address);
/// Puts the host of `address` before a repository or an account, unless it is the configured one.
std::string place_on(Classifier& classifier, std::string_view address, std::string_view place);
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

// commands.cpp
/// Gives the usual name for a noun or a verb that gh has several names for.
std::string_view usual_gh_name(std::string_view word);
bool is_gh_noun(std::string_view noun);
const GhCommand* find_gh_command(std::string_view noun, std::string_view verb);
/// As `read_arguments` takes them.
std::string gh_options(std::string_view own);
/// For an extension or a command that is not listed, which may send any of its words.
void gh_unlisted(const GhCall& call);

// gh.cpp
/// Runs the handler of a command whose words have been parsed.
void read_gh_command(Classifier& classifier, const GhCommand& command, const Arguments& arguments,
                     Span named, std::string name);

// repositories.cpp
void gh_repo_create(const GhCall& call);
void gh_repo_fork(const GhCall& call);
void gh_repo_clone(const GhCall& call);
void gh_repo_sync(const GhCall& call);
void gh_repo_set_default(const GhCall& call);

// api.cpp
void gh_api(const GhCall& call);

// aliases.cpp
void gh_alias_set(const GhCall& call);
void gh_alias_import(const GhCall& call);
/// Runs each meaning that `name` may have, and returns whether it has any.
bool run_gh_alias(Classifier& classifier, const Field& name, Fields arguments);

}  // namespace hubward::guard::programs
