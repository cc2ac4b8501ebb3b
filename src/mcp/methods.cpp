#include "mcp/methods.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "mcp/era.hpp"

namespace hubward::mcp {
namespace {

struct Exchange {
  Service& service;
  Json& params;
  const std::stop_token& cancellation;
  const Send& notify;
};

Json capabilities() { return {{"tools", Json::object()}}; }

RpcResult<Json> initialize(const Exchange& exchange) {
  const Identity identity = exchange.service.identity();
  return Json{{"protocolVersion", negotiate(string_at(exchange.params, "protocolVersion"))},
              {"capabilities", capabilities()},
              {"serverInfo", {{"name", identity.name}, {"version", identity.version}}},
              {"instructions", identity.instructions}};
}

RpcResult<Json> discover(const Exchange& exchange) {
  return Json{{"supportedVersions", served_revisions()},
              {"capabilities", capabilities()},
              {"instructions", exchange.service.identity().instructions}};
}

RpcResult<Json> ping(const Exchange& /*exchange*/) { return Json::object(); }

RpcResult<Json> list_tools(const Exchange& exchange) {
  if (!member(exchange.params, "cursor").is_null()) {
    return reject(Code::invalid_params, "unknown cursor: the list of tools has one page");
  }
  return Json{{"tools", exchange.service.list_tools()}};
}

Notify progress_reporter(const Exchange& exchange) {
  const Json& token = member(exchange.params, "_meta/progressToken");
  if (!is_identifier(token)) return tell_nobody;
  return [token, &notify = exchange.notify, step = 0](std::string_view message) mutable {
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

  Result<ToolResult> outcome = exchange.service.call_tool(call);
  if (!outcome) return reject(Code::invalid_params, outcome.error().text());
  Json result = {{"content", std::move(outcome->content)}};
  if (outcome->is_error) result["isError"] = true;
  return result;
}

struct Method {
  std::string_view name;
  RpcResult<Json> (*handle)(const Exchange&);
  std::optional<Era> only_in;
  Caching caching = Caching::not_applicable;
  bool may_block = false;
};

constexpr auto methods = std::to_array<Method>({
    {.name = "initialize", .handle = initialize, .only_in = Era::legacy},
    {.name = "ping", .handle = ping, .only_in = Era::legacy},
    {.name = "server/discover", .handle = discover, .caching = Caching::per_caller},
    {.name = "tools/list", .handle = list_tools, .caching = Caching::per_caller},
    {.name = "tools/call", .handle = call_tool, .may_block = true},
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

RpcResult<Json> answer(Service& service, Request& request, const std::stop_token& cancellation,
                       const Send& notify) {
  const RpcResult<Era> era = era_of(request);
  if (!era) return tl::unexpected(era.error());
  const Method* method = find_method(request.method);
  if (method == nullptr || method->only_in.value_or(*era) != *era) {
    return reject(Code::method_not_found, "method not found");
  }
  RpcResult<Json> result = method->handle({service, request.params, cancellation, notify});
  if (result && era == Era::modern) {
    complete_modern_result(*result, service.identity(), method->caching);
  }
  return result;
}

}  // namespace hubward::mcp
