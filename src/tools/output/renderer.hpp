// The renderer is the last step of a call: it strips hidden text, redacts, pages, marks and caps.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/redactor.hpp"
#include "tools/api/items.hpp"
#include "tools/api/reply.hpp"

namespace hubward::api {

struct ToolResult {
  /// `text` is the tool's data, or `{"error": …}`.
  std::string text;
  std::vector<std::string> notes;
  std::optional<ErrorKind> error_kind;
  /// Binary content is in base64.
  std::optional<Attachment> attachment;
  /// The information-flow label is null unless the settings enable it.
  Json label;
  /// A held call has done nothing, and waits for the user's approval.
  bool is_held = false;
  /// After a failure, `error` is the message inside `text`.
  std::string error;
};

/// This callback removes the items that may not be shown from a page, and returns notes on them.
using FilterItems = std::function<std::vector<std::string>(Json& page)>;

enum class Layout : std::uint8_t { json, compact, csv };

struct Presentation {
  FilterItems filter_items;
  Layout layout = Layout::json;
  /// These are the fields to keep, for a tool whose handler does not select them.
  std::vector<std::string> fields;
  /// If set, a text file is sent both as a resource and as text.
  bool repeats_file = false;
  /// Returns whether the login is the user's.
  std::function<bool(std::string_view)> is_user;
};

class OutputRenderer {
 public:
  /// A result's text and attachment together never exceed `budget` bytes, nor by default 25,000
  /// tokens.
  OutputRenderer(const Redactor& redactor, std::size_t budget)
      : redactor_(redactor), budget_(budget) {}

  [[nodiscard]] ToolResult present(Reply reply, std::span<const ItemSpec> items,
                                   std::string_view repository,
                                   const Presentation& presentation = {}) const;
  [[nodiscard]] ToolResult present(const Error& error, std::string_view output = {}) const;

  /// Redacts, shortens and escapes a message of hubward's that may quote untrusted text.
  [[nodiscard]] std::string sanitize_line(std::string_view text) const;

 private:
  struct Rendering;

  Result<Rendering> fit(Reply& reply, const std::function<Rendering(Page)>& render) const;
  bool redact(Json& data) const;
  [[nodiscard]] std::string excerpt(std::string_view output) const;

  const Redactor& redactor_;
  std::size_t budget_;
};

}  // namespace hubward::api
