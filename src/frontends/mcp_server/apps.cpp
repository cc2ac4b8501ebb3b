#include "frontends/mcp_server/apps.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/word_list.hpp"

namespace hubward::mcp_server {
namespace {

struct AppFile {
  std::string_view name;
  std::string_view text;
};

constexpr auto app_files = std::to_array<AppFile>({
#include "frontends_mcp_server_rows.inc"
});

constexpr std::string_view app_media_type = "text/html;profile=mcp-app";

std::string uri_of(const api::Tool& tool) {
  return fmt::format("ui://github-mcp-server/{}", tool.app);
}

/// A page is one document, so its scripts and styles are copied into it.
std::string page_of(const api::Tool& tool) {
  std::string page(
      std::ranges::find(app_files, fmt::format("{}.html", tool.app), &AppFile::name)->text);
  for (const auto& [name, text] : app_files) {
    page = replace_all(page, fmt::format(R"(<script src="{}"></script>)", name),
                       fmt::format("<script>\n{}</script>", text));
    page = replace_all(page, fmt::format(R"(<link rel="stylesheet" href="{}" />)", name),
                       fmt::format("<style>\n{}</style>", text));
  }
  return page;
}

/// The pages load nothing and connect nowhere.
Json page_meta() { return {{"ui", {{"csp", Json::object()}, {"prefersBorder", true}}}}; }

}  // namespace

Json app_meta(const api::Tool& tool) {
  if (tool.is_for_apps) return {{"ui", {{"visibility", {"app"}}}}};
  if (tool.app.empty()) return {};
  return {{"ui", {{"resourceUri", uri_of(tool)}, {"visibility", Json::array({"model", "app"})}}}};
}

Json app_resources(const EnabledTools& enabled) {
  Json resources = Json::array();
  for (const api::Tool& tool : enabled.tools) {
    if (tool.app.empty()) continue;
    resources.push_back({{"uri", uri_of(tool)},
                         {"name", tool.app},
                         {"title", tool.title},
                         {"mimeType", app_media_type},
                         {"_meta", page_meta()}});
  }
  return resources;
}

std::optional<Json> read_app(const EnabledTools& enabled, std::string_view uri) {
  const auto tool = std::ranges::find_if(enabled.tools, [&](const api::Tool& each) {
    return !each.app.empty() && uri_of(each) == uri;
  });
  if (tool == enabled.tools.end()) return std::nullopt;
  const Json contents = {
      {"uri", uri}, {"mimeType", app_media_type}, {"text", page_of(*tool)}, {"_meta", page_meta()}};
  return Json::array({contents});
}

std::optional<mcp::ToolResult> defer_to_form(const api::Tool& tool, const mcp::ToolCall& call,
                                             const config::Settings& settings) {
  const auto is_covered = [&](const auto& argument) {
    const auto& [name, value] = argument;
    return value.is_null() || name == submitted_argument || is_among(name, "owner repo") ||
           is_among(name, tool.app_fields);
  };
  if (tool.app.empty() || tool.app_fields.empty() || !call.shows_apps ||
      member(call.arguments, submitted_argument) == true ||
      std::ranges::count(settings.features, "mcp_apps_disable_form_deferral") > 0 ||
      !std::ranges::all_of(call.arguments.get_ref<const Json::object_t&>(), is_covered)) {
    return std::nullopt;
  }
  constexpr std::string_view reason =
      "Nothing was done yet. The user sees a form with your arguments, and decides whether to "
      "submit "
      "it. Wait for that, and do not call the tool again.";
  const Json text = {{"type", "text"}, {"text", reason}};
  return mcp::ToolResult{
      .content = Json::array({text}),
      .is_error = true,
      .structured = {{"status", "awaiting_user_submission"}, {"reason", reason}}};
}

}  // namespace hubward::mcp_server
