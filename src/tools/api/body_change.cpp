#include "tools/api/body_change.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "tools/output/shown_text.hpp"

namespace hubward::tools {
namespace {

api::ShownText as_shown(const StoredText& stored, const api::Context& context) {
  return {std::string(stored.text), context.redactor,
          [&] { return context.github.is_viewer(stored.author); }};
}

}  // namespace

Result<std::string> rewritten(const StoredText& stored, std::string_view text,
                              const api::Context& context) {
  if (stored.text.empty()) return std::string(text);
  // The limit on tokens can cut a page at this size.
  constexpr std::int64_t least_page_bytes = 18'000;
  const std::int64_t page_bytes = std::min(least_page_bytes, context.settings.result_bytes / 2);
  return as_shown(stored, context).with_changes(text, static_cast<std::size_t>(page_bytes));
}

bool BodyChange::clears(std::string_view field) const {
  return std::ranges::count(clear, field) > 0;
}

Result<> BodyChange::resolve(const Json& item, const api::Context& context) {
  const std::string_view author = string_at(item, "user/login");
  const std::string_view stored = clears("body") ? "" : string_at(item, "body");
  if (!title.empty()) title = TRY(rewritten({string_at(item, "title"), author}, title, context));
  if (!body.empty() && !body_edits.empty())
    return fail(ErrorKind::usage, "give either body or body_edits");
  if (!body.empty()) body = TRY(rewritten({stored, author}, body, context));
  if (body_edits.empty()) return {};

  const api::ShownText shown = as_shown({stored, author}, context);
  std::string edited = shown.text();
  for (std::size_t number = 0; const auto& [old_text, new_text] : body_edits) {
    TRY(apply_edit(edited, {replace_all(old_text, "\r\n", "\n"), new_text}, ++number, "the body"));
  }
  body = TRY(shown.with_changes(edited));
  return {};
}

api::Binding<BodyChange> body_edits() {
  return api::list_of("body_edits", &BodyChange::body_edits,
                      "Instead of body; each old must occur once",
                      text_edit_bindings({.format = api::StringFormat::prose}));
}

api::Binding<BodyChange> clear_fields(std::vector<std::string_view> choices) {
  return api::optional("clear", &BodyChange::clear, "Fields to empty",
                       {.choices = std::move(choices)});
}

}  // namespace hubward::tools
