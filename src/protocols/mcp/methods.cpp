#include "protocols/mcp/methods.hpp"

#include <algorithm>
#include <array>
#include <exception>
#include <optional>

#include "protocols/mcp/protocol_mode.hpp"

namespace hubward::mcp {
namespace {

struct RequestContext : Peer {
  Service& service;
  ProtocolMode mode = ProtocolMode::legacy;
  Json& params;
};

/// Adds to `result` what the handshake and discovery have in common.
Json with_capabilities(Json result, const Identity& identity) {
  for (const char* capability : {"tools", "resources", "prompts", "completions"}) {
    result["capabilities"][capability] = Json::object();
  }
  if (!identity.instructions.empty()) result["instructions"] = identity.instructions;
  return result;
}

RpcResult<Json> initialize(const RequestContext& context) {
  const Identity& identity = context.service.identity();
  return with_capabilities(
      {{"protocolVersion", negotiate(string_at(context.params, "protocolVersion"))},
       {"serverInfo", server_info(identity)}},
      identity);
}

RpcResult<Json> discover(const RequestContext& context) {
  return with_capabilities({{"supportedVersions", supported_revisions()}},
                           context.service.identity());
}

RpcResult<Json> ping(const RequestContext& /*context*/) { return Json::object(); }

RpcResult<Json> single_page(const RequestContext& context, std::string_view key, Json list) {
  if (!member(context.params, "cursor").is_null()) {
    return reject(RpcCode::invalid_params, "unknown cursor: the list has one page");
  }
  return Json{{key, std::move(list)}};
}

RpcResult<Json> list_tools(const RequestContext& context) {
  return single_page(context, "tools", context.service.list_tools());
}

RpcResult<Json> list_resources(const RequestContext& context) {
  return single_page(context, "resources", context.service.list_resources());
}

RpcResult<Json> list_resource_templates(const RequestContext& context) {
  return single_page(context, "resourceTemplates", context.service.list_resource_templates());
}

RpcResult<Json> list_prompts(const RequestContext& context) {
  return single_page(context, "prompts", context.service.list_prompts());
}

RpcResult<Json> result_under(std::string_view key, Result<Json> outcome) {
  if (outcome) return Json{{key, *std::move(outcome)}};
  return reject(
      outcome.error().kind == ErrorKind::usage ? RpcCode::invalid_params : RpcCode::internal_error,
      outcome.error().text());
}

RpcResult<Json> read_resource(const RequestContext& context) {
  const std::string_view uri = string_at(context.params, "uri");
  if (uri.empty()) return reject(RpcCode::invalid_params, R"("uri" must be a resource's address)");
  Result<Json> contents = context.service.read_resource(uri, context.cancellation);
  if (!contents && contents.error().kind == ErrorKind::not_found) {
    return reject(context.mode == ProtocolMode::legacy ? RpcCode::resource_not_found
                                                       : RpcCode::invalid_params,
                  contents.error().text(), {{"uri", uri}});
  }
  return result_under("contents", std::move(contents));
}

RpcResult<Json> get_prompt(const RequestContext& context) {
  return result_under("messages", context.service.get_prompt(string_at(context.params, "name"),
                                                             member(context.params, "arguments")));
}

RpcResult<Json> complete(const RequestContext& context) {
  const Json& params = context.params;
  const std::string_view kind = string_at(params, "ref/type");
  const bool is_for_resource = kind == "ref/resource";
  if (!is_for_resource && kind != "ref/prompt") {
    return reject(RpcCode::invalid_params, R"("ref" must name a resource template or a prompt)");
  }
  const Json& other_arguments = member(params, "context/arguments");
  return result_under(
      "completion",
      context.service.complete(
          {.is_for_resource = is_for_resource,
           .subject = string_at(params, is_for_resource ? "ref/uri" : "ref/name"),
           .argument = string_at(params, "argument/name"),
           .value = string_at(params, "argument/value"),
           .other_arguments = other_arguments.is_object() ? other_arguments : Json::object(),
           .cancellation = context.cancellation}));
}

Notify progress_reporter(const RequestContext& context) {
  const Json& token = member(context.params, "_meta/progressToken");
  if (!is_valid_id(token)) return ignore_progress;
  return [token, &notify = context.send, step = 0](std::string_view message) mutable {
    notify(notification("notifications/progress",
                        {{"progressToken", token}, {"progress", ++step}, {"message", message}}));
  };
}

RpcResult<Json> call_tool(const RequestContext& context) {
  ToolCall call{.name = std::string(string_at(context.params, "name")),
                .cancellation = context.cancellation,
                .progress = progress_reporter(context)};
  if (call.name.empty()) return reject(RpcCode::invalid_params, R"("name" must be a tool's name)");
  call.arguments = std::move(context.params["arguments"]);
  if (call.arguments.is_null()) call.arguments = Json::object();
  if (call.arguments.is_string())
    call.arguments = parse_json(string_at(call.arguments, "")).value_or(Json());
  if (!call.arguments.is_object()) {
    return reject(RpcCode::invalid_params, R"("arguments" must be an object)");
  }

  ElicitationRoundTrip round_trip(context.params);
  const bool is_modern = context.mode == ProtocolMode::modern;
  if (is_modern && round_trip.has_altered_state()) {
    return reject(RpcCode::invalid_params, R"("requestState" has been altered)");
  }
  const ClientFeatures features =
      is_modern ? ClientFeatures::in(capabilities_in(context.params)) : context.features;
  const auto elicit = [&](const Elicitation& elicitation) {
    return is_modern ? round_trip.ask(elicitation)
                     : context.elicitations.ask(elicitation, context.cancellation, context.send);
  };
  call.shows_apps = features.apps;
  if (features.form) call.elicit = elicit;
  if (features.url) call.elicit_by_url = elicit;

  Result<ToolResult> outcome = context.service.call_tool(call);
  if (!outcome) return reject(RpcCode::invalid_params, outcome.error().text());
  if (!round_trip.result().is_null()) return round_trip.result();
  Json result = {{"content", std::move(outcome->content)}};
  if (outcome->is_error) result["isError"] = true;
  if (!outcome->structured.is_null()) result["structuredContent"] = std::move(outcome->structured);
  if (!outcome->meta.is_null()) result["_meta"] = std::move(outcome->meta);
  return result;
}

struct Method {
  std::string_view name;
  RpcResult<Json> (*handle)(const RequestContext&);
  std::optional<ProtocolMode> only_in;
  bool is_cacheable = false;
  bool may_block = false;
};

constexpr auto methods = std::to_array<Method>({
    {.name = "initialize", .handle = initialize, .only_in = ProtocolMode::legacy},
    {.name = "ping", .handle = ping, .only_in = ProtocolMode::legacy},
    {.name = "server/discover", .handle = discover, .is_cacheable = true},
    {.name = "tools/list", .handle = list_tools, .is_cacheable = true},
    {.name = "tools/call", .handle = call_tool, .may_block = true},
    {.name = "resources/list", .handle = list_resources, .is_cacheable = true},
    {.name = "resources/templates/list", .handle = list_resource_templates, .is_cacheable = true},
    {.name = "resources/read", .handle = read_resource, .is_cacheable = true, .may_block = true},
    {.name = "completion/complete", .handle = complete, .may_block = true},
    {.name = "prompts/list", .handle = list_prompts, .is_cacheable = true},
    {.name = "prompts/get", .handle = get_prompt},
});

const Method* find_method(std::string_view name) {
  const auto* found = std::ranges::find(methods, name, &Method::name);
  return found != methods.end() ? found : nullptr;
}

}  // namespace

bool may_block(const Request& request) {
  const Method* method = find_method(request.method);
  return method != nullptr && method->may_block;
}

RpcResult<Json> handle_request(Service& service, Request& request, const Peer& peer) {
  const RpcResult<ProtocolMode> mode = mode_of(request);
  if (!mode) return tl::unexpected(mode.error());
  const Method* method = find_method(request.method);
  if (method == nullptr || method->only_in.value_or(*mode) != *mode) {
    return reject(RpcCode::method_not_found, "method not found");
  }
  RpcResult<Json> result;
  try {
    result = method->handle({peer, service, *mode, request.params});
  } catch (const std::exception&) {
    // One call's error must not end the others. Its text is not redacted, so it is not sent.
    return reject(RpcCode::internal_error, "internal error");
  }
  if (result && mode == ProtocolMode::modern) {
    complete_modern_result(*result, service.identity(), method->is_cacheable);
  }
  return result;
}

}  // namespace hubward::mcp
