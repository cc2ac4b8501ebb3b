#include "tools/pipeline/action_inspector.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/word_list.hpp"
#include "enforce/storage.hpp"
#include "tools/pipeline/merge_description.hpp"

namespace hubward::api {
namespace {

using enforce::Inspection;
using enforce::text_at;
using policy::Effect;
using Risk = Inspection::Risk;

github::Route repository_route(std::string_view name) {
  const std::string_view owner = take_until(name, '/');
  return github::Route() / "repos" / owner / name;
}

class Inspector {
 public:
  Inspector(const github::Api& api, const policy::Action& action)
      : api_(api), action_(action), repository_(repository_route(action.repository)) {}

  Result<Inspection> merge(bool wants_details) const {
    const Json pull = TRY(pull_request());
    const std::int64_t number = integer_at(pull, "number").value_or(0);
    Inspection found{
        .branch = text_at(pull, "base/ref"),
        .pull = enforce::PinnedPull{action_.repository, number, text_at(pull, "head/sha")},
        .is_blocked = is_among(string_at(pull, "mergeable_state"), "blocked behind"),
        .link = fmt::format("{}/{}/pull/{}", api_.host().web.origin(), action_.repository, number)};
    if (wants_details) describe_merge(found, api_, repository_, pull);
    return found;
  }

  Result<Inspection> deletion() const {
    Inspection found{.branch = action_.ref};
    if (found.branch.empty()) {
      const Json pull = TRY(pull_request());
      if (!equal_ignoring_case(string_at(pull, "head/repo/full_name"), action_.repository))
        return found;
      found.branch = text_at(pull, "head/ref");
    }
    const std::string tip = TRY(side_branch_tip(found.branch));
    // The same name may be a tag's, and deleting a base closes its pull requests.
    if (tip.empty() ||
        TRY(exists((repository_ / "git" / "ref" / "tags").append_path(found.branch))) ||
        !TRY(pulls("base", found.branch, "open")).empty())
      return found;
    const Json ahead =
        TRY(api_.get(repository_ / "compare" / fmt::format("{}...{}", TRY(default_branch()), tip)));
    const auto has_merged_it = [&](const Json& pull) {
      return member(pull, "merged_at").is_string() && string_at(pull, "head/sha") == tip;
    };
    if (integer_at(ahead, "ahead_by") == 0 ||
        std::ranges::any_of(TRY(pulls("head", head_label(found.branch), "closed")),
                            has_merged_it)) {
      found.risk = Risk::routine;
    } else if (has_one_author(ahead)) {
      found.risk = Risk::routine_if_created;
    }
    return found;
  }

  /// The hook has read the commits up to `old_id`, so the branch must not have moved since.
  Result<Inspection> rewrite() const {
    if (TRY(side_branch_tip(action_.ref)) != action_.old_id) return Inspection();
    return Inspection{.risk = action_.effect == Effect::force_push ? Risk::routine : Risk::none};
  }

  /// A draft has no tag yet, so only the list has it.
  Result<Inspection> upload() const {
    const Json releases =
        TRY(api_.fetch((repository_ / "releases").with("per_page", github::max_page_size))).body;
    const auto is_its_draft = [&](const Json& release) {
      return string_at(release, "tag_name") == action_.item && member(release, "draft") == true;
    };
    const bool is_draft = std::ranges::any_of(releases, is_its_draft) &&
                          !TRY(exists(repository_ / "releases" / "tags" / action_.item));
    return Inspection{.risk = is_draft ? Risk::none : Risk::as_classified};
  }

 private:
  Result<bool> exists(const github::Route& route) const {
    const Result<Json> found = api_.get(route);
    if (!found && found.error().status != 404) return fail(found.error());
    return found.has_value();
  }

  Result<std::string> default_branch() const {
    return text_at(TRY(api_.get(repository_)), "default_branch");
  }

  /// Returns "" if there is no such branch, and fails for the default branch or a protected one.
  Result<std::string> side_branch_tip(const std::string& name) const {
    const Result<Json> branch = api_.get((repository_ / "branches").append_path(name));
    if (name == TRY(default_branch()) ||
        (branch && (member(*branch, "protected") == true || string_at(*branch, "name") != name)))
      return fail(ErrorKind::refused, "it is no side branch");
    if (!branch && branch.error().status != 404) return fail(branch.error());
    return branch ? text_at(*branch, "commit/sha") : "";
  }

  [[nodiscard]] std::string head_label(const std::string& branch) const {
    return contains(branch, ':')
               ? branch
               : fmt::format("{}:{}", action_.repository.substr(0, action_.repository.find('/')),
                             branch);
  }

  Result<Json> pulls(std::string_view side, const std::string& branch,
                     std::string_view state) const {
    return TRY(api_.fetch((repository_ / "pulls").with(side, branch).with("state", state))).body;
  }

  Result<Json> pull_request() const {
    if (parse_integer(action_.item)) return api_.get(repository_ / "pulls" / action_.item);
    Json found = TRY(pulls("head", head_label(action_.item), "open"));
    if (found.empty())
      found = TRY(pulls("head", fmt::format("{}:{}", api_.viewer(), action_.item), "open"));
    if (found.size() != 1)
      return fail(ErrorKind::not_found, "the branch has no single pull request");
    return api_.get(repository_ / "pulls" /
                    std::to_string(integer_at(found.front(), "number").value_or(0)));
  }

  /// Whoever created the branch wrote its first commit, whose address GitHub may not know.
  [[nodiscard]] bool has_one_author(const Json& comparison) const {
    const Json& commits = member(comparison, "commits");
    const std::string viewer = api_.viewer();
    return integer_at(comparison, "ahead_by") == std::ssize(commits) &&
           std::ranges::all_of(commits, [&](const Json& commit) {
             const std::string_view login = string_at(commit, "author/login");
             return login.empty() ? string_at(commit, "commit/author/email") ==
                                        string_at(commits.front(), "commit/author/email")
                                  : equal_ignoring_case(login, viewer);
           });
  }

  const github::Api& api_;
  const policy::Action& action_;
  github::Route repository_;
};

Result<Inspection> inspect_by_effect(const Inspector& inspector, Effect effect,
                                     bool wants_details) {
  if (effect == Effect::merge) return inspector.merge(wants_details);
  if (effect == Effect::delete_ref) return inspector.deletion();
  if (effect == Effect::publish_release) return inspector.upload();
  if (effect == Effect::force_push || effect == Effect::drop_commits) return inspector.rewrite();
  return Inspection();
}

}  // namespace

Inspection inspect_action(const github::Api& api, const policy::Action& action,
                          bool wants_details) {
  return inspect_by_effect(Inspector(api, action), action.effect, wants_details)
      .value_or(Inspection());
}

std::string why_merge_is_outdated(const github::Api& api, const enforce::PinnedPull& pull) {
  const Result<Json> now =
      api.get(repository_route(pull.repository) / "pulls" / std::to_string(pull.number));
  if (!now) return {};
  if (member(*now, "merged") == true) return "the pull request has been merged";
  if (string_at(*now, "state") == "closed") return "the pull request has been closed";
  return string_at(*now, "head/sha") == pull.head ? "" : "the pull request has new commits";
}

}  // namespace hubward::api
