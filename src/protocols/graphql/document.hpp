// Parses an executable GraphQL document by the specification of October 2021. The result keeps what
// decides which fields run with which arguments, and drops aliases, types and directives.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "base/result.hpp"

namespace hubward::graphql {

/// Selections and values nest at most this deep.
inline constexpr std::size_t max_depth = 64;

/// A variable is held as an object with this one key, which no input object can have.
inline constexpr std::string_view variable_key = "$";

struct Selection {
  enum class Kind : std::uint8_t { field, fragment_spread, inline_fragment };

  Kind kind = Kind::field;
  /// This is the field's own name, not its alias, or the name of the fragment that is spread.
  std::string name;
  /// Enum values and numbers are held as strings.
  Json arguments;
  std::vector<Selection> selections;
};

enum class OperationType : std::uint8_t { query, mutation, subscription };

struct Operation {
  OperationType type = OperationType::query;
  std::string name;
  /// This object has the default value of each variable, by name.
  Json defaults;
  std::vector<Selection> selections;
};

struct Document {
  std::vector<Operation> operations;
  std::map<std::string, std::vector<Selection>, std::less<>> fragments;
};

Result<Document> parse(std::string_view text);

enum class Depth : std::uint8_t { top_level, all };

/// Lists an operation's fields, with each fragment expanded once.
std::vector<const Selection*> fields_of(const Operation& operation, const Document& document,
                                        Depth depth);

/// Returns whether the text is a valid document that has only queries.
bool is_read_only(std::string_view text);

}  // namespace hubward::graphql
