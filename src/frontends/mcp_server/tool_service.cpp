#include "frontends/mcp_server/tool_service.hpp"

#include <fmt/format.h>

#include "frontends/mcp_server/approval_form.hpp"
#include "frontends/mcp_server/completion.hpp"
#include "frontends/mcp_server/login_prompt.hpp"
#include "frontends/mcp_server/prompts.hpp"
#include "frontends/mcp_server/resources.hpp"

namespace hubward::server {
namespace {

Json text_block(std::string text) { return {{"type", "text"}, {"text", std::move(text)}}; }

Json resource_block(api::Attachment file) {
  if (!file.content) {
    return {{"type", "resource_link"},
            {"uri", file.uri},
            {"name", file.uri.substr(file.uri.rfind('/') + 1)},
            {"mimeType", file.media_type}};
  }
  Json resource = {{"uri", file.uri},
                   {"mimeType", file.media_type},
                   {file.is_binary ? "blob" : "text", *std::move(file.content)}};
  return {{"type", "resource"}, {"resource", std::move(resource)}};
}

}  // namespace

Json ToolService::list_tools() const {
  Json definitions = Json::array();
  for (const api::Tool& tool : caller_session_.capabilities.offer.tools) {
    if (caller_session_.token_allows(tool)) definitions.push_back(tool.definition());
  }
  return definitions;
}

Result<mcp::ToolResult> ToolService::call_tool(const mcp::ToolCall& call) {
  const api::Tool* tool = TRY(caller_session_.find_tool(call.name));
  const Duration patience = caller_session_.runtime.settings.approval_wait;
  if (credentials::Login* login = caller_session_.login_for(*tool, call.arguments)) {
    if (const Result<> offered = offer_login(*login, call, patience); !offered) {
      api::ToolRunner(caller_session_.runtime, caller_session_.enforcer)
          .reject(tool->name, caller_session_.caller, offered.error());
      return mcp::ToolResult{
          Json::array({text_block(to_text({{"error", offered.error().text()}}))}), true};
    }
  }
  ElicitationResult asked = ElicitationResult::in_vain;
  const auto ask = [&](const enforce::ApprovalRequest& request) {
    if (caller_session_.has_a_person && call.elicit && patience > Duration(0)) {
      asked = ask_by_form(request, call, caller_session_.enforcer, patience);
    }
    return asked == ElicitationResult::answered;
  };
  api::ToolResult answer =
      caller_session_.call(*tool, call.arguments, call.cancellation, call.progress, ask);
  if (observer_) observer_(*tool, answer);
  if (asked == ElicitationResult::dismissed) {
    answer.notes.emplace_back(
        "The prompt was declined, closed or not answered as it asks. Do not repeat the call unless "
        "the user says so.");
  }
  mcp::ToolResult result{.is_error = answer.fault.has_value()};
  if (!answer.label.is_null()) result.meta["ifc"] = std::move(answer.label);
  result.content.push_back(text_block(std::move(answer.text)));
  if (answer.attachment) result.content.push_back(resource_block(*std::move(answer.attachment)));
  if (!answer.notes.empty()) {
    result.content.push_back(text_block(fmt::to_string(fmt::join(answer.notes, "\n"))));
  }
  return result;
}

Result<Json> ToolService::read_resource(std::string_view uri, std::stop_token cancellation) {
  return server::read_resource(caller_session_, uri, std::move(cancellation));
}

Result<Json> ToolService::complete(const mcp::Completion& request) {
  // The arguments of prompts are free text.
  if (!request.is_for_resource) return Json{{"values", Json::array()}};
  if (caller_session_.capabilities.resource_templates.empty() ||
      !request.subject.starts_with("repo://")) {
    return fail(ErrorKind::usage, "there is no such resource template",
                "resources/templates/list has them.");
  }
  Json arguments = request.settled;
  arguments.erase(request.argument);
  arguments["completing"] = request.argument;
  arguments["typed"] = request.value;
  const api::ToolResult answer = TRY(successful(
      caller_session_.call(completion_tool(), arguments, request.cancellation, ignore_progress)));
  return parse_json(answer.text);
}

Result<Json> ToolService::get_prompt(std::string_view name, const Json& arguments) const {
  if (caller_session_.capabilities.prompts.empty()) {
    return fail(ErrorKind::usage,
                fmt::format("prompts are enabled only with the toolset {}", prompts_toolset));
  }
  return prompt_messages(name, arguments);
}

}  // namespace hubward::server
