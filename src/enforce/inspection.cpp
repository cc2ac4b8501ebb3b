#include "enforce/inspection.hpp"

#include "enforce/flow/repo_info_cache.hpp"
#include "enforce/policy/names.hpp"
#include "enforce/storage.hpp"

namespace hubward::enforce {

bool needs_inspection(const policy::RuleMatch& question) {
  using enum policy::Effect;
  const policy::Action& action = *question.action;
  if (!is_repository_name(action.repository)) return false;
  if (action.effect == drop_commits) return action.old_id.has_value();
  if (!action.uncertainty.empty()) return false;
  if (action.effect == merge || action.effect == publish_release) return !action.item.empty();
  if (!question.rule->match.skips_routine) return false;
  if (action.effect == force_push) return action.old_id.has_value();
  return action.effect == delete_ref && !(action.ref.empty() && action.item.empty());
}

Json stored_form(const PinnedPull& pull) {
  return {{"repository", pull.repository}, {"number", pull.number}, {"head", pull.head}};
}

std::optional<PinnedPull> pinned_pull_from(const Json& stored) {
  if (!stored.is_object()) return std::nullopt;
  return PinnedPull{text_at(stored, "repository"), integer_at(stored, "number").value_or(0),
                    text_at(stored, "head")};
}

Json question_form(const policy::Action& action) {
  return {{"effect", policy::name_of(action.effect)},
          {"repository", action.repository},
          {"ref", action.ref},
          {"item", action.item},
          {"old_id", action.old_id ? Json(*action.old_id) : Json()}};
}

policy::Action question_from(const Json& stored) {
  policy::Action action{.effect = policy::from_name<policy::Effect>(string_at(stored, "effect"))
                                      .value_or(policy::Effect::unknown),
                        .repository = text_at(stored, "repository"),
                        .ref = text_at(stored, "ref"),
                        .item = text_at(stored, "item")};
  if (member(stored, "old_id").is_string()) action.old_id = text_at(stored, "old_id");
  return action;
}

Json stored_form(const Inspection& inspection) {
  const auto& [risk, branch, pull, is_blocked, warnings, details, link] = inspection;
  return {{"risk", static_cast<int>(risk)},
          {"branch", branch},
          {"pull", pull ? stored_form(*pull) : Json()},
          {"is_blocked", is_blocked},
          {"warnings", warnings},
          {"details", details},
          {"link", link}};
}

Inspection inspection_from(const Json& stored) {
  return {.risk = static_cast<Inspection::Risk>(integer_at(stored, "risk").value_or(0)),
          .branch = text_at(stored, "branch"),
          .pull = pinned_pull_from(member(stored, "pull")),
          .is_blocked = member(stored, "is_blocked") == true,
          .warnings = strings_in(member(stored, "warnings")),
          .details = text_at(stored, "details"),
          .link = text_at(stored, "link")};
}

}  // namespace hubward::enforce
