// What a handler returns.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "base/result.hpp"

namespace hubward::api {

/// A file that follows the result's text, as an MCP resource. It is not marked.
struct Attachment {
  std::string uri;
  std::string media_type;
  /// With none, it is only a link.
  std::optional<std::string> content;
  bool is_binary = false;
};

struct Page {
  /// A string is shown as it is, and not as JSON.
  Json data;
  /// Our own remarks. They follow the data in a block of their own, so its shape stays the same.
  std::vector<std::string> notes;

  std::optional<Attachment> attachment;

  /// Notes that there is more, and which arguments, added to the same call, give it. `what` tells
  /// what is missing, as a sentence without its full stop.
  void goes_on(std::string_view what, const Json& next_arguments);
  /// The same, and puts `truncated` and `next` into the data.
  void continues(std::string_view what, Json next_arguments);
};

/// Turns the whole of a result into the part that is shown, in about `room` bytes of JSON. The tool
/// runner calls it after redaction, so no cut can split a secret, and again with less room if need
/// be.
using Pager = std::function<Result<Page>(const Json& whole, std::size_t room)>;

/// The fields that the caller wants of each item at a path. With no names, all of them.
struct Selection {
  std::string_view at;
  std::vector<std::string> names;
};

struct Reply {
  Json data;
  std::vector<std::string> notes;
  /// Needed if the data can be long. A handler does all its cutting here.
  Pager pager;
  /// The tool runner selects, since it still needs each item's author and repository.
  Selection selection;
  /// What a program printed on the way. The tool runner shows its end, redacted and marked.
  std::string output;
  /// In place of the data, for a failure that `output` explains.
  std::optional<Error> failure;
};

/// Replaces the array `list` by as many of its first elements as fit into `room`, but at least
/// `least`. Returns whether any were dropped.
bool keep_what_fits(Json& list, std::size_t room, std::size_t least = 1);

}  // namespace hubward::api
