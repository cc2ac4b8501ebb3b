#include "protocols/github/branches.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::github {
namespace {

/// GitHub uses one status for every reason to refuse a ref update, so only the message tells.
bool is_refusal_with(const Error& error, std::string_view words) {
  return error.kind == ErrorKind::refused && contains(lowered(error.cause), words);
}

}  // namespace

std::string short_branch_name(std::string_view branch) {
  consume_prefix(branch, "refs/heads/");
  return std::string(branch);
}

Result<std::string> Branches::default_branch() const {
  const Json repository = TRY(api_.get(repository_));
  return std::string(string_at(repository, "default_branch"));
}

Result<BranchHead> Branches::find(std::string_view branch) const {
  Result<Json> ref = api_.get((repository_ / "git" / "ref" / "heads").append_path(branch));
  if (ref)
    return BranchHead{.sha = std::string(string_at(*ref, "object/sha")), .ref = *std::move(ref)};
  if (ref.error().status == 404) return BranchHead{.state = BranchHead::State::no_such_branch};
  if (ref.error().status == 409) return BranchHead{.state = BranchHead::State::empty_repository};
  return fail(ref.error());
}

Failure Branches::explain_missing(std::string_view branch) const {
  const Result<std::string> default_name = default_branch();
  if (!default_name) return fail(default_name.error());
  return fail(ErrorKind::not_found, fmt::format("there is no branch {}", branch),
              fmt::format("The default branch is {}. See the others with list_branches, or make "
                          "this one with create_branch.",
                          *default_name));
}

Result<Json> Branches::create(std::string_view branch, std::string_view sha) const {
  Result<Json> ref = api_.post(repository_ / "git" / "refs",
                               {{"ref", fmt::format("refs/heads/{}", branch)}, {"sha", sha}});
  if (ref || !is_refusal_with(ref.error(), "already exists")) return ref;
  return fail(ErrorKind::refused,
              fmt::format("branch {} already exists, and was left alone", branch),
              "Work on it as it is, or choose another name.");
}

Result<Json> Branches::fast_forward(std::string_view branch, std::string_view sha) const {
  Result<Json> ref = api_.patch((repository_ / "git" / "refs" / "heads").append_path(branch),
                                {{"sha", sha}, {"force", false}});
  if (ref) return ref;
  Error& error = ref.error();
  if (is_refusal_with(error, "not a fast") || is_refusal_with(error, "does not exist"))
    return branch_moved_error(branch);
  if (is_refusal_with(error, "protected branch") || is_refusal_with(error, "rule violation")) {
    error.next_step = "Commit to a new branch, and open a pull request.";
  }
  return ref;
}

Failure branch_moved_error(std::string_view branch) {
  return fail(ErrorKind::refused,
              fmt::format("branch {} moved during this call, so the commit was not added", branch),
              "Read the files again, then retry. Write to one branch with one call at a time.");
}

}  // namespace hubward::github
