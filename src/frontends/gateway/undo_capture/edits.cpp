// Records changes to what exists. The new state is read again, since the client chooses the reply's
// media type or fields.
#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/word_list.hpp"
#include "frontends/gateway/undo_capture/write.hpp"
#include "undo/github/resources/helpers.hpp"

namespace hubward::gateway::capture {
namespace {

namespace kinds = undo::resources;
using Fields = std::vector<std::string>;

constexpr std::string_view label_query = R"(
query($id: ID!) { node(id: $id) { ... on Label { name color description } } })";

constexpr std::string_view comment_query = R"(
query($id: ID!) { node(id: $id) { ... on IssueComment { fullDatabaseId body } } })";

/// Each field of an issue or a pull request is set by these parameters of REST and of GraphQL.
constexpr auto parameters_by_field = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"title", "title"},
    {"body", "body"},
    {"state", "state state_reason stateInput"},
    {"label", "labels labelIds"},
    {"assignee", "assignee assignees assigneeIds"},
    {"milestone", "milestone milestoneId"},
    {"type", "type issueType issueTypeId"},
    {"field", "issue_field_values issueFieldUpdates"},
    {"base", "base baseRefName"},
    {"maintainer_can_modify", "maintainer_can_modify maintainerCanModify"},
});

/// Adds a caveat for each parameter that sets something else.
Fields fields_set_by(const Write& write) {
  Fields fields;
  if (!write.input.is_object()) return fields;
  for (const auto& item : write.input.items()) {
    const auto* const row = std::ranges::find_if(
        parameters_by_field, [&](const auto& each) { return is_among(item.key(), each.second); });
    if (row != parameters_by_field.end()) {
      fields.emplace_back(row->first);
    } else if (!is_among(item.key(), "id pullRequestId clientMutationId")) {
      write.recorder.add_caveat(
          fmt::format("What the parameter {} set is not recorded.", to_text(abridged(item.key()))));
    }
  }
  return fields;
}

void record_edit(const Write& write, undo::ResourceEdit edit) {
  edit.refetch = true;
  std::ignore = write.recorder.record_edit(edit, write.send);
}

/// REST names a label, and GraphQL gives its id.
Result<Json> fetch_label(const Write& write) {
  if (write.address.contains("node"))
    return kinds::fetch_node(write.address, label_query, write.api);
  return kinds::label.fetch(write.address, write.api);
}

/// Returns the issues and pull requests that have the label, or nothing if they fill over a page.
std::optional<Json> labelled_issues(const Write& write, std::string_view name) {
  // GitHub would read a name with a comma as a list of labels.
  if (contains(name, ',')) return std::nullopt;
  Result<github::FetchedPage> page =
      write.api.fetch((kinds::repository_route(write.address) / "issues")
                          .with("state", "all")
                          .with("labels", name)
                          .with("per_page", github::max_page_size));
  if (!page || page->has_next()) return std::nullopt;
  return std::move(page->body);
}

}  // namespace

void edit(const Write& write) {
  Fields fields;
  for (std::string_view rest = write.inverse.fields; !rest.empty();)
    fields.emplace_back(take_until(rest, ' '));
  record_edit(write, {*write.inverse.kind, write.address, std::move(fields)});
}

void edit_issue(const Write& write) {
  if (Fields fields = fields_set_by(write); !fields.empty())
    record_edit(write, {kinds::issue, write.address, std::move(fields)});
}

/// A pull request's labels, assignees and milestone are restored as an issue's, but its own object
/// shows them too, so two reads serve both kinds.
void edit_pull(const Write& write) {
  const Fields fields = fields_set_by(write);
  const Result<Json> before = kinds::pull.fetch(write.address, write.api);
  if (!before) {
    write.send_unrecorded(before.error());
    return;
  }
  if (!write.may_have_applied()) return;
  Result<Json> after = kinds::pull.fetch(write.address, write.api);
  if (!after) {
    write.send_unrecorded(after.error());
    return;
  }
  for (const undo::ResourceKind* kind : {&kinds::issue, &kinds::pull}) {
    Fields own = fields;
    std::erase_if(own, [&](const std::string& field) {
      return is_among(field, "label assignee milestone") != (kind == &kinds::issue);
    });
    if (own.empty()) continue;
    std::ignore = write.recorder.record_edit({*kind, write.address, std::move(own), &*before},
                                             [&] { return after; });
  }
}

void edit_comment(const Write& write) {
  const Result<Json> before = kinds::fetch_node(write.address, comment_query, write.api);
  if (!before) {
    write.send_unrecorded(before.error());
    return;
  }
  const std::int64_t id = parse_integer(string_at(*before, "fullDatabaseId")).value_or(0);
  record_edit(write, {kinds::comment_text,
                      write.address_with({{"on", "issues"}, {"comment", id}}),
                      {"body"},
                      &*before});
}

void edit_gist(const Write& write) {
  const Result<Json> before = kinds::gist.fetch(write.address, write.api);
  if (!before) {
    write.send_unrecorded(before.error());
    return;
  }
  Fields fields = {"description"};
  for (const auto& item : member(write.input, "files").items()) {
    const Json& file = undo::field_of(member(*before, "files"), item.key());
    if (member(*before, "truncated") == true || member(file, "truncated") == true ||
        string_at(file, "encoding") == "base64") {
      write.send_unrecorded("GitHub did not return a file's full previous text");
      return;
    }
    fields.push_back("file " + item.key());
    fields.push_back(fmt::format("file {}", string_at(item.value(), "filename")));
  }
  record_edit(write, {kinds::gist, write.address, std::move(fields), &*before});
}

void edit_label(const Write& write) {
  const Result<Json> before = fetch_label(write);
  if (!before) {
    write.send_unrecorded(before.error());
    return;
  }
  const std::string_view former = string_at(*before, "name");
  const std::string_view name =
      string_at(write.input, write.address.contains("node") ? "name" : "new_name");
  record_edit(
      write, {kinds::label,
              write.address_with({{"name", name.empty() ? former : name}, {"former_name", former}}),
              {"name", "color", "description"},
              &*before});
}

void delete_label(const Write& write) {
  const Result<Json> label = fetch_label(write);
  if (!label) {
    write.send_unrecorded(label.error());
    return;
  }
  const std::string_view name = string_at(*label, "name");
  const std::optional<Json> issues = labelled_issues(write, name);
  if (!write.may_have_applied()) return;
  if (!issues) {
    write.recorder.add_caveat(
        "The issues and pull requests that had the label could not all be listed.");
  }
  for (const Json& issue : issues.value_or(Json::array())) {
    write.recorder.record_change(kinds::issue,
                                 {write.address_with({{"number", member(issue, "number")}}),
                                  {{fmt::format("label {}", name), true}},
                                  Json::object()});
  }
  write.recorder.record_change(
      kinds::label, {write.address_with({{"name", name}}), kinds::label.state_of(*label)});
}

/// A request to merge what somebody has merged already must not be undone.
void merge_pull(const Write& write) {
  const Result<Json> before = kinds::pull.fetch(write.address, write.api);
  if (!before) {
    write.send_unrecorded(before.error());
    return;
  }
  if (member(*before, "merged_at").is_string() || !write.may_have_applied()) return;
  write.recorder.record_change(kinds::merge,
                               {write.address, {{"merged", false}}, {{"merged", true}}});
}

}  // namespace hubward::gateway::capture
