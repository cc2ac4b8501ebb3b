#include "tools/checkout/clone_access.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "protocols/git/address.hpp"

namespace hubward::tools {
namespace {

/// Returns the ref's canonical spelling, which is "" for the default branch.
std::string canonical_ref(const std::string& ref) {
  if (ref == "HEAD") return "";
  if (git::is_object_id(lowered(ref))) return lowered(ref);
  std::string_view rest = ref;
  if (!consume_prefix(rest, "#") && !consume_prefix(rest, "pull/") &&
      !consume_prefix(rest, "refs/pull/")) {
    return ref;
  }
  const std::string_view number = take_until(rest, '/');
  if (number.empty() || !std::ranges::all_of(number, is_digit)) return ref;
  return fmt::format("refs/pull/{}/{}", number, rest.empty() ? "head" : rest);
}

/// Returns "" unless the caller works in a checkout with a remote on GitHub.
std::string repository_of_checkout(const api::Context& context) {
  const std::optional<git::GitFolder> checkout =
      context.directory.empty() ? std::nullopt : git::find_git_folder(context.directory);
  if (!checkout) return {};
  const std::vector<std::string> remotes =
      git::remotes_on(git::host_of(context.settings.host), *checkout);
  return remotes.empty() ? "" : remotes.front();
}

/// A clone that is merely slow goes on in the background.
template <typename Value>
Result<Value> discard_on_failure(Result<Value> result,
                                 const api::CloneRegistry::CodebasePtr& codebase,
                                 const api::Context& context) {
  if (!result && !result.error().interrupted()) context.clones->discard(codebase);
  return result;
}

}  // namespace

api::Binding<api::RepoRef> clone_repo() {
  return api::optional("repo", &api::RepoRef::repository,
                       "owner/name of any repository; omit it for the current one");
}

api::Binding<api::RepoRef> clone_ref() {
  return api::optional("ref", &api::RepoRef::ref,
                       "A branch, tag, whole SHA or pull/NUMBER; omit it for the default branch",
                       {.max_length = 255, .format = api::StringFormat::ref});
}

Result<policy::Actions> clone_read(api::RepoRef& repo_ref, const api::Context& context,
                                   std::vector<std::string> paths) {
  if (repo_ref.repository.empty() && !context.default_repo())
    repo_ref.repository = repository_of_checkout(context);
  if (repo_ref.repository.empty()) {
    Result<const api::DefaultRepo*> default_repo = context.default_repo();
    if (!default_repo) default_repo.error().next_step += " Or give repo in the call.";
    repo_ref.repository = TRY(std::move(default_repo))->name;
  } else {
    repo_ref.repository =
        TRY(context.github.host().parse_repository(repo_ref.repository)).full_name();
  }
  repo_ref.ref = canonical_ref(repo_ref.ref);
  return policy::Actions{
      {.repository = repo_ref.repository, .ref = repo_ref.ref, .paths = std::move(paths)}};
}

Result<OpenClone> open_clone(const api::RepoRef& repo_ref, const api::Context& context) {
  api::CloneRegistry::CodebasePtr codebase = TRY(context.clones->get(repo_ref, context.github));
  clone::LockedTree tree = TRY(
      discard_on_failure(codebase->open(context.deadline, context.progress), codebase, context));
  return OpenClone{std::move(codebase), std::move(tree)};
}

Result<clone::Record> pull_clone(const api::RepoRef& repo_ref, const api::Context& context) {
  const api::CloneRegistry::CodebasePtr codebase =
      TRY(context.clones->get(repo_ref, context.github));
  return discard_on_failure(codebase->pull(context.deadline, context.progress), codebase, context);
}

}  // namespace hubward::tools
