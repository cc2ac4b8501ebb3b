// What a handler returns.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "base/result.hpp"

namespace hubward::gate {

struct Page {
  Json data;
  /// Our own remarks. They follow the data in a block of their own, so its shape stays the same.
  std::vector<std::string> notes;

  /// Says that there is more, and which arguments, added to the same call, give it. `what` tells
  /// what is missing, as a sentence without its full stop.
  void continues(std::string_view what, Json next_arguments);
};

/// Turns the whole of a result into the part that is shown, in about `room` bytes of JSON. The gate
/// calls it after redaction, so no cut can split a secret, and again with less room if need be.
using Pager = std::function<Result<Page>(const Json& whole, std::size_t room)>;

struct Reply {
  Json data;
  std::vector<std::string> notes;
  /// Needed if the data can be long. A handler does all its cutting here.
  Pager pager;
  /// What a program printed on the way. The gate shows its end, redacted and marked.
  std::string output;
  /// In place of the data, for a failure that `output` explains.
  std::optional<Error> failure;
};

/// Replaces the array `list` by as many of its first elements as fit into `room`, but at least
/// `least`. Returns whether any were dropped.
bool keep_what_fits(Json& list, std::size_t room, std::size_t least = 1);

}  // namespace hubward::gate
