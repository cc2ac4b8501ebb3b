// What a request would do, in terms that every door shares.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/span.hpp"
#include "enforce/policy/set.hpp"

namespace hubward::policy {

enum class Effect : std::uint8_t {
#define EFFECT(name, extent, meaning) name,
#include "enforce/policy/effects.inc"
#undef EFFECT
};

enum class EffectScope : std::uint8_t { local, hosted, remote, wide };

constexpr EffectScope extent_of(Effect effect) {
  constexpr auto extents = std::to_array<EffectScope>({
#define EFFECT(name, extent, meaning) EffectScope::extent,
#include "enforce/policy/effects.inc"
#undef EFFECT
  });
  static_assert(extents.size() <= max_set_members);
  return extents.at(static_cast<std::size_t>(effect));
}

constexpr bool changes_github(Effect effect) {
  return extent_of(effect) == EffectScope::hosted || extent_of(effect) == EffectScope::remote;
}

/// Who can see something, from the fewest to the most.
enum class Visibility : std::uint8_t {
  unknown,
  personal,    ///< The user's own profile, which is theirs to tell anyone.
  restricted,  ///< GitHub's `private`.
  internal,    ///< All members of an enterprise.
  everyone,
};

/// How an effect is asked for.
enum class Means : std::uint8_t {
  command,  ///< By its name or an option.
  refspec,
  setting,  ///< Through git's configuration.
  api,      ///< By a request to the API, as with `gh api` or curl.
  tool,     ///< Through one of hubward's tools.
};

/// One program that a shell command starts.
struct Invocation {
  struct Operand {
    /// Empty if it is not known.
    std::optional<std::string> text;
    /// It follows an option of a program whose options are not known, so it may be its value.
    bool may_be_a_value = false;
  };

  static constexpr std::size_t max_operands = 8;

  /// Without its folder. `git-push` is `git` with the operand `push`.
  std::string program;
  /// The first `max_operands`, and so the subcommand. For git and gh, aliases are resolved.
  std::vector<Operand> operands;
  /// The options in force, without values, in every spelling: `-rf` also gives `-r` and `-f`, and
  /// git's `--del` gives `--delete` and `-d`.
  std::vector<std::string> flags;
  /// An unknown word looks as if it held more options.
  bool may_have_more_flags = false;
  /// Those of the variables that rules ask about which the command's own text exports to it.
  std::vector<std::pair<std::string, std::string>> variables;
  /// For gh: the hosts other than the configured one to which its words may lead it.
  std::vector<std::string> other_hosts;
  /// It stands in a loop of unknown length, and has been met there before.
  bool is_repeated = false;
  /// Its words after expansion, abridged, for messages.
  std::string text;
};

struct Action {
  Effect effect = Effect::read;
  /// `owner/name`; `owner` for what belongs to an account; `host/path` away from the configured
  /// host; the absolute path of a local repository; or "" if it is not known.
  std::string repository;
  std::string ref;
  std::vector<std::string> paths;
  /// Where the request itself settles it, as for a new repository. It goes before the repository's.
  Visibility visibility = Visibility::unknown;
  /// Of a leak: where the private data is from, in the form of `repository`.
  std::string source;
  Means means = Means::command;
  /// What it would send to GitHub, as far as that is known: titles, bodies, the content of files.
  std::string text;
  /// What is at stake, as a clause for a prompt, such as "gives sam admin access to o/r"; or "".
  std::string summary;

  // The rest concerns shell commands.
  /// Null for what the shell does itself, such as a redirection.
  std::shared_ptr<const Invocation> invocation;
  /// The words of the command that cause it.
  Span words;
  /// The script file that it stands in, or "".
  std::string script;
  /// If it only might happen: why that cannot be told, as a clause such as "the subcommand is not
  /// spelt out". The effects `unknown` and `unreadable` always have one.
  std::string doubt;

  bool operator==(const Action&) const = default;
};

using Actions = std::vector<Action>;

inline bool writes(const Action& action) { return action.effect != Effect::read; }

}  // namespace hubward::policy
