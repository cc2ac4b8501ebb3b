#include "classify/github/refinements.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/word_list.hpp"
#include "classify/github/route.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::classify::refine {
namespace {

using policy::Effect;
using policy::Visibility;

constexpr std::string_view false_values = "false 0";

Truth truth_of(bool condition) { return condition ? Truth::yes : Truth::no; }

/// The only bot that can be assigned is an agent, and a bot's node id has one of two prefixes.
bool is_agent(std::string_view logins) {
  return std::ranges::any_of(split(logins, ','), [](std::string_view login) {
    const std::string plain = lowered(replace_all(trim(login), "\"", ""));
    std::string_view name = plain;
    for (const std::string_view prefix : {"@", "app/"}) consume_prefix(name, prefix);
    return consume_suffix(name, "[bot]") || is_among(name, "copilot copilot-swe-agent") ||
           login.starts_with("BOT_") || login.starts_with("MDM6Qm90");
  });
}

std::vector<std::string> assignees_in(const Parameters& parameters) {
  return parameters.all("assignee assignees add-assignee assigneeIds actorIds actorLogins");
}

/// Returns "" for a branch that cannot be determined, which counts as the default branch.
std::string branch_named(std::string_view ref) {
  if (!consume_prefix(ref, "refs/heads/")) consume_prefix(ref, "heads/");
  const bool is_placeholder = contains(ref, "{branch}") || contains(ref, ':');
  return shell::is_known(ref) && !is_placeholder ? std::string(ref) : "";
}

/// Sets the first action's ref from a full name, and adds an effect if that is not a branch.
void set_ref(Actions& actions, std::string_view ref) {
  const bool is_branch = ref.starts_with("refs/heads/");
  actions.front().ref = is_branch || !shell::is_known(ref) ? branch_named(ref) : std::string(ref);
  if (ref.starts_with("refs/tags/")) {
    actions.front().ref = shell::for_display(ref);
    add_effect(actions, Effect::write_tag);
  } else if (!is_branch && !ref.empty()) {
    add_effect(actions, Effect::unknown_write, shell::is_known(ref) ? Truth::yes : Truth::maybe,
               "writes a ref that is neither a branch nor a tag");
  }
}

std::string ref_in(const Parameters& parameters) {
  if (parameters.has("ref_path")) return "refs/" + parameters.value("ref_path");
  return parameters.value(parameters.has("ref") ? "ref" : "name");
}

/// Keeps the host that gh's repositories may have before `owner/name`.
std::string on_same_host(std::string_view other, std::string_view owner, std::string_view name) {
  std::string repository = repository_name(owner, name);
  if (repository.empty() || std::ranges::count(other, '/') < 2) return repository;
  return fmt::format("{}/{}", take_until(other, '/'), repository);
}

/// A new repository is public unless the request says otherwise.
Visibility new_visibility(const Parameters& parameters) {
  const std::string named = lowered(parameters.value("visibility"));
  const std::string is_private = parameters.value("private");
  if (!shell::is_known(named + is_private)) return Visibility::unknown;
  if (named == "internal") return Visibility::internal;
  const bool stays_private =
      named.empty() ? is_private == "true" : named == "private" && is_private != "false";
  return stays_private ? Visibility::private_ : Visibility::public_;
}

void create_repository(Actions& actions, const Parameters& parameters, std::string_view owner,
                       bool has_content) {
  policy::Action& creation = actions.front();
  // gh gives the whole name as the target instead.
  if (parameters.has("name") || parameters.is_incomplete()) {
    creation.repository = repository_name(owner, parameters.value("name"));
  }
  const Visibility visibility = creation.visibility = new_visibility(parameters);
  if (has_content && visibility == Visibility::public_) add_effect(actions, Effect::publish);
  if (has_content && visibility == Visibility::unknown) {
    add_effect(actions, Effect::publish, Truth::maybe);
  }
}

}  // namespace

void assignees(Actions& actions, const Parameters& parameters) {
  const bool has_task = parameters.has("agentAssignment") || parameters.has("agent_assignment");
  add_effect(actions, Effect::start_agent,
             truth_of(has_task || std::ranges::any_of(assignees_in(parameters), is_agent)));
}

void actors(Actions& actions, const Parameters& parameters) {
  assignees(actions, parameters);
  const bool are_known =
      !parameters.is_incomplete() && std::ranges::all_of(assignees_in(parameters), shell::is_known);
  if (actions.size() == 1 && !are_known) add_effect(actions, Effect::start_agent, Truth::maybe);
}

void review(Actions& actions, const Parameters& parameters) {
  const Truth approves = std::max(parameters.is_other_than("event", "comment request_changes"),
                                  parameters.is_other_than("approve", false_values));
  if (approves == Truth::yes) {
    actions.front().effect = Effect::approve;
  } else {
    add_effect(actions, Effect::approve, approves);
  }
}

void merge(Actions& actions, const Parameters& parameters) {
  actions.front().ref = branch_named(parameters.value("base"));
}

void pull_merge(Actions& actions, const Parameters& parameters) {
  if (const std::string number = parameters.value("number"); parse_integer(number))
    actions.front().item = number;
  if (parameters.is_other_than("admin", false_values) == Truth::no)
    actions.front().variant = policy::plain_merge_variant;
}

void workflow_run(Actions& actions, const Parameters& parameters) {
  actions.front().ref = branch_named(parameters.value("ref"));
  const std::string workflow =
      parameters.value(parameters.has("workflow") ? "workflow" : "operand");
  if (!workflow.empty() && shell::is_known(workflow))
    actions.front().variant = "runs of the workflow " + workflow;
}

void rerun(Actions& actions, const Parameters& /*parameters*/) {
  actions.front().variant = policy::rerun_variant;
}

void failed_jobs(Actions& actions, const Parameters& parameters) {
  rerun(actions, parameters);
  actions.front().is_routine = true;
}

void new_ref(Actions& actions, const Parameters& parameters) {
  set_ref(actions, ref_in(parameters));
  actions.front().creates_branch = ref_in(parameters).starts_with("refs/heads/");
}

void ref_update(Actions& actions, const Parameters& parameters) {
  // GraphQL names the ref by an id, which then counts as the default branch.
  if (!parameters.has("refId")) set_ref(actions, ref_in(parameters));
  add_effect(actions, Effect::force_push, parameters.is_other_than("force", false_values));
}

void ref_updates(Actions& actions, const Parameters& parameters) {
  const Json& updates = member(parameters.body(), "refUpdates");
  const std::string repository = actions.front().repository;
  actions.clear();
  // GraphQL takes one value for a list of one.
  for (const Json& entry : updates.is_array() ? updates : Json::array({updates})) {
    Parameters update(entry);
    if (parameters.is_incomplete()) update.mark_incomplete();
    Actions one = {{.effect = Effect::write_files, .repository = repository}};
    ref_update(one, update);
    const std::string after = update.value("afterOid");
    if (!after.empty() && after.find_first_not_of('0') == std::string::npos) {
      add_effect(one, Effect::graphql_delete);
      add_effect(one, Effect::delete_ref);
    }
    std::ranges::move(one, std::back_inserter(actions));
  }
}

void ref_deletion(Actions& actions, const Parameters& parameters) {
  if (parameters.has("ref_path")) actions.front().ref = branch_named(ref_in(parameters));
}

void file_commit(Actions& actions, const Parameters& parameters) {
  policy::Action& commit = actions.front();
  commit.ref = branch_named(parameters.value("branch"));
  commit.paths = {shell::for_display(parameters.value("path"))};
  commit.text = parameters.text("content");
}

void graphql_commit(Actions& actions, const Parameters& parameters) {
  policy::Action& commit = actions.front();
  // An id in place of the names may be any repository's default branch.
  if (!parameters.has("branch/id")) {
    const std::string whole = parameters.value("branch/repositoryNameWithOwner");
    std::string_view name = whole;
    const std::string_view owner = take_until(name, '/');
    commit.repository = repository_name(owner, name);
    commit.ref = branch_named(parameters.value("branch/branchName"));
  }
  for (const std::string& path : parameters.all("path"))
    commit.paths.push_back(shell::for_display(path));
  commit.text = parameters.text("contents");
  add_effect(actions, Effect::delete_files, truth_of(parameters.has("fileChanges/deletions")));
}

void fork_sync(Actions& actions, const Parameters& parameters) {
  actions.front().ref = branch_named(parameters.value("branch"));
  add_effect(actions, Effect::force_push, parameters.is_other_than("force", false_values));
}

void blob(Actions& actions, const Parameters& parameters) {
  if (equal_ignoring_case(parameters.value("encoding"), "base64")) {
    actions.front().text = parameters.text("content");
  }
}

void tree(Actions& actions, const Parameters& parameters) {
  const bool has_workflow =
      std::ranges::any_of(parameters.all("path"), [](const std::string& path) {
        // Any subtree can be made the root of a commit.
        const std::string folder = '/' + lowered(path) + '/';
        return folder.ends_with("/.github/") || contains(folder, "/.github/workflows/");
      });
  add_effect(
      actions, Effect::write_workflow,
      std::max(truth_of(has_workflow), parameters.is_incomplete() ? Truth::maybe : Truth::no));
}

void new_release(Actions& actions, const Parameters& parameters) {
  const std::string is_draft = parameters.value("draft");
  if (is_draft == "true") return;
  add_effect(actions, Effect::publish_release,
             shell::is_known(is_draft) ? Truth::yes : Truth::maybe,
             "publishes the release {tag_name|operand|that it names} of {target}");
}

/// Notes and titles are text like any other. The rest decides what people download.
void release_edit(Actions& actions, const Parameters& parameters) {
  if (parameters.value("draft") == "true") return;
  Truth publishes = Truth::no;
  for (const std::string_view name : {"draft", "tag_name", "tag", "target_commitish", "target",
                                      "prerelease", "make_latest", "latest"}) {
    publishes = std::max(publishes, parameters.is_other_than(name, ""));
  }
  add_effect(actions, Effect::publish_release, publishes,
             "publishes a release of {target}, or changes one that may be published");
}

void project_edit(Actions& actions, const Parameters& parameters) {
  add_effect(actions, Effect::publish,
             std::max(parameters.is_other_than("public", false_values),
                      parameters.is_other_than("visibility", "private")),
             "makes a project public");
}

void gist(Actions& actions, const Parameters& /*parameters*/) {
  actions.front().visibility = Visibility::public_;
  for (policy::Action& action : actions) action.item = policy::gist_item;
}

void new_repository(Actions& actions, const Parameters& parameters) {
  const std::string owner = actions.front().repository;
  const auto is_given = [&](std::string_view name) { return !parameters.value(name).empty(); };
  create_repository(actions, parameters, owner,
                    std::ranges::any_of(
                        split("description homepage homepageUrl source template", ' '), is_given));
}

void from_template(Actions& actions, const Parameters& parameters) {
  const std::string source = actions.front().repository;
  create_repository(actions, parameters, parameters.value("owner"), true);
  actions.push_back({.effect = Effect::read, .repository = source});
}

void fork(Actions& actions, const Parameters& parameters) {
  const std::string source = actions.front().repository;
  const auto first_of = [&](std::string_view one, std::string_view other) {
    return parameters.value(parameters.has(one) ? one : other);
  };
  const std::string name = first_of("name", "fork-name");
  actions.front().text.clear();
  add_effect(actions, Effect::read);
  actions.push_back(
      {.effect = Effect::create_repository,
       .repository = on_same_host(source, first_of("organization", "org"),
                                  name.empty() ? source.substr(source.rfind('/') + 1) : name),
       .text = name});
}

void repository_edit(Actions& actions, const Parameters& parameters) {
  add_effect(actions, Effect::make_public,
             std::max(parameters.is_other_than("private", "true 1"),
                      parameters.is_other_than("visibility", "private internal")));
  add_effect(actions, Effect::archive_repository,
             parameters.is_other_than("archived", false_values));
}

void without_text(Actions& actions, const Parameters& /*parameters*/) {
  actions.front().text.clear();
}

void without_actions(Actions& actions, const Parameters& /*parameters*/) { actions.clear(); }

}  // namespace hubward::classify::refine
