#include "frontends/mcp_server/resources.hpp"

#include <array>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace hubward::server {
namespace {

/// `repo://{owner}/{repo}`, then `before`, the variable and `after`, then `/contents{/path*}`.
struct Template {
  std::string_view name;
  std::string_view description;
  std::string_view before;
  std::string_view variable;
  std::string_view after;
};

constexpr auto templates = std::to_array<Template>({
    {"repository_content", "A file on the default branch"},
    {"repository_content_branch", "A file on a branch", "/refs/heads/", "{branch}"},
    {"repository_content_commit", "A file as of a commit", "/sha/", "{sha}"},
    {"repository_content_tag", "A file as of a tag", "/refs/tags/", "{tag}"},
    {"repository_content_pr", "A file at the head of a pull request", "/refs/pull/", "{prNumber}",
     "/head"},
});

/// Returns arguments for `file_tool`, which checks them. Parts are decoded after the URI is split,
/// so `%2F` disambiguates a branch that has `/contents/` in its name.
std::optional<Json> arguments_in(std::string_view uri) {
  if (!consume_prefix(uri, "repo://")) return std::nullopt;
  Json arguments;
  arguments["owner"] = percent_decoded(take_until(uri, '/'));
  arguments["repo"] = percent_decoded(take_until(uri, '/'));
  const std::string place = fmt::format("/{}", uri);
  for (const Template& form : templates) {
    std::string_view rest = place;
    if (!consume_prefix(rest, form.before)) continue;
    const std::string closing = fmt::format("{}/contents/", form.after);
    const std::size_t end = rest.find(closing);
    if (end == std::string_view::npos || form.variable.empty() != (end == 0)) continue;

    const std::string value = percent_decoded(rest.substr(0, end));
    if (form.variable == "{sha}") {
      arguments["sha"] = value;
    } else if (!form.variable.empty()) {
      arguments["ref"] = fmt::format("{}{}{}", form.before.substr(1), value, form.after);
    }
    arguments["path"] = percent_decoded(rest.substr(end + closing.size()));
    return arguments;
  }
  return std::nullopt;
}

}  // namespace

Json resource_templates(config::Translations& texts) {
  Json definitions = Json::array();
  for (const Template& form : templates) {
    definitions.push_back(
        {{"uriTemplate", fmt::format("repo://{{owner}}/{{repo}}{}{}{}/contents{{/path*}}",
                                     form.before, form.variable, form.after)},
         {"name", form.name},
         {"description",
          texts.get(fmt::format("RESOURCE_{}_DESCRIPTION", form.name), form.description)}});
  }
  return definitions;
}

Result<Json> read_resource(const CallerSession& caller_session, std::string_view uri,
                           std::stop_token cancellation) {
  const std::optional<Json> arguments = arguments_in(uri);
  if (!arguments) {
    return fail(
        ErrorKind::not_found, "no resource has this address",
        "A file's is repo://OWNER/REPO/contents/PATH; resources/templates/list has the others.");
  }
  const api::Tool* tool = caller_session.capabilities.offer.find(file_tool);
  if (tool == nullptr) {
    return fail(ErrorKind::not_found,
                fmt::format("resources are enabled only together with {}", file_tool));
  }
  api::ToolResult answer = TRY(
      successful(caller_session.call(*tool, *arguments, std::move(cancellation), ignore_progress)));
  const std::string remarks = fmt::to_string(fmt::join(answer.notes, "\n"));
  if (!answer.attachment) {
    return fail(ErrorKind::not_found, "this is not the address of a file",
                fmt::format("The tool {} lists folders.", file_tool));
  }
  api::Attachment& file = *answer.attachment;
  if (!file.content)
    return fail(ErrorKind::refused, "the file is too large for a resource", remarks);

  Json contents = Json::array();
  contents.push_back({{"uri", uri},
                      {"mimeType", file.media_type},
                      {file.is_binary ? "blob" : "text", *std::move(file.content)}});
  if (!answer.label.is_null()) contents.back()["_meta"]["ifc"] = answer.label;
  if (!remarks.empty()) {
    contents.push_back({{"uri", fmt::format("{}#remarks", uri)},
                        {"mimeType", "text/plain"},
                        {"text", fmt::format("hubward read this file with {}, and notes:\n{}",
                                             file_tool, remarks)}});
  }
  return contents;
}

}  // namespace hubward::server
