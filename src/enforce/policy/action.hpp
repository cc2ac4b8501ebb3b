// An action is what a request would do, in terms that all entry points share.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/span.hpp"
#include "base/text.hpp"
#include "enforce/policy/set.hpp"

namespace hubward::policy {

enum class Effect : std::uint8_t {
#define EFFECT(name, extent, meaning) name,
#include "enforce/policy/effects.inc"
#undef EFFECT
};

enum class EffectScope : std::uint8_t { local, hosted, remote, wide };

constexpr EffectScope scope_of(Effect effect) {
  constexpr auto scopes = std::to_array<EffectScope>({
#define EFFECT(name, extent, meaning) EffectScope::extent,
#include "enforce/policy/effects.inc"
#undef EFFECT
  });
  static_assert(scopes.size() <= max_set_members);
  return scopes.at(static_cast<std::size_t>(effect));
}

constexpr bool changes_github(Effect effect) {
  return scope_of(effect) == EffectScope::hosted || scope_of(effect) == EffectScope::remote;
}

/// These effects say how a request is spelled. Another action says what it does.
constexpr bool names_only_method(Effect effect) {
  return effect == Effect::rest_delete || effect == Effect::graphql_delete;
}

/// Visibilities are ordered from the smallest audience to the largest.
enum class Visibility : std::uint8_t {
  unknown,
  personal,  ///< The user may share their own profile with anyone.
  private_,  ///< Only invited people can see it.
  internal,  ///< All members of an enterprise can see it.
  public_,
};

/// The means is the channel through which an effect is requested.
enum class Means : std::uint8_t {
  command,  ///< A command's name or option requests it.
  refspec,
  setting,  ///< git's configuration causes it.
  api,      ///< A request to the API causes it, as with `gh api` or curl.
  tool,     ///< One of hubward's tools requests it.
};

/// An invocation is one program that a shell command starts.
struct Invocation {
  struct Operand {
    /// The text is absent if it cannot be determined.
    std::optional<std::string> text;
    /// The operand follows an option of an unfamiliar program, and may be that option's value.
    bool may_be_a_value = false;
  };

  static constexpr std::size_t max_operands = 8;

  /// The name has no folder. `git-push` is `git` with the operand `push`.
  std::string program;
  /// Only the first `max_operands` are kept. For git and gh, aliases are resolved.
  std::vector<Operand> operands;
  /// Each option is listed without its value, in every spelling: `-rf` also gives `-r` and `-f`,
  /// and git's `--del` gives `--delete` and `-d`.
  std::vector<std::string> flags;
  /// An undetermined word may expand to more options.
  bool may_have_more_flags = false;
  /// The command itself exports these variables. Only those that rules test are listed.
  std::vector<std::pair<std::string, std::string>> variables;
  /// A run of gh may contact these hosts, beside the configured one.
  std::vector<std::string> other_hosts;
  /// The invocation is in a loop of unknown length, and an earlier iteration was seen already.
  bool is_repeated = false;
  /// Messages quote this abridged form of the expanded words.
  std::string text;
};

struct Action {
  Effect effect = Effect::read;
  /// The target is `owner/name`; `owner` for what belongs to an account; `host/path` on another
  /// host; the absolute path of a local repository; or "" if it is unknown.
  std::string repository;
  std::string ref;
  std::vector<std::string> paths;
  /// A visibility that the request states, as for a new repository, overrides the repository's.
  Visibility visibility = Visibility::unknown;
  /// For a leak, the source names where the private data came from, in the form of `repository`.
  std::string source;
  Means means = Means::command;
  /// The text is what would be sent to GitHub, as far as known: titles, bodies and file contents.
  std::string text;
  /// The summary is a clause for a prompt, such as "gives sam admin access to o/r", or "".
  std::string summary;
  /// The item is a pull request's number or head branch, a release's tag, `gist_item`, or "".
  std::string item;
  /// A grant covers only this variant of the effect, unless it is "". It is a plural, such as
  /// "re-runs".
  std::string variant;
  /// A rewrite drops only the user's own commits if the branch is at this id, or absent for "".
  std::optional<std::string> old_id;
  bool creates_branch = false;
  /// This instance of a risky effect is known to be low in risk, so the tier `everyday` lets it
  /// pass.
  bool is_routine = false;

  // The remaining members apply only to shell commands.
  /// The invocation is null for what the shell does itself, such as a redirection.
  std::shared_ptr<const Invocation> invocation;
  /// For a commit, these are the arguments of `git_commit` that would make it, as JSON.
  std::string tool_arguments;
  /// The span marks the words of the command that cause the action.
  Span span;
  /// The action occurs in this script file, or in the command itself if this is "".
  std::string script;
  /// If the action only might happen, this clause says why that cannot be determined. The effects
  /// `unknown` and `unreadable` always have one.
  std::string uncertainty;

  bool operator==(const Action&) const = default;
};

using Actions = std::vector<Action>;

inline constexpr std::string_view gist_item = "a gist";
inline constexpr std::string_view rerun_variant = "re-runs";
inline constexpr std::string_view plain_merge_variant = "merges without --admin";

inline bool writes(const Action& action) { return action.effect != Effect::read; }

/// GitHub runs the files in this folder, with access to the repository's secrets.
inline bool is_workflow(std::string_view path) {
  return lowered(path).starts_with(".github/workflows/");
}

}  // namespace hubward::policy
