#include "tools/repos/committing/file_change.hpp"

#include <cstring>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/redactor.hpp"
#include "base/text.hpp"

namespace hubward::tools::committing {
namespace {

/// This limit is in characters. One MCP message can carry little more.
constexpr std::int64_t max_content_length = 8'000'000;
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
    return "The file holds a secret where you were shown a placeholder. Match text beside it.";
  }
  return "Copy it from the file exactly, white space included. Each edit sees those before it.";
}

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
  std::size_t number = 0;
  for (const auto& [old_text, new_text] : edits) {
    ++number;
    const std::vector<std::size_t> starts = matches_of(old_text, text);
    if (starts.size() != 1) {
      return fail(
          ErrorKind::usage,
          fmt::format("the old text of edit {} occurs {}{} times in {}, so nothing was done",
                      number, starts.size() == max_matches ? "at least " : "", starts.size(), path),
          starts.empty() ? advice_on_no_match(old_text, text)
                         : "Add text from around it, so that it occurs once.");
    }
    text.replace(starts.front(), old_text.size(), new_text);
  }
  return text;
}

std::vector<api::Binding<FileChange>> file_change_bindings() {
  const api::Limits any_text{.max_length = max_content_length, .format = StringFormat::text};
  const api::Limits nonempty_text{
      .min_length = 1, .max_length = max_content_length, .format = StringFormat::text};
  return {api::required("path", &FileChange::path, "", {.format = StringFormat::path}),
          api::optional("content", &FileChange::content, "The whole file", any_text),
          api::optional("encoding", &FileChange::encoding, "Of content",
                        {.choices = {"utf-8", "base64"}}),
          api::list_of("edits", &FileChange::edits,
                       "Applied in order; each old must occur exactly once",
                       {api::required("old", &Edit::old_text, "", nonempty_text),
                        api::required("new", &Edit::new_text, "", any_text)}),
          api::optional("delete", &FileChange::removes, ""),
          api::optional("executable", &FileChange::executable, "Default: mode is kept")};
}

}  // namespace hubward::tools::committing
