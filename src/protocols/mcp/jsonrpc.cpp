#include "protocols/mcp/jsonrpc.hpp"

namespace hubward::mcp {

bool is_valid_id(const Json& id) { return id.is_string() || id.is_number_integer(); }

Message classify(Json message) {
  const Json& id = member(message, "id");
  const auto malformed = [&id](RpcCode code, std::string why) {
    return Malformed{is_valid_id(id) ? id : Json(), {code, std::move(why)}};
  };
  if (!message.is_object())
    return malformed(RpcCode::invalid_request, "a message must be an object");
  if (!message.contains("method") && (message.contains("result") || message.contains("error"))) {
    return Response{id, member(message, "result")};
  }
  if (string_at(message, "jsonrpc") != "2.0") {
    return malformed(RpcCode::invalid_request, R"("jsonrpc" must be "2.0")");
  }
  std::string method(string_at(message, "method"));
  if (method.empty()) return malformed(RpcCode::invalid_request, R"("method" must be a string)");

  Json params = message.contains("params") ? std::move(message["params"]) : Json();
  if (!message.contains("id")) return Notification{std::move(method), std::move(params)};
  if (!is_valid_id(id)) {
    return malformed(RpcCode::invalid_request, R"("id" must be a string or an integer)");
  }
  if (!params.is_object() && !params.is_null()) {
    return malformed(RpcCode::invalid_params, R"("params" must be an object)");
  }
  return Request{id, std::move(method), std::move(params)};
}

Json response(Json id, RpcResult<Json> outcome) {
  Json message = {{"jsonrpc", "2.0"}, {"id", std::move(id)}};
  if (outcome) {
    message["result"] = *std::move(outcome);
    return message;
  }
  auto& [code, text, data] = outcome.error();
  message["error"] = {{"code", static_cast<int>(code)}, {"message", std::move(text)}};
  if (!data.is_null()) message["error"]["data"] = std::move(data);
  return message;
}

Json notification(std::string_view method, Json params) {
  return {{"jsonrpc", "2.0"}, {"method", method}, {"params", std::move(params)}};
}

}  // namespace hubward::mcp
