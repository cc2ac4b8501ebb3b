#include <ranges>

#include "tools/checkout/clone_access.hpp"

namespace hubward::tools::github_list_dir {
namespace {

struct Arguments : api::RepoRef {
  std::string path;
  std::size_t offset = 0;
};

std::string_view type_name(clone::Kind kind) {
  if (kind == clone::Kind::file) return "file";
  return kind == clone::Kind::symlink ? "symlink" : "dir";
}

api::Page page(std::size_t offset, const Json& listing, std::size_t room) {
  api::Page page{.data = listing};
  if (api::keep_what_fits(page.data["entries"], room)) {
    page.continues("Not all entries fit", {{"offset", offset + page.data["entries"].size()}});
  }
  return page;
}

Result<policy::Actions> prepare(Arguments& arguments, const api::Context& context) {
  return reading_clone(arguments, context, {arguments.path});
}

Result<api::Reply> run(const Arguments& arguments, const api::Context& context) {
  const auto [codebase, snapshot] = TRY(open_clone(arguments, context));
  const std::vector<clone::Entry> all = TRY(snapshot.list(arguments.path));
  Json entries = Json::array();
  for (const clone::Entry& entry : all | std::views::drop(arguments.offset)) {
    entries.push_back({{"name", clone::name_of(entry.path)}, {"type", type_name(entry.kind)}});
  }
  return api::Reply{.data = {{"path", arguments.path.empty() ? "/" : arguments.path},
                             {"entries", std::move(entries)}},
                    .notes = snapshot.caveats,
                    .pager = std::bind_front(page, arguments.offset)};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "github_list_dir",
       .title = "List a directory",
       .description = "List the files and directories in one directory of a repository.",
       .toolset = "checkout",
       .mutability = api::Mutability::reads,
       .scopes = {"repo"},
       .time_limit = time_for_a_clone,
       .items = {{.at = "entries/*"}}},
      {
          api::optional("path", &Arguments::path,
                        "From the repository's root; omit it for the root",
                        {.form = api::StringFormat::text}),
          api::optional("offset", &Arguments::offset, "How many entries to skip"),
          clone_repo(),
          clone_ref(),
      },
      prepare, run);
}

}  // namespace hubward::tools::github_list_dir
