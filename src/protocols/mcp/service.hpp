// A program implements `Service` to be served over MCP. Nothing in mcp/ depends on GitHub.
#pragma once

#include <stop_token>
#include <string>

#include "base/deadline.hpp"
#include "base/json.hpp"
#include "base/result.hpp"

namespace hubward::mcp {

struct Identity {
  std::string name;
  std::string title;
  std::string version;
  /// Empty instructions are not sent.
  std::string instructions;
};

inline Json server_info(const Identity& identity) {
  return {{"name", identity.name}, {"title", identity.title}, {"version", identity.version}};
}

/// An elicitation is a form for the client's user, or a page to open.
struct Elicitation {
  /// The ticket is a secret that ties an answer to this elicitation only.
  std::string ticket;
  std::string message;
  Json schema;
  /// The URL replaces `schema`, for a client that opens pages.
  std::string url;
  Duration timeout{};
  /// The server polls this while it waits for an answer.
  std::function<bool()> is_still_open;
  /// The key distinguishes the elicitations of one call.
  std::string_view key = "approval";
};

/// Returns the client's `{action, content}`, or null if there is no answer, or none yet.
using Elicit = std::function<Json(const Elicitation&)>;

struct ToolCall {
  std::string name;
  Json arguments;
  std::stop_token cancellation;
  Notify progress;
  /// Each function is empty if the client does not support that mode.
  Elicit elicit;
  Elicit elicit_by_url;
  bool shows_apps = false;
};

struct ToolResult {
  /// The content is an array of content blocks.
  Json content = Json::array();
  bool is_error = false;
  /// These are sent as `_meta` and `structuredContent`, unless they are null.
  Json meta;
  Json structured;
};

/// A completion asks for the values that an argument may have.
struct Completion {
  /// If this is false, the argument belongs to a prompt.
  bool is_for_resource = false;
  /// The subject is the resource's template, or the prompt's name.
  std::string_view subject;
  std::string_view argument;
  std::string_view value;
  /// This is always an object.
  Json other_arguments;
  std::stop_token cancellation;
};

/// A service is called from several threads at once.
class Service {
 public:
  Service() = default;
  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;
  virtual ~Service() = default;

  [[nodiscard]] virtual const Identity& identity() const = 0;

  /// Returns the array of tool definitions, which is the same on every call.
  [[nodiscard]] virtual Json list_tools() const = 0;

  /// Fails only if there is no such tool. Whatever the model can act on is a result.
  virtual Result<ToolResult> call_tool(const ToolCall& call) = 0;

  /// Returns the resources that are not reached through a template.
  [[nodiscard]] virtual Json list_resources() const { return Json::array(); }
  [[nodiscard]] virtual Json list_resource_templates() const = 0;
  /// Returns the array of the resource's contents.
  virtual Result<Json> read_resource(std::string_view uri, std::stop_token cancellation) = 0;
  /// Returns an object with `values`.
  virtual Result<Json> complete(const Completion& request) = 0;

  [[nodiscard]] virtual Json list_prompts() const = 0;
  /// Returns the array of the prompt's messages.
  virtual Result<Json> get_prompt(std::string_view name, const Json& arguments) const = 0;
};

}  // namespace hubward::mcp
