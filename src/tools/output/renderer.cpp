#include "tools/output/renderer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/config/settings.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "tools/output/field_selection.hpp"
#include "tools/output/strip_hidden.hpp"
#include "tools/output/tables.hpp"
#include "tools/output/token_estimate.hpp"
#include "tools/output/untrusted_text.hpp"

namespace hubward::api {
namespace {

constexpr std::size_t max_line_size = 600;
constexpr std::size_t max_excerpt_size = 6000;
constexpr int max_paging_attempts = 12;
constexpr std::size_t min_clipped_size = 100;
/// Claude Code refuses a result of over 25,000 tokens. The rest is left for the notes.
constexpr std::size_t max_data_tokens = 24'000;

/// Cuts every string to `max_size` bytes.
void clip(Json& data, std::size_t max_size) {
  for_each_string(data, [max_size](std::string& text) {
    if (text.size() > max_size) text = fmt::format("{}…", first_bytes(text, max_size));
  });
}

/// Returns the page budget that should bring a result of `size` bytes within `budget`.
std::size_t scaled(std::size_t page_budget, std::size_t size, std::size_t budget) {
  return page_budget * budget / size * 15 / 16;
}

std::vector<std::string> strip_prose(Json& data, std::span<const ItemSpec> items,
                                     const Presentation& presentation) {
  Stripped removed;
  for_each_item(data, items, "", [&](const Item& item) {
    const IsOwn is_own = [&] { return presentation.is_user && presentation.is_user(item.author); };
    for (const TextField& field : item.spec.texts) {
      if (field.kind != TextKind::prose) continue;
      for_each_at(item.value, field.path, [&](Json& value) {
        for_each_string(value, [&](std::string& text) { strip_hidden(text, removed, is_own); });
      });
    }
  });
  std::vector<std::string> notes;
  if (removed.html_comments) {
    notes.emplace_back("HTML comments were removed from the text. An edit keeps them.");
  }
  if (removed.invisible_characters) {
    notes.emplace_back("Invisible or direction-changing characters were removed from the text.");
  }
  return notes;
}

std::string laid_out(Json data, Layout layout, std::string_view author) {
  if (layout == Layout::csv) return as_csv(data);
  if (layout == Layout::json) return to_text(data);
  const std::string text = as_compact(std::move(data));
  return author.empty() ? text : add_markers(text, author);
}

}  // namespace

struct OutputRenderer::Rendering {
  ToolResult result;
  bool is_escaped = false;
  /// The attachment is sent this many times.
  std::size_t copies = 1;

  [[nodiscard]] std::string_view attached() const {
    return result.attachment && result.attachment->content
               ? std::string_view(*result.attachment->content)
               : "";
  }

  /// Returns the size in bytes, or more if the text has more tokens than its share of `budget`. A
  /// user who raises the budget raises the limit on tokens with it.
  [[nodiscard]] std::size_t size(std::size_t budget) const {
    const std::size_t bytes = result.text.size() + (copies * attached().size());
    if (bytes <= max_data_tokens) return bytes;
    const std::size_t tokens = max_tokens_in(result.text) + (copies * max_tokens_in(attached()));
    const std::size_t full_size = std::min<std::size_t>(budget, config::default_result_bytes);
    return std::max(bytes, tokens * full_size / max_data_tokens);
  }
};

ToolResult OutputRenderer::present(Reply reply, std::span<const ItemSpec> items,
                                   std::string_view repository,
                                   const Presentation& presentation) const {
  const FilterItems& filter_items = presentation.filter_items;
  select_fields(reply.data, reply.selection, items);
  std::vector<std::string> notes = strip_prose(reply.data, items, presentation);
  bool is_redacted = redact(reply.data);

  Result<Rendering> shown = fit(reply, [&](Page page) {
    // A pager may have brought in text from elsewhere.
    if (reply.pager && page.data != reply.data) is_redacted |= redact(page.data);
    if (filter_items) std::ranges::move(filter_items(page.data), std::back_inserter(page.notes));
    Rendering rendering{{.notes = std::move(page.notes), .attachment = std::move(page.attachment)}};
    if (std::optional<Attachment>& file = rendering.result.attachment) {
      redactor_.redact(file->uri);
      if (file->content && redactor_.redact(*file->content)) {
        is_redacted = true;
        if (file->is_binary) {
          rendering.result.notes.emplace_back(
              "A secret was replaced within the file, so these are not its exact bytes.");
        }
      }
      if (file->content && file->is_binary) file->content = base64(*file->content);
      if (presentation.repeats_file && !file->is_binary) rendering.copies = 2;
    }
    if (page.data.is_string()) {
      rendering.result.text = std::move(page.data.get_ref<std::string&>());
      return rendering;
    }
    const Marked marked = mark_untrusted(
        page.data, items, repository,
        presentation.layout == Layout::compact ? Marking::whole : Marking::each_text);
    rendering.is_escaped = marked.is_escaped;
    select_fields(page.data, reply.selection, {});
    if (std::optional<std::string> note = select_anywhere(page.data, presentation.fields))
      rendering.result.notes.push_back(*std::move(note));
    rendering.result.text = laid_out(std::move(page.data), presentation.layout, marked.author);
    return rendering;
  });
  if (!shown) return present(shown.error());

  ToolResult& result = shown->result;
  if (is_redacted &&
      (contains(result.text, Redactor::marker) || contains(shown->attached(), Redactor::marker))) {
    notes.push_back(fmt::format("Secrets were replaced by {}…].", Redactor::marker));
  }
  if (shown->is_escaped) {
    notes.push_back(
        fmt::format("Where the text itself holds an {} tag, its opening bracket is shown as &lt;.",
                    untrusted_tag_name));
  }
  result.notes.insert(result.notes.begin(), reply.notes.begin(), reply.notes.end());
  result.notes.insert(result.notes.end(), notes.begin(), notes.end());
  for (std::string& note : result.notes) note = sanitize_line(note);
  if (!trim(reply.output).empty()) result.notes.push_back(excerpt(reply.output));
  return std::move(result);
}

Result<OutputRenderer::Rendering> OutputRenderer::fit(
    Reply& reply, const std::function<Rendering(Page)>& render) const {
  const auto page_for = [&](std::size_t page_budget) {
    return reply.pager ? reply.pager(reply.data, page_budget) : Page{reply.data};
  };
  std::size_t page_budget = budget_;
  for (int attempt = 0; attempt < (reply.pager ? max_paging_attempts : 1); ++attempt) {
    Rendering shown = render(TRY(page_for(page_budget)));
    const std::size_t size = shown.size(budget_);
    if (size <= budget_) return shown;
    // A page may be far smaller than its budget, and still have too many tokens.
    const std::size_t used = shown.result.text.size() + shown.attached().size();
    page_budget = scaled(attempt < 2 ? page_budget : std::min(page_budget, used), size, budget_);
  }

  // The pager could not split the result, which may be one enormous comment, so strings are cut.
  Page page = TRY(page_for(page_budget));
  page.notes.push_back(fmt::format(
      "Text ending in … was cut to keep the result within {} bytes. The rest can be read on "
      "GitHub, or here if the user raises HUBWARD_RESULT_BYTES.",
      budget_));
  for (std::size_t max_size = budget_; max_size >= min_clipped_size; max_size = max_size * 7 / 8) {
    clip(page.data, max_size);
    if (Rendering shown = render(page); shown.size(budget_) <= budget_) return shown;
  }
  return fail(ErrorKind::refused, fmt::format("the result exceeds {} bytes", budget_),
              "Ask for less at once, or have the user raise HUBWARD_RESULT_BYTES.");
}

ToolResult OutputRenderer::present(const Error& error, std::string_view output) const {
  std::string text = sanitize_line(error.text());
  if (!trim(output).empty()) text += '\n' + excerpt(output);
  return {.text = to_text({{"error", text}}), .error_kind = error.kind, .error = text};
}

std::string OutputRenderer::excerpt(std::string_view output) const {
  std::string whole = redactor_.redacted(trim(output));
  escape_markers(whole);
  // Half of the budget is left for the rest. In JSON, one byte may take six.
  std::string_view end = whole;
  while (end.size() > max_excerpt_size || to_text(end).size() > budget_ / 2) {
    end.remove_prefix(first_bytes(end, (end.size() / 16) + 4).size());
  }
  return fmt::format("{}:\n{}", end.size() < whole.size() ? "The end of the output" : "Output",
                     add_markers(end, ""));
}

std::string OutputRenderer::sanitize_line(std::string_view text) const {
  std::string safe = abridged(redactor_.redacted(text), max_line_size);
  escape_markers(safe);
  return safe;
}

bool OutputRenderer::redact(Json& data) const {
  bool found = false;
  for_each_string(data, [&](std::string& text) { found |= redactor_.redact(text); });
  return found;
}

}  // namespace hubward::api
