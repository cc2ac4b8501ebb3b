#include "tools/repos/committing/file_change.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace hubward::tools::committing {
namespace {

/// This limit is in characters. One MCP message can carry little more.
constexpr std::int64_t max_content_length = 8'000'000;

}  // namespace

Result<FileChange::Kind> FileChange::kind() const {
  const bool has_edits = !edits.empty();
  // Models fill in "" for what they mean to leave out.
  const bool has_content = content && !(content->empty() && (has_edits || removes));
  if (std::ranges::count(std::array{has_content, has_edits, removes}, true) != 1) {
    return fail(ErrorKind::usage,
                fmt::format("{} needs exactly one of content, edits and delete", path));
  }
  if (has_edits && encoding == "base64") {
    return fail(ErrorKind::usage, fmt::format("the edits of {} cannot be base64", path),
                "Give them as text, and leave encoding out.");
  }
  if (has_content) return Kind::write;
  return has_edits ? Kind::edit : Kind::remove;
}

Result<std::string> FileChange::bytes() const {
  std::string given = content.value_or("");
  if (encoding != "base64") return given;
  if (std::optional<std::string> decoded = base64_decoded(given)) return *std::move(decoded);
  return fail(ErrorKind::usage, fmt::format("the content of {} is not valid base64", path),
              "Encode all of it, with padding; for plain text, leave encoding out.");
}

Result<std::string> FileChange::edited(std::string text) const {
  for (std::size_t number = 0; const TextEdit& edit : edits)
    TRY(apply_edit(text, edit, ++number, path));
  return text;
}

std::vector<api::Binding<FileChange>> file_change_bindings() {
  const api::Limits any_text{.max_length = max_content_length, .format = StringFormat::text};
  return {api::required("path", &FileChange::path, "", {.format = StringFormat::path}),
          api::optional("content", &FileChange::content, "The whole file", any_text),
          api::optional("encoding", &FileChange::encoding, "Of content",
                        {.choices = {"utf-8", "base64"}}),
          api::list_of("edits", &FileChange::edits,
                       "Applied in order; each old must occur exactly once",
                       text_edit_bindings(any_text)),
          api::optional("delete", &FileChange::removes, ""),
          api::optional("executable", &FileChange::executable, "Default: mode is kept",
                        {.false_may_be_filler = true})};
}

}  // namespace hubward::tools::committing
