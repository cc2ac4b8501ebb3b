// What a request would do, in terms that every door shares.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/span.hpp"

namespace hubward::policy {

enum class Effect : std::uint8_t {
#define EFFECT(name, reach) name,
#include "policy/effects.inc"
#undef EFFECT
};

/// How a shell command asks for an effect.
enum class Means : std::uint8_t {
  command,  ///< By its name or an option.
  refspec,
  setting,  ///< Through git's configuration.
  api,      ///< Through `gh api`.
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
  /// Its words after expansion, abridged, for messages.
  std::string text;
};

struct Action {
  Effect effect = Effect::read;
  /// `owner/name`, or the absolute path of a local repository; "" if it is not known.
  std::string repository;
  std::string ref;
  std::vector<std::string> paths;

  // The rest concerns shell commands.
  Means means = Means::command;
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
