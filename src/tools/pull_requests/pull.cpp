#include "tools/pull_requests/pull.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "tools/api/shared_shapes.hpp"

namespace hubward::tools::pulls {

api::Binding<PullArgs> pull_number() {
  return api::required("pullNumber", &PullArgs::number, "", positive_int);
}

const api::Shape& pull_shape() {
  // A fork is as visible as the pull request, so it is not a separate source.
  static const api::Shape repository =
      api::Shape{"full_name", api::prose("description?")}.authored_by("full_name");
  static const api::Shape branch{"ref", "sha", {"repo?", repository}};
  static const api::Shape shape = api::Shape{"number",
                                             api::prose("title"),
                                             api::prose("body?"),
                                             "state",
                                             "draft",
                                             "merged",
                                             "mergeable_state?",
                                             "html_url",
                                             {"user?", shapes::user()},
                                             "labels?=labels/*/name",
                                             "assignees?=assignees/*/login",
                                             "requested_reviewers?=requested_reviewers/*/login",
                                             "merged_by?=merged_by/login",
                                             {"head?", branch},
                                             {"base?", branch},
                                             "additions?",
                                             "deletions?",
                                             "changed_files?",
                                             "commits?",
                                             "comments?",
                                             "created_at?",
                                             "updated_at?",
                                             "closed_at?",
                                             "merged_at?",
                                             api::phrase("milestone?=milestone/title")}
                                      .authored_by("user/login");
  return shape;
}

void normalize_flags(Json& shaped) {
  shaped["draft"] = member(shaped, "draft") == true;
  // Lists omit `merged`, so only `merged_at` shows a merge there.
  shaped["merged"] = member(shaped, "merged") == true || shaped.contains("merged_at");
}

Result<> check_head(std::string_view head) {
  const bool has_valid_owner =
      !contains(head, ':') ||
      api::check_format(take_until(head, ':'), StringFormat::slug).has_value();
  if (has_valid_owner && api::check_format(head, StringFormat::ref)) return {};
  return fail(ErrorKind::usage,
              "head must be the name of a branch, or owner:branch for one in a fork");
}

Json without_blanks(Json object) {
  Json kept = Json::object();
  for (const auto& [name, value] : object.items()) {
    const bool is_blank = value.is_null() || (value.is_string() && string_at(value, "").empty());
    if (!is_blank) kept[name] = std::move(value);
  }
  return kept;
}

std::string quoted_names(std::span<const std::string> names) {
  constexpr std::size_t budget = 200;
  std::string text;
  for (; !names.empty() && text.size() < budget; names = names.subspan(1)) {
    text += fmt::format("{}{}", text.empty() ? "" : ", ", to_text(abridged(names.front(), budget)));
  }
  return names.empty() ? text : fmt::format("{} and {} more", text, names.size());
}

}  // namespace hubward::tools::pulls
