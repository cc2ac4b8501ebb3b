// What a program gives the protocol to serve. Nothing in mcp/ knows of GitHub.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "base/json.hpp"
#include "base/result.hpp"

namespace hubward::mcp {

struct Identity {
  std::string name;
  std::string title;
  std::string version;
  /// "" for none.
  std::string instructions;
};

inline Json server_info(const Identity& identity) {
  return {{"name", identity.name}, {"title", identity.title}, {"version", identity.version}};
}

/// A form for the client's user, or a page to open.
struct Question {
  /// A secret that ties an answer to this question, and to no other.
  std::string ticket;
  std::string message;
  Json schema;
  /// In place of `schema`, for a client that opens pages.
  std::string url;
  Duration patience{};
  /// Called now and then while an answer is awaited.
  std::function<bool()> is_still_open;
  /// Its name among a call's questions.
  std::string_view key = "approval";
};

/// Gives the client's `{action, content}`, or null if there is none, or none yet.
using Elicit = std::function<Json(const Question&)>;

struct ToolCall {
  std::string name;
  Json arguments;
  std::stop_token cancellation;
  Notify progress;
  /// Each is empty if the client does not ask in that way.
  Elicit elicit;
  Elicit elicit_by_url;
};

struct ToolResult {
  /// An array of content blocks.
  Json content = Json::array();
  bool is_error = false;
  /// For `_meta`, or null.
  Json meta;
};

/// A request for the values that an argument may have.
struct Completion {
  /// Otherwise it is for a prompt.
  bool is_for_resource = false;
  /// The resource's template, or the prompt's name.
  std::string_view subject;
  std::string_view argument;
  std::string_view value;
  /// An object of the other arguments.
  Json settled;
  std::stop_token cancellation;
};

/// Called from several threads at once.
class Service {
 public:
  Service() = default;
  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;
  virtual ~Service() = default;

  [[nodiscard]] virtual const Identity& identity() const = 0;

  /// The array of tool definitions, the same on every call.
  [[nodiscard]] virtual Json list_tools() const = 0;

  /// Fails only if there is no such tool. Whatever the model can act on is a result.
  virtual Result<ToolResult> call_tool(const ToolCall& call) = 0;

  /// Those that are not reached through a template.
  [[nodiscard]] virtual Json list_resources() const { return Json::array(); }
  [[nodiscard]] virtual Json list_resource_templates() const = 0;
  /// The array of its contents.
  virtual Result<Json> read_resource(std::string_view uri, std::stop_token cancellation) = 0;
  /// An object with `values`.
  virtual Result<Json> complete(const Completion& request) = 0;

  [[nodiscard]] virtual Json list_prompts() const = 0;
  /// The array of its messages.
  virtual Result<Json> get_prompt(std::string_view name, const Json& arguments) const = 0;
};

}  // namespace hubward::mcp
