#include <fmt/format.h>

#include "tools/api/repository_arguments.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools::get_repository_tree {
namespace {

struct Arguments : RepoArgs {
  std::string tree_sha;
  bool recursive = false;
  std::string path_filter;
  std::size_t offset = 0;
};

Result<policy::Actions> prepare(Arguments& args, const api::Context& /*context*/) {
  return policy::Actions{{.repository = args.full_name(), .ref = args.tree_sha}};
}

api::Page page_of_entries(std::size_t offset, const Json& whole, std::size_t budget) {
  api::Page page{whole};
  Json& entries = page.data["tree"];
  if (api::truncate_to_fit(entries, budget)) {
    page.note_next(fmt::format("Only {} entries fit", entries.size()),
                   {{"offset", offset + entries.size()}});
  }
  return page;
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  static const api::Shape entry{"path", "type", "size?", "mode", "sha"};
  static const api::Shape shape{"sha", "truncated", {"tree=tree/*", entry}};
  // An entry takes more than this, so the pager still finds that they do not all fit.
  constexpr std::size_t min_entry_bytes = 40;
  const std::string name = args.tree_sha.empty() ? "HEAD" : args.tree_sha;
  const github::Route route = (args.route() / "git" / "trees")
                                  .append_path(name)
                                  .with("recursive", args.recursive ? "1" : "");
  Json tree = TRY(context.github.fetch(route, std::cref(shape))).body;
  if (!tree.is_object())
    return fail(ErrorKind::failed, "GitHub's reply is not a tree", "Try again.");

  auto& entries = tree["tree"].get_ref<Json::array_t&>();
  std::erase_if(entries, [&](const Json& each) {
    return !string_at(each, "path").starts_with(args.path_filter);
  });
  const std::size_t count = entries.size();
  entries.erase(entries.begin(),
                entries.begin() + static_cast<std::ptrdiff_t>(std::min(args.offset, count)));
  entries.resize(std::min(
      entries.size(), static_cast<std::size_t>(context.settings.result_bytes) / min_entry_bytes));
  tree.update({{"tree_sha", name},
               {"owner", args.owner},
               {"repo", args.repo},
               {"recursive", args.recursive},
               {"count", count}});

  api::Reply reply{.data = std::move(tree), .pager = std::bind_front(page_of_entries, args.offset)};
  if (member(reply.data, "truncated") == true) {
    reply.notes.emplace_back(
        "GitHub lists only a part of so large a tree. Give a folder's sha as tree_sha.");
  }
  if (count == 0 && !args.recursive && args.path_filter.find('/') != std::string::npos) {
    reply.notes.emplace_back("Paths inside folders are listed only with recursive.");
  }
  return reply;
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "get_repository_tree",
       .title = "Get a repository's tree",
       .description = "List the files and folders of a git tree, with modes, sizes and SHAs.",
       .toolset = "git",
       .scopes = {"repo"},
       .items = {{.path = "tree/*"}}},
      {owner(), repo(),
       api::optional("tree_sha", &Arguments::tree_sha,
                     "A SHA, branch or tag; otherwise the default branch",
                     {.format = StringFormat::revision}),
       api::optional("recursive", &Arguments::recursive, "Also what is inside folders"),
       api::optional("path_filter", &Arguments::path_filter, "Only paths that start with this"),
       api::optional("offset", &Arguments::offset, "Entries to skip")},
      prepare, run);
}

}  // namespace hubward::tools::get_repository_tree
