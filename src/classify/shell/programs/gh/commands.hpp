// Describes gh's commands: how their words are parsed, and which repository they target. The
// effects of a write are in the table of operations, under classify/github/.
#pragma once

#include <string>
#include <string_view>

#include "classify/github/request.hpp"
#include "classify/shell/classifier.hpp"
#include "classify/shell/programs/git/remotes.hpp"
#include "classify/shell/sent_content.hpp"

namespace hubward::guard::programs {

using classify::add_line;

/// A call is one run of gh, or of another client of GitHub's API.
struct GhCall {
  Classifier& classifier;
  GitSettings& settings;
  const Arguments& arguments;
  /// This spans the words from `gh` to the command's name.
  Span name_span;
  /// This is the host for names that do not include one. It may be partly unknown.
  std::string host;
  /// This is the canonical command name, such as "issue create" for `gh issue new`.
  std::string command;
  /// The functions below add their actions once for each of these repositories.
  Repositories repositories = {""};
  /// The writes get this as their `Action::item`.
  std::string item;

  void add_read() const;
  /// Looks `command` up in the table of operations, with the options as its parameters.
  void add_write(const std::string& text = {}) const;
  /// Adds the write for `command --option` if the option may be set. Returns whether it surely is.
  bool add_write_if_given(std::string_view option) const;

  [[nodiscard]] GhCall with_repos(Repositories others) const;
  [[nodiscard]] GhCall with_item(std::string_view other) const;
  [[nodiscard]] GhCall with_command(std::string other_command) const;
};

// content.cpp
/// Adds actions from the table of operations. `words` is the span that messages quote.
void add_classified(Classifier& classifier, const policy::Actions& actions, Span words,
                    Means means = Means::command);
/// Returns the text that the options send, one value per line.
std::string text_of(const GhCall& call);
/// Adds a write that sends `text`, the content of `files` and, if `takes_input`, the input.
void send_files(const GhCall& call, std::string text, Fields files, bool takes_input);

// target_repo.cpp finds the repositories or accounts that a command targets.
Repositories no_repo(const GhCall& call);
/// Uses `-R`, then GH_REPO, then the checkout's repository.
Repositories base_repo(const GhCall& call);
/// Returns the repositories of the issues or pull requests that the operands name.
Repositories item_repos(const GhCall& call);
/// Uses the first operand, or else the checkout's repository.
Repositories operand_repo(const GhCall& call);
/// Uses `--org` or `--user`, and is otherwise like `base_repo`.
Repositories scope_repo(const GhCall& call);
/// Uses `--owner` or `--org`.
Repositories owner_account(const GhCall& call);
/// Returns whether `address` is on the configured host. Any other host is recorded in the
/// invocation.
bool note_host(Classifier& classifier, std::string_view address);
/// Prefixes a repository or an account with the host of `address`, unless it is the configured one.
std::string with_host(Classifier& classifier, std::string_view address, std::string_view repo);
/// Accepts `[HOST/]OWNER/NAME` or an address.
std::string resolve_repo(const GhCall& call, std::string_view name);
std::string resolve_account(const GhCall& call, std::string_view name);
/// Returns what a search's `repo:`, `org:` and `user:` name, and "" if it may cover more.
Repositories scopes_of(const GhCall& call, std::string_view query);

struct GhCommand {
  /// Both lists are space-separated. `verbs` is empty if the noun is the whole command, and `*`
  /// matches the verbs that no earlier row has.
  std::string_view nouns;
  std::string_view verbs;
  /// This lists every option with a value or a letter, except those that `gh_options` adds.
  std::string_view options;
  /// The handler is null if the command has no effect to report.
  void (*handler)(const GhCall&) = nullptr;
  Repositories (*find_repos)(const GhCall&) = base_repo;
};

// commands.cpp
/// Maps an alternative name of a noun or a verb, such as `ls`, to its main name.
std::string_view canonical_gh_name(std::string_view word);
bool is_gh_noun(std::string_view noun);
const GhCommand* find_gh_command(std::string_view noun, std::string_view verb);
/// Adds gh's common options to a table for `parse_arguments`.
std::string gh_options(std::string_view own);
/// Handles an extension or an unlisted command, which may send any of its words.
void gh_unlisted(const GhCall& call);

// gh.cpp
/// Runs the handler of a command whose words have been parsed.
void classify_gh_command(Classifier& classifier, const GhCommand& command,
                         const Arguments& arguments, Span name_span, std::string name);

// repositories.cpp
void gh_repo_create(const GhCall& call);
void gh_repo_fork(const GhCall& call);
void gh_repo_clone(const GhCall& call);
void gh_repo_sync(const GhCall& call);
void gh_repo_set_default(const GhCall& call);

// api.cpp
void gh_api(const GhCall& call);

// api_request.cpp
/// Splits a URL, or an endpoint without a host, into `path` and `query`.
classify::ApiRequest request_to(std::string_view address);

/// Returns the value of the last header of that name, or "".
std::string_view header_value(Fields headers, std::string_view name);

/// Adds the request's actions. `host` is its URL or host, and `method` is the span of the words
/// that set the method.
void add_request(Classifier& classifier, classify::ApiRequest request, Fields headers,
                 std::string_view host, Span method);

// aliases.cpp
void gh_alias_set(const GhCall& call);
void gh_alias_import(const GhCall& call);
/// Runs each possible expansion of the alias `name`, and returns whether there is any.
bool run_gh_alias(Classifier& classifier, const Field& name, Fields arguments);

}  // namespace hubward::guard::programs
