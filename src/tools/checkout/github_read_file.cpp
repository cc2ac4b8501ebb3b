#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "tools/checkout/clone_access.hpp"

namespace hubward::tools::github_read_file {
namespace {

constexpr std::size_t min_line_part = 100;

struct Arguments : api::RepoRef {
  std::string path;
  std::size_t start_line = 1;
  std::optional<std::size_t> end_line;
  std::size_t start_column = 1;
};

std::size_t count_lines(std::string_view text) {
  const auto breaks = static_cast<std::size_t>(std::ranges::count(text, '\n'));
  return text.empty() || text.ends_with('\n') ? breaks : breaks + 1;
}

Result<api::Page> page(const Arguments& args, const Json& file, std::size_t budget) {
  std::string_view text = without_byte_order_mark(string_at(file, ""));
  const std::size_t total = count_lines(text);
  const std::size_t first = args.start_line;
  if (first > std::max<std::size_t>(total, 1)) {
    return fail(ErrorKind::usage,
                fmt::format("start_line {} beyond end of file ({} lines)", first, total));
  }
  const std::size_t last = std::min(args.end_line.value_or(total), total);
  for (std::size_t skipped = 1; skipped < first; ++skipped) take_line(text);

  std::string content;
  std::size_t number = first;
  std::optional<std::size_t> next_column;
  for (; number <= last && !next_column; ++number) {
    std::string_view line = take_line(text);
    if (number == first) {
      line.remove_prefix(first_characters(line, args.start_column - 1).size());
      if (const auto part = first_bytes(line, std::max(budget, min_line_part)); part != line) {
        line = part;
        next_column = args.start_column + count_characters(part);
      }
    } else if (content.size() + line.size() > budget) {
      break;
    }
    fmt::format_to(std::back_inserter(content), "{:>5}  {}\n", number, line);
  }

  api::Page page{.data = {{"path", args.path},
                          {"start_line", first},
                          {"end_line", number - 1},
                          {"total_lines", total},
                          {"content", content}}};
  if (!is_utf8(content)) page.notes.emplace_back("Bytes that are not UTF-8 are shown as \uFFFD.");
  if (next_column) {
    page.mark_truncated(fmt::format("Line {} is too long for one result", first),
                        {{"start_line", first}, {"start_column", *next_column}});
  } else if (number <= last) {
    Json next = {{"start_line", number}};
    if (args.start_column > 1) next["start_column"] = 1;
    page.mark_truncated(fmt::format("Lines {} to {} did not fit", number, last), std::move(next));
  }
  return page;
}

Result<policy::Actions> prepare(Arguments& args, const api::Context& context) {
  return clone_read(args, context, {args.path});
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  if (args.end_line.value_or(args.start_line) < args.start_line) {
    return fail(ErrorKind::usage, "end_line must not come before start_line");
  }
  const auto [codebase, tree] = TRY(open_clone(args, context));
  std::string text = TRY(tree.read_text(args.path));
  return api::Reply{
      .data = std::move(text), .notes = tree.caveats, .pager = std::bind_front(page, args)};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "github_read_file",
       .title = "Read a file",
       .description = "Read a text file of a repository, or some of its lines, with line numbers.",
       .toolset = "checkout",
       .scopes = {"repo"},
       .time_limit = clone_timeout,
       .items = {{.texts = {{"content", api::TextKind::code}}}}},
      {
          api::required("path", &Arguments::path, "From the repository's root",
                        {.min_length = 1, .format = api::StringFormat::text}),
          api::optional("start_line", &Arguments::start_line, "The first line to return",
                        {.minimum = 1}),
          api::optional("end_line", &Arguments::end_line, "The last line to return",
                        {.minimum = 1}),
          api::optional("start_column", &Arguments::start_column,
                        "Where to start in the first line, if it is too long for one result",
                        {.minimum = 1}),
          clone_repo(),
          clone_ref(),
      },
      prepare, run);
}

}  // namespace hubward::tools::github_read_file
