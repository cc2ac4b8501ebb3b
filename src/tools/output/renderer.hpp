// The way out of the tool runner: clean, redact, page, mark, cap.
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

/// What a caller gets.
struct ToolResult {
  /// The tool's data, or `{"error": …}`.
  std::string text;
  std::vector<std::string> notes;
  std::optional<ErrorKind> fault;
  /// Binary content is in base64.
  std::optional<Attachment> attachment;
  /// The result's information-flow label, if the settings ask for it.
  Json label;
  /// It did nothing, and waits for a person.
  bool is_held = false;
  /// Of a failure: the message that `text` holds.
  std::string error;
};

/// Takes out of a page what may not be shown, and gives notes on that.
using FilterItems = std::function<std::vector<std::string>(Json& page)>;

class OutputRenderer {
 public:
  /// No answer's text and attachment together are longer than `budget` bytes.
  OutputRenderer(const Redactor& redactor, std::size_t budget)
      : redactor_(redactor), budget_(budget) {}

  [[nodiscard]] ToolResult present(Reply reply, std::span<const Items> items,
                                   std::string_view repository,
                                   const FilterItems& filter_items = {}) const;
  [[nodiscard]] ToolResult present(const Error& error, std::string_view output = {}) const;

  /// A line of our own that may quote anything, made fit to show.
  [[nodiscard]] std::string remark(std::string_view text) const;

 private:
  struct Rendering;

  Result<Rendering> fit(Reply& reply, const std::function<Rendering(Page)>& render) const;
  bool redact(Json& data) const;
  [[nodiscard]] std::string excerpt(std::string_view output) const;

  const Redactor& redactor_;
  std::size_t budget_;
};

}  // namespace hubward::api
