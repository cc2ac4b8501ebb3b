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

api::Page page(std::size_t offset, const Json& listing, std::size_t budget) {
  api::Page page{.data = listing};
  if (api::truncate_to_fit(page.data["entries"], budget)) {
    page.mark_truncated("Not all entries fit", {{"offset", offset + page.data["entries"].size()}});
  }
  return page;
}

Result<policy::Actions> prepare(Arguments& args, const api::Context& context) {
  return clone_read(args, context, {args.path});
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const auto [codebase, tree] = TRY(open_clone(args, context));
  const std::vector<clone::Entry> all = TRY(tree.list(args.path));
  Json entries = Json::array();
  for (const clone::Entry& entry : all | std::views::drop(args.offset)) {
    entries.push_back({{"name", clone::name_of(entry.path)}, {"type", type_name(entry.kind)}});
  }
  return api::Reply{
      .data = {{"path", args.path.empty() ? "/" : args.path}, {"entries", std::move(entries)}},
      .notes = tree.caveats,
      .pager = std::bind_front(page, args.offset)};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "github_list_dir",
       .title = "List a directory",
       .description = "List the files and directories in one directory of a repository.",
       .toolset = "checkout",
       .scopes = {"repo"},
       .time_limit = clone_timeout,
       .items = {{.path = "entries/*"}}},
      {
          api::optional("path", &Arguments::path,
                        "From the repository's root; omit it for the root",
                        {.format = api::StringFormat::text}),
          api::optional("offset", &Arguments::offset, "How many entries to skip"),
          clone_repo(),
          clone_ref(),
      },
      prepare, run);
}

}  // namespace hubward::tools::github_list_dir
