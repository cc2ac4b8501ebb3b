#include "frontends/hook/approval_subject.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "protocols/git/config_file.hpp"

namespace hubward::guard {
namespace {

/// Returns what the command line does not show, such as the content of a file that it sends.
std::string unseen_text(const Request& request, const policy::Actions& actions) {
  std::string text;
  for (const std::string& file : request.edited_files) {
    text += fmt::format("A change to {}\n", file);
  }
  for (const policy::Action& action : actions) {
    const auto lines = split(action.text, '\n');
    // A longer text can be put together from pieces of the command, and still say something else.
    const bool is_shown = action.text.size() <= request.command.size() &&
                          std::ranges::all_of(lines, [&](std::string_view line) {
                            return contains(request.command, line);
                          });
    if (!is_shown && !contains(text, action.text)) {
      text += fmt::format("It sends:\n{}\n", action.text);
    }
  }
  return text;
}

/// `gh pr merge` and `git push` mean the branch that is checked out.
std::string branch_of(const std::optional<git::GitFolder>& checkout) {
  return checkout ? read_named_prefix(checkout->git_dir / "HEAD", 1_KiB).value_or("") : "";
}

}  // namespace

enforce::ApprovalSubject approval_subject_for(const Request& request,
                                              const policy::Actions& actions) {
  const std::optional<git::GitFolder> checkout = git::find_git_folder(request.directory);
  // A script or a file that it sends may change while its text stays the same.
  Json identity =
      Json::array({request.directory.native(), branch_of(checkout), request.edited_files});
  for (const policy::Action& action : actions) {
    const bool matters = scope_of(action.effect) != policy::EffectScope::local &&
                         action.effect != policy::Effect::leak &&
                         action.effect != policy::Effect::lose_work;
    if (matters) {
      // The text is hashed, since JSON would replace all invalid UTF-8 by the same character.
      identity.push_back(Json::array(
          {action.invocation ? action.invocation->text : "", action.ref, sha256_hex(action.text)}));
      // A push's summary may be all that names its commits.
      if (action.invocation && action.invocation->program == "git" && !action.summary.empty()) {
        identity.push_back(sha256_hex(action.summary));
      }
    }
  }
  return {.text = std::string(request.command.empty() ? request.tool : request.command),
          .folder = checkout && !checkout->top.empty() ? checkout->top : request.directory,
          .identity = to_text(identity),
          .details = [&] { return unseen_text(request, actions); }};
}

}  // namespace hubward::guard
