// The diff is read as a stream, of which only a window is kept. Its cursor is `line:column`.
#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "tools/api/line_window.hpp"
#include "tools/pull_requests/diff_text.hpp"
#include "tools/pull_requests/read.hpp"

namespace hubward::tools::pulls {
namespace {

constexpr int diff_too_large = 406;
/// GitHub lists no more files of a pull request than this.
constexpr std::int64_t max_listed_files = 3000;

struct Diff {
  /// A file for which the diff has only a header.
  struct MissingPatch {
    std::int64_t line = 0;
    std::string path;
  };

  LineWindow window;
  bool has_wanted_file = false;
  std::vector<MissingPatch> missing_patches;
  std::vector<std::string> notes;
};

Result<LineRange> parse_cursor(std::string_view cursor) {
  if (cursor.empty()) return LineRange{};
  const std::int64_t line = parse_integer(take_until(cursor, ':')).value_or(0);
  const std::int64_t column = parse_integer(cursor).value_or(0);
  if (line >= 1 && column >= 1 && column <= LineRange::max_column) {
    return LineRange{.first = line, .column = column};
  }
  return fail(ErrorKind::usage, "after is not a diff cursor",
              "Pass the one from get_diff's last note, or leave it out.");
}

Result<> stream_diff(Diff& diff, const ReadArgs& args, const api::Context& context) {
  FileExtractor extractor(args.path);
  TRY(context.github.stream(
      args.pull_route(), "application/vnd.github.diff", [&](std::string_view chunk) {
        if (args.path.empty()) return diff.window.feed(chunk);
        return diff.window.feed(extractor.feed(chunk)) && !extractor.is_past();
      }));
  diff.has_wanted_file = extractor.has_found();
  return {};
}

bool lacks_patch(const Json& file) {
  const bool only_moved = file.contains("previous_filename") && integer_at(file, "changes") == 0;
  return string_at(file, "patch").empty() && !only_moved;
}

Result<> assemble_diff(Diff& diff, const ReadArgs& args, const api::Context& context) {
  std::int64_t line = 1;
  std::int64_t files = 0;
  TRY(context.github.list(args.pull_route() / "files", [&](const Json& file) {
    ++files;
    const std::string_view path = string_at(file, "filename");
    diff.has_wanted_file = path == args.path;
    if (!args.path.empty() && !diff.has_wanted_file) return true;
    if (lacks_patch(file)) diff.missing_patches.push_back({line, std::string(path)});
    const std::string text = diff_of_file(file);
    line += std::ranges::count(text, '\n');
    return diff.window.feed(text) && !diff.has_wanted_file;
  }));
  diff.notes.emplace_back(
      "GitHub finds this diff too large, so it was put together from the files' patches, without "
      "their modes.");
  if (files >= max_listed_files && !diff.has_wanted_file) {
    diff.notes.push_back(fmt::format("GitHub lists only the first {} files.", max_listed_files));
  }
  return {};
}

Result<api::Page> page_of_diff(const Diff& diff, LineRange range, std::string_view buffered,
                               std::size_t budget) {
  const Result<Excerpt> excerpt = diff.window.cut(buffered, budget);
  if (!excerpt) {
    return fail(ErrorKind::usage, "the diff ends before that cursor",
                "It may have changed. Start again without after.");
  }
  std::string_view text = excerpt->text;
  std::optional<LineRange> next = excerpt->next;
  if (next && text.ends_with('\n')) {
    text = up_to_boundary(text);
    next->first = range.first + std::ranges::count(text, '\n');
  }

  api::Page page{text};
  std::vector<std::string> unpatched;
  for (const auto& [line, path] : diff.missing_patches) {
    if (line >= range.first && (!next || line < next->first)) unpatched.push_back(path);
  }
  if (!unpatched.empty()) {
    page.notes.push_back(fmt::format(
        "GitHub left out the patch of {}, as it does for a large, binary or empty file. Use "
        "get_file_contents.",
        quoted_names(unpatched)));
  }
  if (!is_utf8(text)) page.notes.emplace_back("Bytes that are not UTF-8 are shown as U+FFFD.");
  if (!next) return page;
  if (next->column == 1 && !text.ends_with('\n')) {
    page.notes.emplace_back("The last line is too long to be read any further.");
  }
  page.note_next("The diff goes on", {{"after", fmt::format("{}:{}", next->first, next->column)}});
  return page;
}

}  // namespace

Result<api::Reply> read_diff(const ReadArgs& args, const api::Context& context) {
  const LineRange range = TRY(parse_cursor(args.after));
  Diff diff{LineWindow(range, static_cast<std::size_t>(context.settings.result_bytes))};
  if (Result<> streamed = stream_diff(diff, args, context); !streamed) {
    if (streamed.error().status != diff_too_large) return fail(streamed.error());
    TRY(assemble_diff(diff, args, context));
  }
  if (!args.path.empty() && !diff.has_wanted_file) {
    return fail(ErrorKind::not_found, fmt::format("the diff has no file {}", args.path),
                "The method get_files lists them. A renamed file goes by its new name.");
  }
  api::Reply reply{.data = diff.window.release(), .notes = std::move(diff.notes)};
  reply.pager = [diff = std::move(diff), range](const Json& buffered, std::size_t budget) {
    return page_of_diff(diff, range, string_at(buffered, ""), budget);
  };
  return reply;
}

}  // namespace hubward::tools::pulls
