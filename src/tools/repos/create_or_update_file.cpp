#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "tools/api/shared_shapes.hpp"
#include "tools/repos/committing/commit.hpp"

namespace hubward::tools::create_or_update_file {
namespace {

struct Arguments : committing::CommitArgs, committing::FileChange {};

Result<api::CallPlan> prepare(Arguments& args, const api::Context& context) {
  const committing::FileChange& change = args;
  return plan_commit(args, {&change, 1}, {}, context);
}

/// What the contents API would say of the file.
Json describe(const committing::PlannedFile& file, std::string_view branch, const Json& commit) {
  const std::string_view commit_page = string_at(commit, "html_url");
  const std::string encoded = percent_encoded(fmt::format("{}/{}", branch, file.path));
  return {
      {"name", split(file.path, '/').back()},
      {"path", file.path},
      {"sha", blob_id(file.content, string_at(commit, "sha").size())},
      {"size", file.content.size()},
      {"html_url", fmt::format("{}/blob/{}", commit_page.substr(0, commit_page.rfind("/commit/")),
                               replace_all(encoded, "%2F", "/"))}};
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  static const api::Shape commit{"sha", "message?", "html_url?", {"author?", shapes::signature()}};
  committing::CreatedCommit created = TRY(make_commit(args, context));
  Json data;
  if (const committing::PlannedFile& file = args.plan->files.front(); !file.is_removed()) {
    data["content"] = describe(file, args.branch, created.commit);
  }
  data["commit"] = commit.of(created.commit);
  return api::Reply{.data = std::move(data), .notes = std::move(created.notes)};
}

}  // namespace

api::Tool tool() {
  api::Bindings<Arguments> bindings = {owner(), repo(), committing::branch(),
                                       committing::message()};
  std::ranges::move(committing::file_change_bindings(), std::back_inserter(bindings));
  bindings.emplace_back(
      api::optional("sha", &committing::FileChange::sha,
                    "Current blob SHA, from get_file_contents; needed to overwrite with content",
                    {.format = StringFormat::sha}));
  bindings.emplace_back(committing::allow_symlink_write());
  return api::declare(
      {.name = "create_or_update_file",
       .title = "Write a file",
       .description = "Commit one file to an existing branch on GitHub. Give one of content, edits "
                      "or delete; prefer edits to change a file.",
       .toolset = "repos",
       .mutability = api::Mutability::changes,
       .scopes = {"repo"}},
      std::move(bindings), prepare, run, inverses::commit);
}

}  // namespace hubward::tools::create_or_update_file
