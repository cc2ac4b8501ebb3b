#include <array>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/redactor.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "protocols/github/remote_tree.hpp"
#include "tools/repos/contents/contents.hpp"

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

/// This class reads a file of any size, and keeps only as much as one result can show.
class File {
 public:
  File(const Entry& entry, const LineRange& range, std::size_t budget)
      : uri_(entry.location.uri()),
        sha_(string_at(entry.metadata, "sha")),
        download_url_(string_at(entry.metadata, "download_url")),
        size_(static_cast<std::size_t>(integer_at(entry.metadata, "size").value_or(0))),
        range_(range),
        window_(range, budget),
        max_head_size_(budget + sniff_size) {}

  Result<> read(const github::Api& github, const Entry& entry) {
    const std::string content = base64_decoded(string_at(entry.metadata, "content")).value_or("");
    content_matches_sha_ = blob_id(content, sha_.size()) == sha_;
    if (content_matches_sha_) {
      feed(content);
    } else {
      TRY(github.stream(entry.location.repository.route() / "git" / "blobs" / sha_,
                        "application/vnd.github.raw+json",
                        [this](std::string_view chunk) { return feed(chunk); }));
    }
    if (head_.size() < max_head_size_) size_ = head_.size();
    return {};
  }

  [[nodiscard]] std::optional<std::string> link_target() const {
    if (content_matches_sha_ || head_.empty() || head_.size() > max_link_size || !is_text(head_) ||
        contains(head_, '\n')) {
      return std::nullopt;
    }
    return head_;
  }

  [[nodiscard]] api::Reply reply() && {
    // Binary content stays out of the data, so the tool runner redacts it as an attachment, and
    // says so.
    api::Reply reply{.data = is_binary() ? "" : window_.release()};
    reply.pager = [file = std::move(*this)](const Json& kept, std::size_t budget) {
      return file.is_binary() ? file.binary_page(budget)
                              : file.text_page(string_at(kept, ""), budget);
    };
    return reply;
  }

 private:
  bool feed(std::string_view chunk) {
    head_ += chunk.substr(0, max_head_size_ - head_.size());
    return window_.feed(chunk) || head_.size() < max_head_size_;
  }

  /// Text in another encoding still has lines, for those who ask for some.
  [[nodiscard]] bool is_binary() const {
    const std::string_view start = first_bytes(head_, sniff_size);
    return range_.first > 1 || range_.last ? contains(start, '\0') : !is_text(start);
  }

  [[nodiscard]] std::string status(std::string_view kind) const {
    return fmt::format("{} of {} (SHA: {})", kind, pluralize(size_, "byte"), sha_);
  }

  [[nodiscard]] api::Page binary_page(std::size_t budget) const {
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

  Result<api::Page> text_page(std::string_view kept, std::size_t budget) const {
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

  std::string uri_;
  std::string sha_;
  std::string download_url_;
  std::size_t size_;
  LineRange range_;
  LineWindow window_;
  /// The file's first bytes give its media type. A binary file is shown only if it fits in them.
  std::string head_;
  std::size_t max_head_size_;
  bool content_matches_sha_ = false;
};

}  // namespace

Result<Blob> read_blob(const api::Context& context, const Entry& entry, const LineRange& range) {
  File file(entry, range, static_cast<std::size_t>(context.settings.result_bytes));
  TRY(file.read(context.github, entry));
  Blob blob{.link_target = file.link_target()};
  blob.reply = std::move(file).reply();
  return blob;
}

}  // namespace hubward::tools::contents
