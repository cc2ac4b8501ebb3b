// The commands of gh that matter to the guard, each with its table of options.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "guard/reader.hpp"

namespace hubward::guard::programs {

struct GhCall {
  Reader& reader;
  const Arguments& arguments;
  /// From `gh` to the command's name.
  Span named;
  /// `owner/name`, or "".
  std::string repository;

  void add(Effect effect, Span words, Means means = Means::command) const {
    reader.add(effect, words, means).repository = repository;
  }
};

struct GhCommand {
  std::string_view noun;
  /// Its name first, then gh's other names for it. None if the noun is the whole command.
  std::string_view verbs;
  /// As `read_arguments` takes them: all that have a value or a letter.
  std::string_view options;
  void (*read)(const GhCall&) = nullptr;
};

std::span<const GhCommand> gh_commands();

// api.cpp
void gh_api(const GhCall& call);

// aliases.cpp
void gh_alias_set(const GhCall& call);
void gh_alias_import(const GhCall& call);
/// Runs each meaning that `name` may have, and returns whether it has any.
bool run_gh_alias(Reader& reader, const Field& name, Fields arguments);

}  // namespace hubward::guard::programs
