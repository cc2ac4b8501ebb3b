#include "tools/output/renderer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "tools/output/strip_hidden.hpp"
#include "tools/output/untrusted_text.hpp"

namespace hubward::api {
namespace {

constexpr std::size_t longest_remark = 600;
constexpr std::size_t longest_excerpt = 6000;
constexpr int most_pagings = 12;
constexpr std::size_t shortest_clipped_text = 100;

/// Cuts every string to `max_size` bytes.
void clip(Json& data, std::size_t longest) {
  for_each_string(data, [longest](std::string& text) {
    if (text.size() > longest) text = fmt::format("{}…", first_bytes(text, longest));
  });
}

/// Returns the page budget that should bring a result of `size` bytes within `budget`.
std::size_t scaled(std::size_t room, std::size_t size, std::size_t budget) {
  return room * budget / size * 15 / 16;
}

std::vector<std::string> clean_prose(Json& data, std::span<const Items> items) {
  Cleaned removed;
  for_each_item(data, items, "", [&](const Item& item) {
    for (const TextField& field : item.kind.texts) {
      if (field.writing != TextKind::prose) continue;
      for_each_at(item.value, field.at, [&](Json& value) {
        for_each_string(value, [&](std::string& text) { clean(text, removed); });
      });
    }
  });
  std::vector<std::string> notes;
  if (removed.html_comments) {
    notes.emplace_back("HTML comments, which GitHub does not show, were removed from the text.");
  }
  if (removed.invisible_characters) {
    notes.emplace_back("Invisible or direction-changing characters were removed from the text.");
  }
  return notes;
}

/// Drops the fields that were not asked for, other than those that `items` need.
void select_fields(Json& data, const Selection& selection, std::span<const Items> items) {
  if (selection.names.empty()) return;
  std::vector<std::string_view> kept(selection.names.begin(), selection.names.end());
  for (const Items& kind : items) {
    for (std::string_view path : {kind.author, kind.repository}) {
      kept.push_back(take_until(path, '/'));
    }
  }
  for_each_at(data, selection.at, [&](Json& item) {
    Json selected = Json::object();
    for (const auto& [name, value] : item.items()) {
      if (std::ranges::find(kept, name) != kept.end()) selected[name] = std::move(value);
    }
    item = std::move(selected);
  });
}

}  // namespace

struct OutputRenderer::Rendering {
  ToolResult answer;
  bool is_defused = false;

  [[nodiscard]] std::string_view attached() const {
    return answer.attachment && answer.attachment->content
               ? std::string_view(*answer.attachment->content)
               : "";
  }
  [[nodiscard]] std::size_t size() const { return answer.text.size() + attached().size(); }
};

ToolResult OutputRenderer::present(Reply reply, std::span<const Items> items,
                                   std::string_view repository,
                                   const FilterItems& filter_items) const {
  select_fields(reply.data, reply.selection, items);
  std::vector<std::string> notes = clean_prose(reply.data, items);
  bool is_redacted = redact(reply.data);

  Result<Rendering> shown = fit(reply, [&](Page page) {
    // A pager may have brought in text from elsewhere.
    if (reply.pager && page.data != reply.data) is_redacted |= redact(page.data);
    if (filter_items) std::ranges::move(filter_items(page.data), std::back_inserter(page.notes));
    Rendering rendering{{.notes = std::move(page.notes), .attachment = std::move(page.attachment)}};
    if (std::optional<Attachment>& file = rendering.answer.attachment) {
      redactor_.redact(file->uri);
      if (file->content && redactor_.redact(*file->content)) {
        is_redacted = true;
        if (file->is_binary) {
          rendering.answer.notes.emplace_back(
              "A secret was replaced within the file, so these are not its exact bytes.");
        }
      }
      if (file->content && file->is_binary) file->content = base64(*file->content);
    }
    if (page.data.is_string()) {
      rendering.answer.text = std::move(page.data.get_ref<std::string&>());
      return rendering;
    }
    rendering.is_defused = mark(page.data, items, repository);
    select_fields(page.data, reply.selection, {});
    rendering.answer.text = to_text(page.data);
    return rendering;
  });
  if (!shown) return present(shown.error());

  ToolResult& answer = shown->answer;
  if (is_redacted &&
      (contains(answer.text, Redactor::marker) || contains(shown->attached(), Redactor::marker))) {
    notes.push_back(fmt::format("Secrets were replaced by {}…].", Redactor::marker));
  }
  if (shown->is_defused) {
    notes.push_back(
        fmt::format("Where the text itself holds an {} tag, its opening bracket is shown as &lt;.",
                    marker_name));
  }
  answer.notes.insert(answer.notes.begin(), reply.notes.begin(), reply.notes.end());
  answer.notes.insert(answer.notes.end(), notes.begin(), notes.end());
  for (std::string& note : answer.notes) note = remark(note);
  if (!trim(reply.output).empty()) answer.notes.push_back(excerpt(reply.output));
  return std::move(answer);
}

Result<OutputRenderer::Rendering> OutputRenderer::fit(
    Reply& reply, const std::function<Rendering(Page)>& render) const {
  const auto page_for = [&](std::size_t room) {
    return reply.pager ? reply.pager(reply.data, room) : Page{reply.data};
  };
  std::size_t room = budget_;
  for (int attempt = 0; attempt < (reply.pager ? most_pagings : 1); ++attempt) {
    Rendering shown = render(TRY(page_for(room)));
    if (shown.size() <= budget_) return shown;
    room = scaled(room, shown.size(), budget_);
  }

  // The pager could not split the result, which may be one enormous comment, so strings are cut.
  Page page = TRY(page_for(room));
  page.notes.push_back(fmt::format(
      "Text ending in … was cut to keep the result within {} bytes. The rest can be read on "
      "GitHub, or here if the user raises HUBWARD_RESULT_BYTES.",
      budget_));
  for (std::size_t longest = budget_; longest >= shortest_clipped_text; longest = longest * 7 / 8) {
    clip(page.data, longest);
    if (Rendering shown = render(page); shown.size() <= budget_) return shown;
  }
  return fail(ErrorKind::refused, fmt::format("the result exceeds {} bytes", budget_),
              "Ask for less at once, or have the user raise HUBWARD_RESULT_BYTES.");
}

ToolResult OutputRenderer::present(const Error& error, std::string_view output) const {
  std::string text = remark(error.text());
  if (!trim(output).empty()) text += '\n' + excerpt(output);
  return {.text = to_text({{"error", text}}), .fault = error.fault, .error = text};
}

std::string OutputRenderer::excerpt(std::string_view output) const {
  std::string whole = redactor_.redacted(trim(output));
  defuse(whole);
  // Half of the budget is left for the rest. In JSON, one byte may take six.
  std::string_view end = whole;
  while (end.size() > longest_excerpt || to_text(end).size() > budget_ / 2) {
    end.remove_prefix(first_bytes(end, (end.size() / 16) + 4).size());
  }
  return fmt::format("{}:\n{}", end.size() < whole.size() ? "The end of the output" : "Output",
                     marked(end, ""));
}

std::string OutputRenderer::remark(std::string_view text) const {
  std::string safe = abridged(redactor_.redacted(text), longest_remark);
  defuse(safe);
  return safe;
}

bool OutputRenderer::redact(Json& data) const {
  bool found = false;
  for_each_string(data, [&](std::string& text) { found |= redactor_.redact(text); });
  return found;
}

}  // namespace hubward::api
