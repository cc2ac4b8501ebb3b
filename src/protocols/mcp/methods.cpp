#include "protocols/mcp/methods.hpp"

#include <algorithm>
#include <array>
#include <exception>
#include <optional>

#include "protocols/mcp/protocol_mode.hpp"

namespace hubward::mcp {
namespace {

struct Exchange : Peer {
  Service& service;
  ProtocolMode mode = ProtocolMode::legacy;
  Json& params;
};

/// Adds to `result` what the handshake and discovery have in common.
Json introduction(Json result, const Identity& identity) {
  for (const char* offered : {"tools", "resources", "prompts", "completions"}) {
    result["capabilities"][offered] = Json::object();
  }
  if (!identity.instructions.empty()) result["instructions"] = identity.instructions;
  return result;
}

RpcResult<Json> initialize(const Exchange& exchange) {
  const Identity& identity = exchange.service.identity();
  return introduction(
      {{"protocolVersion", negotiate(string_at(exchange.params, "protocolVersion"))},
       {"serverInfo", server_info(identity)}},
      identity);
}

RpcResult<Json> discover(const Exchange& exchange) {
  return introduction({{"supportedVersions", served_revisions()}}, exchange.service.identity());
}

RpcResult<Json> ping(const Exchange& /*exchange*/) { return Json::object(); }

RpcResult<Json> only_page(const Exchange& exchange, std::string_view key, Json list) {
  if (!member(exchange.params, "cursor").is_null()) {
    return reject(Code::invalid_params, "unknown cursor: the list has one page");
  }
  return Json{{key, std::move(list)}};
}

RpcResult<Json> list_tools(const Exchange& exchange) {
  return only_page(exchange, "tools", exchange.service.list_tools());
}

RpcResult<Json> list_resources(const Exchange& exchange) {
  return only_page(exchange, "resources", exchange.service.list_resources());
}

RpcResult<Json> list_resource_templates(const Exchange& exchange) {
  return only_page(exchange, "resourceTemplates", exchange.service.list_resource_templates());
}

RpcResult<Json> list_prompts(const Exchange& exchange) {
  return only_page(exchange, "prompts", exchange.service.list_prompts());
}

RpcResult<Json> result_under(std::string_view key, Result<Json> outcome) {
  if (outcome) return Json{{key, *std::move(outcome)}};
  return reject(
      outcome.error().fault == ErrorKind::usage ? Code::invalid_params : Code::internal_error,
      outcome.error().text());
}

RpcResult<Json> read_resource(const Exchange& exchange) {
  const std::string_view uri = string_at(exchange.params, "uri");
  if (uri.empty()) return reject(Code::invalid_params, R"("uri" must be a resource's address)");
  Result<Json> contents = exchange.service.read_resource(uri, exchange.cancellation);
  if (!contents && contents.error().fault == ErrorKind::not_found) {
    return reject(
        exchange.mode == ProtocolMode::legacy ? Code::resource_not_found : Code::invalid_params,
        contents.error().text(), {{"uri", uri}});
  }
  return result_under("contents", std::move(contents));
}

RpcResult<Json> get_prompt(const Exchange& exchange) {
  return result_under("messages",
                      exchange.service.get_prompt(string_at(exchange.params, "name"),
                                                  member(exchange.params, "arguments")));
}

RpcResult<Json> complete(const Exchange& exchange) {
  const Json& params = exchange.params;
  const std::string_view kind = string_at(params, "ref/type");
  const bool is_for_resource = kind == "ref/resource";
  if (!is_for_resource && kind != "ref/prompt") {
    return reject(Code::invalid_params, R"("ref" must name a resource template or a prompt)");
  }
  const Json& settled = member(params, "context/arguments");
  return result_under("completion",
                      exchange.service.complete(
                          {.is_for_resource = is_for_resource,
                           .subject = string_at(params, is_for_resource ? "ref/uri" : "ref/name"),
                           .argument = string_at(params, "argument/name"),
                           .value = string_at(params, "argument/value"),
                           .settled = settled.is_object() ? settled : Json::object(),
                           .cancellation = exchange.cancellation}));
}

Notify progress_reporter(const Exchange& exchange) {
  const Json& token = member(exchange.params, "_meta/progressToken");
  if (!is_identifier(token)) return ignore_progress;
  return [token, &notify = exchange.send, step = 0](std::string_view message) mutable {
    notify(notification("notifications/progress",
                        {{"progressToken", token}, {"progress", ++step}, {"message", message}}));
  };
}

RpcResult<Json> call_tool(const Exchange& exchange) {
  ToolCall call{.name = std::string(string_at(exchange.params, "name")),
                .cancellation = exchange.cancellation,
                .progress = progress_reporter(exchange)};
  if (call.name.empty()) return reject(Code::invalid_params, R"("name" must be a tool's name)");
  call.arguments = std::move(exchange.params["arguments"]);
  if (call.arguments.is_null()) call.arguments = Json::object();
  if (!call.arguments.is_object()) {
    return reject(Code::invalid_params, R"("arguments" must be an object)");
  }

  RoundTrip round_trip(exchange.params);
  const bool is_modern = exchange.mode == ProtocolMode::modern;
  if (is_modern && round_trip.has_altered_state()) {
    return reject(Code::invalid_params, R"("requestState" has been altered)");
  }
  const Modes modes = is_modern ? Modes::in(capabilities_in(exchange.params)) : exchange.modes;
  const auto elicit = [&](const Question& question) {
    return is_modern ? round_trip.ask(question)
                     : exchange.elicitations.ask(question, exchange.cancellation, exchange.send);
  };
  if (modes.form) call.elicit = elicit;
  if (modes.url) call.elicit_by_url = elicit;

  Result<ToolResult> outcome = exchange.service.call_tool(call);
  if (!outcome) return reject(Code::invalid_params, outcome.error().text());
  if (!round_trip.result().is_null()) return round_trip.result();
  Json result = {{"content", std::move(outcome->content)}};
  if (outcome->is_error) result["isError"] = true;
  if (!outcome->meta.is_null()) result["_meta"] = std::move(outcome->meta);
  return result;
}

struct Method {
  std::string_view name;
  RpcResult<Json> (*handle)(const Exchange&);
  std::optional<ProtocolMode> only_in;
  Caching caching = Caching::not_applicable;
  bool may_block = false;
};

constexpr auto methods = std::to_array<Method>({
    {.name = "initialize", .handle = initialize, .only_in = ProtocolMode::legacy},
    {.name = "ping", .handle = ping, .only_in = ProtocolMode::legacy},
    {.name = "server/discover", .handle = discover, .caching = Caching::per_caller},
    {.name = "tools/list", .handle = list_tools, .caching = Caching::per_caller},
    {.name = "tools/call", .handle = call_tool, .may_block = true},
    {.name = "resources/list", .handle = list_resources, .caching = Caching::per_caller},
    {.name = "resources/templates/list",
     .handle = list_resource_templates,
     .caching = Caching::per_caller},
    {.name = "resources/read",
     .handle = read_resource,
     .caching = Caching::per_caller,
     .may_block = true},
    {.name = "completion/complete", .handle = complete, .may_block = true},
    {.name = "prompts/list", .handle = list_prompts, .caching = Caching::per_caller},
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

RpcResult<Json> answer(Service& service, Request& request, const Peer& peer) {
  const RpcResult<ProtocolMode> mode = mode_of(request);
  if (!mode) return tl::unexpected(mode.error());
  const Method* method = find_method(request.method);
  if (method == nullptr || method->only_in.value_or(*mode) != *mode) {
    return reject(Code::method_not_found, "method not found");
  }
  RpcResult<Json> result;
  try {
    result = method->handle({peer, service, *mode, request.params});
  } catch (const std::exception&) {
    // One call's error must not end the others. Its text is not redacted, so it is not sent.
    return reject(Code::internal_error, "internal error");
  }
  if (result && mode == ProtocolMode::modern) {
    complete_modern_result(*result, service.identity(), method->caching);
  }
  return result;
}

}  // namespace hubward::mcp
