#include "tools/repos/contents/file.hpp"

#include <array>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/redactor.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "protocols/github/remote_tree.hpp"

namespace hubward::tools::contents {
namespace {

/// git inspects this many bytes to detect a binary file.
constexpr std::size_t sniff_size = 8000;
constexpr std::size_t max_link_size = 4096;
constexpr std::string_view plain_text = "text/plain; charset=utf-8";
constexpr std::string_view octet_stream = "application/octet-stream";

bool is_text(std::string_view bytes) { return !contains(bytes, '\0') && is_utf8(bytes); }

std::string_view media_type_of(std::string_view head) {
  constexpr auto signatures = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"\x89PNG\r\n", "image/png"},
      {"\xFF\xD8\xFF", "image/jpeg"},
      {"GIF8", "image/gif"},
      {"%PDF-", "application/pdf"},
      {"PK\x03\x04", "application/zip"},
      {"\x1F\x8B", "application/x-gzip"},
  });
  for (const auto& [signature, type] : signatures) {
    if (head.starts_with(signature)) return type;
  }
  return head.starts_with("RIFF") && head.find("WEBP") == 8 ? "image/webp" : octet_stream;
}

}  // namespace

File::File(const Entry& entry, const LineRange& range, std::size_t budget)
    : uri_(entry.location.uri()),
      sha_(string_at(entry.metadata, "sha")),
      download_url_(string_at(entry.metadata, "download_url")),
      size_(static_cast<std::size_t>(integer_at(entry.metadata, "size").value_or(0))),
      range_(range),
      window_(range, budget),
      max_head_size_(budget + sniff_size) {}

Result<File> File::read(const api::Context& context, const Entry& entry, const LineRange& range) {
  File file(entry, range, static_cast<std::size_t>(context.settings.result_bytes));
  const std::string content = base64_decoded(string_at(entry.metadata, "content")).value_or("");
  file.content_matches_sha_ = blob_id(content, file.sha_.size()) == file.sha_;
  if (file.content_matches_sha_) {
    file.feed(content);
  } else {
    TRY(context.github.stream(entry.location.repository.route() / "git" / "blobs" / file.sha_,
                              "application/vnd.github.raw+json",
                              [&file](std::string_view chunk) { return file.feed(chunk); }));
  }
  if (file.head_.size() < file.max_head_size_) file.size_ = file.head_.size();
  return file;
}

bool File::feed(std::string_view chunk) {
  head_ += chunk.substr(0, max_head_size_ - head_.size());
  return window_.feed(chunk) || head_.size() < max_head_size_;
}

std::optional<std::string> File::link_target() const {
  if (content_matches_sha_ || head_.empty() || head_.size() > max_link_size || !is_text(head_) ||
      contains(head_, '\n')) {
    return std::nullopt;
  }
  return head_;
}

/// Text in another encoding still has lines, for those who ask for some.
bool File::is_binary() const {
  const std::string_view start = first_bytes(head_, sniff_size);
  return range_.first > 1 || range_.last ? contains(start, '\0') : !is_text(start);
}

std::string File::status(std::string_view kind) const {
  return fmt::format("{} of {} (SHA: {})", kind, pluralize(size_, "byte"), sha_);
}

api::Page File::binary_page(std::size_t budget) const {
  api::Page page{status("Binary or non-UTF-8 file")};
  api::Attachment file{
      .uri = uri_, .media_type = std::string(media_type_of(head_)), .is_binary = true};
  if (size_ <= head_.size() && size_ / 3 * 4 <= budget) {
    file.content = head_;
  } else {
    page.notes.push_back("It is too large for a result. Download it from " + download_url_);
  }
  page.attachment = std::move(file);
  return page;
}

Result<api::Page> File::text_page(std::string_view kept, std::size_t budget) const {
  Excerpt excerpt = TRY(window_.cut(kept, budget));
  std::string heading = status("Text file");
  if (excerpt.next || range_.first > 1 || range_.column > 1 || range_.last) {
    heading += fmt::format(", lines {} to {}", range_.first, excerpt.last);
  }
  api::Page page{std::move(heading)};
  const bool is_bytes = !is_text(excerpt.text);
  if (is_bytes) {
    page.notes.emplace_back("These lines are not UTF-8 text, so they are given in base64.");
    if (contains(excerpt.text, Redactor::marker)) {
      page.notes.emplace_back("A secret was replaced within them.");
    }
  }
  if (const std::optional<LineRange>& next = excerpt.next) {
    Json args = {{"start_line", next->first}};
    if (next->column > 1 || range_.column > 1) args["start_column"] = next->column;
    page.note_next(excerpt.text.ends_with('\n') ? "No more lines fit" : "The line is cut short",
                   args);
  }
  page.attachment = {uri_, std::string(is_bytes ? octet_stream : plain_text),
                     std::move(excerpt.text), is_bytes};
  return page;
}

api::Reply File::reply(Json heading) && {
  // Binary content stays out of the data, so the tool runner redacts it as an attachment, and says
  // so.
  api::Reply reply{.data = is_binary() ? "" : window_.release()};
  reply.pager = [file = std::move(*this), heading = std::move(heading)](
                    const Json& kept, std::size_t budget) -> Result<api::Page> {
    api::Page page = TRY(file.is_binary() ? file.binary_page(budget)
                                          : file.text_page(string_at(kept, ""), budget));
    if (heading.is_null()) return page;
    page.notes.insert(page.notes.begin(),
                      fmt::format("The link leads to this: {}.", string_at(page.data, "")));
    page.data = heading;
    return page;
  };
  return reply;
}

}  // namespace hubward::tools::contents
