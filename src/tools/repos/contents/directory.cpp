#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/api/shape.hpp"
#include "tools/repos/contents/contents.hpp"

namespace hubward::tools::contents {
namespace {

/// GitHub stops a listing here, and does not say so.
constexpr std::size_t max_listed_entries = 1000;

Json from_listing(const Json& listed) {
  static const api::Shape shape{"type", "size",     "name",      "path",         "sha",
                                "url?", "git_url?", "html_url?", "download_url?"};
  Json entry = shape.of(listed);
  // GitHub lists a submodule as a file that cannot be downloaded.
  if (string_at(entry, "type") == "file" && !entry.contains("download_url")) {
    entry["type"] = "submodule";
  }
  return entry;
}

std::string_view type_of_mode(std::string_view mode) {
  if (mode == "040000") return "dir";
  if (mode == "120000") return "symlink";
  return mode == "160000" ? "submodule" : "file";
}

Json from_tree(const Json& entry, std::string_view folder) {
  const std::string_view name = string_at(entry, "path");
  return {{"type", type_of_mode(string_at(entry, "mode"))},
          {"size", integer_at(entry, "size").value_or(0)},
          {"name", name},
          {"path", fmt::format("{}{}{}", folder, folder.empty() ? "" : "/", name)},
          {"sha", string_at(entry, "sha")}};
}

Result<api::Page> page_of_entries(std::int64_t first, std::size_t total, const Json& entries,
                                  std::size_t budget) {
  api::Page page{entries};
  if (api::truncate_to_fit(page.data, budget)) {
    const std::int64_t next = first + std::ssize(page.data);
    page.note_next(fmt::format("Only entries {} to {} of {} fit; with fewer fields, more would",
                               first, next - 1, total),
                   {{"start_line", next}});
  }
  return page;
}

}  // namespace

Result<api::Reply> list_directory(const github::Api& github, const Entry& directory,
                                  const LineRange& range) {
  const auto& [location, metadata, notes] = directory;
  api::Reply reply{.data = Json::array()};
  const Json& listing = member(metadata, "entries");
  Json tree;
  if (listing.size() >= max_listed_entries) {
    tree =
        TRY(github.get(location.repository.route() / "git" / "trees" / string_at(metadata, "sha")));
    reply.notes.emplace_back("In a directory this large, the entries have no URLs.");
    if (member(tree, "truncated") == true) {
      reply.notes.emplace_back("It has more entries than GitHub will list.");
    }
  }
  const Json& all = tree.is_null() ? listing : member(tree, "tree");
  if (range.first > std::max<std::int64_t>(std::ssize(all), 1)) {
    return fail(ErrorKind::usage, fmt::format("start_line is beyond the directory's {}",
                                              pluralize(all.size(), "item")));
  }
  std::int64_t number = 0;
  for (const Json& entry : all) {
    ++number;
    if (number < range.first || number > range.last.value_or(number)) continue;
    reply.data.push_back(tree.is_null() ? from_listing(entry) : from_tree(entry, location.path));
  }
  reply.pager = std::bind_front(page_of_entries, range.first, all.size());
  return reply;
}

}  // namespace hubward::tools::contents
