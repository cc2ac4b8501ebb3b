#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "tools/api/repository_arguments.hpp"
#include "tools/repos/commit_shape.hpp"

namespace hubward::tools::get_commit {
namespace {

constexpr std::size_t min_patch_part = 100;

struct Arguments : RepoArgs, PageArgs {
  std::string sha;
  std::string detail = "stats";
  /// The offset within this page counts the bytes of its patches, plus one for each file.
  std::size_t offset = 0;
};

/// Cuts before a hunk if that fills half the budget, or else after a line, or else a character.
std::string_view patch_prefix(std::string_view patch, std::size_t budget) {
  const std::string_view start = first_bytes(patch, std::max(budget, min_patch_part));
  if (start.size() == patch.size()) return patch;
  std::size_t end = start.rfind("\n@@ ");
  if (end == std::string_view::npos || end < budget / 2) end = start.rfind('\n');
  return end == std::string_view::npos ? start : start.substr(0, end + 1);
}

std::size_t offset_span(const Json& file) { return string_at(file, "patch").size() + 1; }

Json files_from(const Json& files, std::size_t offset) {
  Json rest = Json::array();
  for (const Json& file : files) {
    if (offset < offset_span(file)) {
      rest.push_back(file);
      if (offset > 0) rest.back()["patch"] = string_at(file, "patch").substr(offset);
    }
    offset -= std::min(offset, offset_span(file));
  }
  return rest;
}

/// Shows whole files, and cuts a patch only if it does not fit alone.
Result<api::Page> page_of_files(const Arguments& args, bool has_next, const Json& commit,
                                std::size_t budget) {
  api::Page page{commit};
  Json files = files_from(member(commit, "files"), args.offset);
  if (files.empty()) {
    if (args.offset == 0) return page;
    return fail(ErrorKind::usage, "offset is beyond the end of this page",
                "Leave it out, or give it with the page, perPage and detail that it came from.");
  }
  const bool has_more_files = api::truncate_to_fit(files, budget);
  const std::string_view patch = string_at(files.front(), "patch");
  if (const std::string_view start = patch_prefix(patch, budget); start.size() < patch.size()) {
    page.note_next("The patch is cut short", {{"offset", args.offset + start.size()}});
    files.front()["patch"] = std::string(start);
  } else if (has_more_files) {
    std::size_t offset = args.offset;
    for (const Json& file : files) offset += offset_span(file);
    page.note_next("No more files fit", {{"offset", offset}});
  } else if (has_next) {
    Json next = {{"page", args.page_number() + 1}};
    if (args.offset > 0) next["offset"] = 0;
    page.note_next("There is a next page of files", next);
  }
  page.data["files"] = std::move(files);
  return page;
}

std::vector<std::string> notes_on_patches(const Json& files) {
  const auto missing = static_cast<std::size_t>(std::ranges::count_if(
      files, [](const Json& file) { return file.contains("changes") && !file.contains("patch"); }));
  if (missing == 0) return {};
  return {fmt::format("GitHub left out the patch of {} as too large; use get_file_contents.",
                      pluralize(missing, "file"))};
}

Result<policy::Actions> prepare(Arguments& args, const api::Context& /*context*/) {
  return policy::Actions{{.repository = args.full_name(), .ref = args.sha}};
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  // As one segment, so that a branch such as `fix/status` does not name another route.
  const github::Route route = args.route() / "commits" / args.sha;
  if (args.detail == "none") {
    Json commit = shapes::commit().of(TRY(context.github.get(route.with("per_page", 1))));
    commit.erase("stats");
    commit.erase("files");
    return api::Reply{std::move(commit)};
  }
  const github::FetchedPage commit = TRY(context.github.fetch(args.paged(route)));
  api::Reply reply{.data = shapes::commit().of(commit.body),
                   .pager = std::bind_front(page_of_files, args, commit.has_next())};
  if (args.detail == "full_patch") {
    reply.notes = notes_on_patches(member(reply.data, "files"));
  } else {
    api::for_each_at(reply.data, "files", [](Json& file) { file.erase("patch"); });
  }
  return reply;
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "get_commit",
       .title = "Get a commit",
       .description = "Get a commit and a page of its changed files.",
       .toolset = "repos",
       .scopes = {"repo"},
       .items = shapes::commit().items()},
      {owner(), repo(),
       api::required("sha", &Arguments::sha, "Or a branch or tag",
                     {.format = StringFormat::revision}),
       api::optional("detail", &Arguments::detail, "full_patch adds each file's diff",
                     {.choices = {"none", "stats", "full_patch"}}),
       page(), per_page(), api::optional("offset", &Arguments::offset, "From a truncated result")},
      prepare, run);
}

}  // namespace hubward::tools::get_commit
