// A handler returns a `Reply`, from which the tool runner shows one `Page`.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "base/result.hpp"

namespace hubward::api {

/// An attachment follows the result's text as an MCP resource. It gets no untrusted-text markers.
struct Attachment {
  std::string uri;
  std::string media_type;
  /// An attachment without content is only a link.
  std::optional<std::string> content;
  bool is_binary = false;
};

struct Page {
  /// A string is shown as it is, and not as JSON.
  Json data;
  /// hubward's notes follow the data in a separate block, so the data's shape stays the same.
  std::vector<std::string> notes;

  std::optional<Attachment> attachment;

  /// Adds a note on which arguments, added to the same call, return the rest. `what` says what is
  /// missing, as a sentence without its full stop.
  void note_next(std::string_view what, const Json& next_arguments);
  /// Calls `note_next`, and also puts `truncated` and `next` into the data.
  void mark_truncated(std::string_view what, Json next_arguments);
};

/// A pager cuts a whole result down to about `budget` bytes of JSON. The tool runner calls it after
/// redaction, so no cut can split a secret, and calls it again with a smaller budget if the page is
/// still too large.
using Pager = std::function<Result<Page>(const Json& whole, std::size_t budget)>;

/// A selection names the fields to keep of each item at `path`. No names means all fields.
struct Selection {
  std::string_view path;
  std::vector<std::string> names;
};

struct Reply {
  Json data;
  std::vector<std::string> notes;
  /// A reply whose data can be long needs a pager. A handler must not cut the data anywhere else.
  Pager pager;
  /// The tool runner applies the selection, since it first needs each item's author and repository.
  Selection selection;
  /// `output` is what a child process printed. The tool runner shows its end, redacted and marked.
  std::string output;
  /// `failure` replaces the data for an error that `output` explains.
  std::optional<Error> failure;
};

/// Truncates the array `list` to the elements that fit into `budget` bytes, but keeps at least
/// `min_items`. Returns whether any were dropped.
bool truncate_to_fit(Json& list, std::size_t budget, std::size_t min_items = 1);

}  // namespace hubward::api
