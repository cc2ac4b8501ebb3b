#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "tools/gists/gist.hpp"

namespace hubward::tools::get_gist {
namespace {

struct Arguments : gists::GistArgs {
  std::string start_file;
  std::size_t offset = 0;
  /// The prepare step fetches the gist, since nothing else names its owner.
  Json gist;
};

/// Returns the prefix that fits, cut at a line's end if that keeps at least half of it.
std::string_view fitting_prefix(std::string_view text, std::size_t budget) {
  constexpr std::size_t min_budget = 200;
  const std::string_view part = first_bytes(text, std::max(budget, min_budget));
  const std::size_t end = part.rfind('\n');
  const bool keeps_all = part.size() == text.size() || end == std::string_view::npos;
  return keeps_all || end < part.size() / 2 ? part : part.substr(0, end + 1);
}

/// Every file is listed. Content is shown from `offset` in `start_file`, for as long as it fits.
Result<api::Page> page_of_content(const std::string& start_file, std::size_t offset,
                                  const Json& whole, std::size_t budget) {
  api::Page page{whole};
  bool has_started = start_file.empty();
  bool is_full = false;
  for (Json& file : page.data["files"]) {
    const std::string name(string_at(file, "filename"));
    const std::string content(string_at(file, "content"));
    file.erase("content");
    has_started |= name == start_file;
    if (!has_started || is_full) continue;
    if (offset > content.size())
      return fail(ErrorKind::usage, "offset is past the end of the file");
    const std::size_t start = first_bytes(content, std::exchange(offset, 0)).size();
    const std::string_view part = fitting_prefix(std::string_view(content).substr(start), budget);
    file["content"] = part;
    budget -= std::min(budget, part.size());
    is_full = start + part.size() < content.size();
    if (is_full) {
      page.note_next("The content goes on",
                     {{"start_file", name}, {"offset", start + part.size()}});
    } else if (member(file, "truncated") == true) {
      page.notes.push_back(fmt::format(
          "GitHub gives only the start of {}. A clone of the gist has all of it.", to_text(name)));
    }
  }
  if (!has_started) {
    return fail(ErrorKind::not_found, "start_file is not a file of this gist",
                "Leave it out to list the files.");
  }
  gists::key_files_by_name(page.data);
  return page;
}

Result<policy::Actions> prepare(Arguments& args, const api::Context& context) {
  args.gist = gists::shaped_gist(TRY(context.github.get(args.route())));
  return policy::Actions{{.repository = std::string(string_at(args.gist, "owner/login")),
                          .visibility = args.gist.contains("secret")
                                            ? policy::Visibility::private_
                                            : policy::Visibility::public_}};
}

Result<api::Reply> run(const Arguments& args, const api::Context& /*context*/) {
  return api::Reply{.data = args.gist,
                    .pager = std::bind_front(page_of_content, args.start_file, args.offset)};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "get_gist",
       .title = "Get a gist",
       .description = "Get a gist, with the content of its files.",
       .toolset = "gists",
       .items = gists::gist_shape().items()},
      {gists::gist_id(),
       api::optional("start_file", &Arguments::start_file, "Show content from this file on"),
       api::optional("offset", &Arguments::offset, "Continues a file that was cut")},
      prepare, run);
}

}  // namespace hubward::tools::get_gist
