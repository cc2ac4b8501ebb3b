
#include <fmt/format.h>

#include "base/unicode.hpp"
#include "tools/api/paging.hpp"
#include "tools/pull_requests/diff_text.hpp"
#include "tools/pull_requests/read.hpp"

namespace hubward::tools::pulls {
namespace {

/// On a page that is too long, each patch is cut to the budget divided by this.
constexpr std::size_t patches_per_page = 6;

/// Returns whether the patch was cut.
bool shorten_patch(Json& file, std::size_t max_bytes) {
  std::string_view patch = string_at(file, "patch");
  if (patch.size() <= max_bytes) return false;
  patch = first_bytes(patch, max_bytes);
  if (const std::size_t end = patch.rfind('\n'); end != std::string_view::npos) {
    patch = up_to_boundary(patch.substr(0, end + 1));
  }
  file["patch"] = std::string(patch);
  return true;
}

/// Keeps one huge patch from crowding out the other files.
api::Pager with_short_patches(api::Pager by_files) {
  return [by_files = std::move(by_files)](const Json& whole,
                                          std::size_t budget) -> Result<api::Page> {
    if (to_text(whole).size() <= budget) return by_files(whole, budget);
    Json files = whole;
    std::vector<std::size_t> shortened;
    for (std::size_t index = 0; index < files.size(); ++index) {
      if (shorten_patch(files[index], budget / patches_per_page)) shortened.push_back(index);
    }
    api::Page page = TRY(by_files(files, budget));
    std::vector<std::string> names;
    for (const std::size_t index : shortened) {
      if (index < page.data.size()) names.emplace_back(string_at(files[index], "filename"));
    }
    if (!names.empty()) {
      page.notes.push_back(fmt::format(
          "Only the start of the patch is shown for {}. For a whole patch, use the method get_diff "
          "with path.",
          quoted_names(names)));
    }
    return page;
  };
}

}  // namespace

Result<api::Reply> read_files(const ReadArgs& args, const api::Context& context) {
  static const api::Shape file{"filename", "status?", "additions?",        "deletions?",
                               "changes?", "patch?",  "previous_filename?"};
  api::Reply reply = TRY(fetch_page(context, args, args.pull_route() / "files", file));
  reply.pager = with_short_patches(std::move(reply.pager));
  return reply;
}

}  // namespace hubward::tools::pulls
