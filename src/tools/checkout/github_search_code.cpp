#include <fmt/format.h>

#include "base/redactor.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "tools/checkout/clone_access.hpp"

namespace hubward::tools::github_search_code {
namespace {

constexpr std::chrono::seconds search_timeout{30};
constexpr std::size_t max_line_size = 400;
constexpr std::size_t shown_before_match = 100;

struct Arguments : api::RepoRef {
  std::string query;
  std::optional<std::string> glob;
  std::size_t max_results = 50;
  std::size_t offset = 0;
};

/// Each run of adjacent lines as one text, so that the tool runner sees a secret that spans lines.
Json passages(const std::vector<search::Line>& lines) {
  std::vector<std::string> texts;
  for (const search::Line* previous = nullptr; const search::Line& line : lines) {
    if (previous == nullptr || !line.follows(*previous)) texts.emplace_back();
    texts.back().append(line.text) += '\n';
    previous = &line;
  }
  return texts;
}

/// Where the line's match is in `redacted`, the same line once the tool runner has taken secrets
/// out.
std::size_t locate_match(const search::Line& line, std::string_view redacted) {
  const std::string_view original = line.text;
  const std::size_t offset = line.match_offset;
  if (original == redacted) return offset;
  // The longest piece from the match on that is still there.
  for (std::size_t length = max_line_size; length >= 4; length /= 2) {
    const std::size_t at = redacted.find(original.substr(offset, length));
    if (at != std::string_view::npos) return at;
  }
  return std::min(offset, redacted.find(Redactor::marker));
}

std::string around_match(std::string_view text, std::size_t offset) {
  if (text.size() <= max_line_size) return std::string(text);
  const std::size_t start =
      std::min(offset - std::min(offset, shown_before_match), text.size() - max_line_size);
  const std::string_view rest = text.substr(first_bytes(text, start).size());
  const std::string_view shown = first_bytes(rest, max_line_size);
  return fmt::format("{}{}{}", start > 0 ? "…" : "", shown, shown.size() < rest.size() ? "…" : "");
}

api::Page page(const Arguments& args, const search::Results& found, const Json& texts,
               std::size_t budget) {
  std::string output;
  std::size_t matches = 0;
  bool more = found.more;
  bool shortened = false;
  auto next_passage = texts.begin();
  std::string_view passage;
  const search::Line* last_shown = nullptr;
  for (const search::Line* previous = nullptr; const search::Line& line : found.lines) {
    if (previous == nullptr || !line.follows(*previous)) passage = string_at(*next_passage++, "");
    previous = &line;
    const std::string_view text = take_until(passage, '\n');
    if (!line.shown) continue;

    const bool opens_group = last_shown != nullptr && !line.follows(*last_shown);
    const std::string row = fmt::format(
        "{0}{1}{2}{3}{4}{3}{5}", output.empty() ? "" : "\n", opens_group ? "--\n" : "", line.path,
        line.matches ? ':' : '-', line.number, around_match(text, locate_match(line, text)));
    if (output.size() + row.size() > budget && matches > 0 && (line.matches || opens_group)) {
      more = true;
      break;
    }
    output += row;
    matches += line.matches ? 1 : 0;
    shortened |= text.size() > max_line_size;
    last_shown = &line;
  }

  api::Page page{.data = {{"query", args.query},
                          {"glob", args.glob ? Json(*args.glob) : Json()},
                          {"match_count", matches},
                          {"output", std::move(output)}}};
  if (more) {
    page.mark_truncated(
        fmt::format("There are more matches ({}{} in all)", found.is_count_exact ? "" : "at most ",
                    pluralize(found.matching_files, "file")),
        {{"offset", args.offset + matches}});
  }
  if (shortened) {
    page.notes.emplace_back("Long lines are cut at …; github_read_file shows them whole.");
  }
  return page;
}

Result<policy::Actions> prepare(Arguments& args, const api::Context& context) {
  return clone_read(args, context);
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const auto [codebase, tree] = TRY(open_clone(args, context));
  const search::Query query{.pattern = args.query,
                            .glob = args.glob.value_or(""),
                            .skip = args.offset,
                            .limit = args.max_results};
  search::Results found = TRY(
      codebase->find(tree, query, context.environment, context.deadline.capped_at(search_timeout)));
  return api::Reply{.data = passages(found.lines),
                    .notes = tree.caveats,
                    .pager = std::bind_front(page, args, std::move(found))};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "github_search_code",
       .title = "Search the code",
       .description = "Search every tracked text file of a repository with ripgrep. Gives "
                      "path:line:text for each match, with one line of context either side.",
       .toolset = "checkout",
       .scopes = {"repo"},
       .time_limit = clone_timeout,
       .items = {{.texts = {{"output", api::TextKind::code, "(no matches)"}}}}},
      {
          api::required("query", &Arguments::query,
                        "A regular expression, case-sensitive unless it starts with (?i)",
                        {.min_length = 1}),
          api::optional("glob", &Arguments::glob,
                        "Which files: *.py, src/**, or !*.md to leave some out"),
          api::optional("max_results", &Arguments::max_results, "The most matching lines to return",
                        {.minimum = 1, .maximum = 200}),
          api::optional("offset", &Arguments::offset, "How many matching lines to skip"),
          clone_repo(),
          clone_ref(),
      },
      prepare, run);
}

}  // namespace hubward::tools::github_search_code
