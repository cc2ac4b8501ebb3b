#include "gate/presenter.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "gate/marking.hpp"

namespace hubward::gate {
namespace {

constexpr std::size_t longest_remark = 600;
constexpr std::size_t longest_excerpt = 6000;
constexpr int most_pagings = 12;
constexpr std::size_t shortest_clipped_text = 100;

struct Rendering {
  std::string text;
  bool defused = false;
};

/// Cuts every string to `longest` bytes.
void clip(Json& data, std::size_t longest) {
  for_each_string(data, [longest](std::string& text) {
    if (text.size() > longest) text = fmt::format("{}…", first_bytes(text, longest));
  });
}

/// The room that should bring a result of `size` bytes within `budget`.
std::size_t scaled(std::size_t room, std::size_t size, std::size_t budget) {
  return room * budget / size * 15 / 16;
}

}  // namespace

Answer Presenter::present(Reply reply, std::span<const Items> items,
                          std::string_view repository) const {
  const auto render = [&](Json data) {
    const bool defused = mark(data, items, repository);
    return Rendering{to_text(data), defused};
  };
  bool redacted = redact(reply.data);

  Page page;
  Rendering shown;
  if (!reply.pager) {
    page.data = std::move(reply.data);
    shown = render(page.data);
  }
  std::size_t room = budget_;
  for (int attempt = 0; reply.pager && attempt < most_pagings; ++attempt) {
    Result<Page> paged = reply.pager(reply.data, room);
    if (!paged) return present(paged.error());
    page = *std::move(paged);
    redacted |= redact(page.data);  // The pager may have brought in text from elsewhere.
    shown = render(page.data);
    if (shown.text.size() <= budget_) break;
    room = scaled(room, shown.text.size(), budget_);
  }

  // What a pager cannot split, such as one enormous comment.
  if (shown.text.size() > budget_) {
    for (std::size_t longest = budget_; shown.text.size() > budget_; longest = longest * 7 / 8) {
      if (longest < shortest_clipped_text) {
        return present({Fault::refused, fmt::format("the result exceeds {} bytes", budget_),
                        "Ask for less at once, or have the user raise HUBWARD_RESULT_BYTES."});
      }
      clip(page.data, longest);
      shown = render(page.data);
    }
    page.notes.push_back(fmt::format(
        "Text ending in … was cut to keep the result within {} bytes. The rest can be read on "
        "GitHub, or here if the user raises HUBWARD_RESULT_BYTES.",
        budget_));
  }

  if (redacted && contains(shown.text, Redactor::marker)) {
    page.notes.push_back(fmt::format("Secrets were replaced by {}…].", Redactor::marker));
  }
  if (shown.defused) {
    page.notes.push_back(
        fmt::format("Where the text itself holds an {} tag, its opening bracket is shown as &lt;.",
                    marker_name));
  }
  Answer answer{.text = std::move(shown.text)};
  for (const auto* notes : {&reply.notes, &page.notes}) {
    for (const std::string& note : *notes) answer.notes.push_back(remark(note));
  }
  if (!trim(reply.output).empty()) answer.notes.push_back(excerpt(reply.output));
  return answer;
}

Answer Presenter::present(const Error& error, std::string_view output) const {
  std::string text = remark(error.text());
  if (!trim(output).empty()) text += '\n' + excerpt(output);
  return {.text = to_text({{"error", text}}), .fault = error.fault};
}

std::string Presenter::excerpt(std::string_view output) const {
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

std::string Presenter::remark(std::string_view text) const {
  std::string safe = abridged(redactor_.redacted(text), longest_remark);
  defuse(safe);
  return safe;
}

bool Presenter::redact(Json& data) const {
  bool found = false;
  for_each_string(data, [&](std::string& text) { found |= redactor_.redact(text); });
  return found;
}

}  // namespace hubward::gate
