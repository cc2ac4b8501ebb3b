#include "tools/api/text_edits.hpp"

#include <cstring>

#include <fmt/format.h>

#include "base/redactor.hpp"
#include "base/text.hpp"

namespace hubward::tools {
namespace {

constexpr std::size_t max_matches = 100;

/// Where `part` starts, overlaps included. Unlike `find`, memmem is linear on repetitive text.
std::vector<std::size_t> matches_of(std::string_view part, std::string_view text) {
  std::vector<std::size_t> starts;
  for (std::size_t from = 0; starts.size() < max_matches; from = starts.back() + 1) {
    const std::string_view rest = text.substr(from);
    const void* match = memmem(rest.data(), rest.size(), part.data(), part.size());
    if (match == nullptr) break;
    starts.push_back(static_cast<std::size_t>(static_cast<const char*>(match) - text.data()));
  }
  return starts;
}

std::string advice_on_no_match(std::string_view wanted, std::string_view text) {
  if (!matches_of(replace_all(wanted, "\n", "\r\n"), text).empty()) {
    return R"(The file's lines end in CRLF: write \r\n in old and new.)";
  }
  if (contains(wanted, Redactor::marker)) {
    return "There is a secret where you were shown a placeholder. Match text beside it.";
  }
  return "Copy it exactly, white space included. Each edit sees those before it.";
}

}  // namespace

api::Bindings<TextEdit> text_edit_bindings(api::Limits limits) {
  api::Binding<TextEdit> replacement = api::required("new", &TextEdit::new_text, "", limits);
  limits.min_length = 1;
  return {api::required("old", &TextEdit::old_text, "", limits), std::move(replacement)};
}

Result<> apply_edit(std::string& text, const TextEdit& edit, std::size_t number,
                    std::string_view subject) {
  const std::vector<std::size_t> starts = matches_of(edit.old_text, text);
  if (starts.size() != 1) {
    return fail(
        ErrorKind::usage,
        fmt::format("the old text of edit {} occurs {}{} times in {}, so nothing was done", number,
                    starts.size() == max_matches ? "at least " : "", starts.size(), subject),
        starts.empty() ? advice_on_no_match(edit.old_text, text)
                       : "Add text from around it, so that it occurs once.");
  }
  text.replace(starts.front(), edit.old_text.size(), edit.new_text);
  return {};
}

}  // namespace hubward::tools
