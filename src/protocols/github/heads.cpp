#include "protocols/github/heads.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::github {
namespace {

/// GitHub uses one status for every reason to refuse a ref update, so only the message tells.
bool says(const Error& error, std::string_view words) {
  return error.fault == ErrorKind::refused && contains(lowered(error.cause), words);
}

}  // namespace

std::string short_branch_name(std::string_view branch) {
  consume_prefix(branch, "refs/heads/");
  return std::string(branch);
}

Result<std::string> Heads::default_branch() const {
  const Json repository = TRY(api_.get(repository_));
  return std::string(string_at(repository, "default_branch"));
}

Result<Head> Heads::find(std::string_view branch) const {
  Result<Json> ref = api_.get((repository_ / "git" / "ref" / "heads").along(branch));
  if (ref) return Head{.sha = std::string(string_at(*ref, "object/sha")), .ref = *std::move(ref)};
  if (ref.error().status == 404) return Head{.state = Head::State::no_such_branch};
  if (ref.error().status == 409) return Head{.state = Head::State::empty_repository};
  return fail(ref.error());
}

Failure Heads::explain_missing(std::string_view branch) const {
  const Result<std::string> usual = default_branch();
  if (!usual) return fail(usual.error());
  return fail(ErrorKind::not_found, fmt::format("there is no branch {}", branch),
              fmt::format("The default branch is {}. See the others with list_branches, or make "
                          "this one with create_branch.",
                          *usual));
}

Result<Json> Heads::create(std::string_view branch, std::string_view sha) const {
  Result<Json> ref = api_.post(repository_ / "git" / "refs",
                               {{"ref", fmt::format("refs/heads/{}", branch)}, {"sha", sha}});
  if (ref || !says(ref.error(), "already exists")) return ref;
  return fail(ErrorKind::refused,
              fmt::format("branch {} already exists, and was left alone", branch),
              "Work on it as it is, or choose another name.");
}

Result<Json> Heads::fast_forward(std::string_view branch, std::string_view sha) const {
  Result<Json> ref = api_.patch((repository_ / "git" / "refs" / "heads").along(branch),
                                {{"sha", sha}, {"force", false}});
  if (ref) return ref;
  Error& error = ref.error();
  if (says(error, "not a fast") || says(error, "does not exist")) return moved_meanwhile(branch);
  if (says(error, "protected branch") || says(error, "rule violation")) {
    error.next_step = "Commit to a new branch, and open a pull request.";
  }
  return ref;
}

Failure moved_meanwhile(std::string_view branch) {
  return fail(ErrorKind::refused,
              fmt::format("branch {} moved during this call, so the commit was not added", branch),
              "Read the files again, then retry. Write to one branch with one call at a time.");
}

}  // namespace hubward::github
