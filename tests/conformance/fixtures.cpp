// hubward's HTTP server and protocol, with the tools, resources and prompts that the conformance
// suite asks for by name. It prints its address, and serves until it is ended.
#include <algorithm>
#include <cstdio>
#include <map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "frontends/mcp_server/http/origin_policy.hpp"
#include "protocols/mcp/streamable.hpp"

namespace hubward {
namespace {

constexpr std::string_view pixel =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg"
    "==";
constexpr std::string_view silence = "UklGRiQAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQAAAAA=";

Json text(std::string_view words) { return {{"type", "text"}, {"text", words}}; }
Json image() { return {{"type", "image"}, {"data", pixel}, {"mimeType", "image/png"}}; }
Json contents(std::string_view uri, std::string_view words) {
  return {{"uri", uri}, {"mimeType", "text/plain"}, {"text", words}};
}
Json embedded(std::string_view uri) {
  return {{"type", "resource"}, {"resource", contents(uri, "A resource.")}};
}
Json entry(std::string_view name, Json more = Json::object()) {
  more.update({{"name", name}, {"description", "A fixture."}});
  return more;
}

Json ask(const mcp::ToolCall& call, std::string_view key, std::string_view properties) {
  if (!call.elicit) return {};
  return call.elicit(
      {.ticket = fmt::format("ticket-for-{}", key),
       .message = "Please fill this in.",
       .schema = {{"type", "object"}, {"properties", parse_json(properties).value_or(Json())}},
       .timeout = std::chrono::seconds(10),
       .is_still_open = [] { return true; },
       .key = key});
}

using Fixture = std::function<Json(const mcp::ToolCall&)>;

Fixture giving(std::initializer_list<Json> blocks) {
  return [content = Json(std::vector(blocks))](const mcp::ToolCall& /*call*/) {
    return Json(content);
  };
}

Fixture asking(std::string_view key,
               std::string_view properties = R"({"name": {"type": "string"}})") {
  return [=](const mcp::ToolCall& call) {
    return Json::array({text("state-ok " + to_text(ask(call, key, properties)))});
  };
}

const std::map<std::string, Fixture>& fixture_tools() {
  static const std::map<std::string, Fixture> tools = {
      {"test_simple_text", giving({text("Some text.")})},
      {"test_image_content", giving({image()})},
      {"test_audio_content",
       giving({Json{{"type", "audio"}, {"data", silence}, {"mimeType", "audio/wav"}}})},
      {"test_embedded_resource", giving({embedded("test://embedded-resource")})},
      {"test_multiple_content_types",
       giving({text("Three kinds."), image(), embedded("test://mixed-content-resource")})},
      {"test_error_handling", giving({text("It has failed.")})},
      {"test_logging_tool", giving({text("Nothing was logged.")})},
      {"test_tool_with_progress",
       [](const mcp::ToolCall& call) {
         for (const char* step : {"first", "second", "third"}) {
           call.progress(step);
           std::ignore = Deadline(std::chrono::seconds(1)).sleep(Duration(50));
         }
         return Json::array({text("Done.")});
       }},
      {"test_elicitation",
       asking("user", R"({"username": {"type": "string"}, "email": {"type": "string"}})")},
      {"test_elicitation_sep1034_defaults", asking("defaults", R"({
         "name": {"type": "string", "default": "John Doe"}, "age": {"type": "integer", "default": 30},
         "score": {"type": "number", "default": 95.5}, "verified": {"type": "boolean", "default": true},
         "status": {"type": "string", "enum": ["active", "inactive", "pending"], "default": "active"}})")},
      {"test_elicitation_sep1330_enums", asking("choices", R"({
         "untitledSingle": {"type": "string", "enum": ["option1", "option2"]},
         "titledSingle": {"type": "string", "oneOf": [{"const": "value1", "title": "One"}]},
         "legacyEnum": {"type": "string", "enum": ["opt1"], "enumNames": ["One"]},
         "untitledMulti": {"type": "array", "items": {"type": "string", "enum": ["option1", "option2"]}},
         "titledMulti": {"type": "array", "items": {"anyOf": [{"const": "value1", "title": "One"},
                                                             {"const": "value2", "title": "Two"}]}}})")},
      {"test_streaming_elicitation", asking("user_name")},
      {"test_input_required_result_elicitation", asking("user_name")},
      {"test_input_required_result_request_state",
       asking("confirm", R"({"ok": {"type": "boolean"}})")},
      {"test_input_required_result_tampered_state",
       asking("confirm", R"({"ok": {"type": "boolean"}})")},
      {"test_input_required_result_capabilities", asking("user_name")},
  };
  return tools;
}

class Fixtures final : public mcp::Service {
 public:
  [[nodiscard]] const mcp::Identity& identity() const override { return identity_; }

  [[nodiscard]] Json list_tools() const override {
    Json list;
    for (const auto& tool : fixture_tools())
      list.push_back(entry(tool.first, {{"inputSchema", {{"type", "object"}}}}));
    return list;
  }

  Result<mcp::ToolResult> call_tool(const mcp::ToolCall& call) override {
    if (call.name == "test_input_required_result_multi_round") return in_two_rounds(call);
    const auto found = fixture_tools().find(call.name);
    if (found == fixture_tools().end()) return fail(ErrorKind::usage, "there is no such tool");
    return mcp::ToolResult{found->second(call), call.name == "test_error_handling"};
  }

  [[nodiscard]] Json list_resources() const override {
    return Json::array({entry("text", {{"uri", "test://static-text"}}),
                        entry("binary", {{"uri", "test://static-binary"}})});
  }

  [[nodiscard]] Json list_resource_templates() const override {
    return Json::array({entry("data", {{"uriTemplate", "test://template/{id}/data"}})});
  }

  Result<Json> read_resource(std::string_view uri, std::stop_token /*cancellation*/) override {
    if (uri == "test://static-binary")
      return Json::array({{{"uri", uri}, {"mimeType", "image/png"}, {"blob", pixel}}});
    if (uri == "test://static-text" || uri.starts_with("test://template/"))
      return Json::array({contents(uri, uri)});
    return fail(ErrorKind::not_found, "there is no such resource");
  }

  Result<Json> complete(const mcp::Completion& /*request*/) override {
    return Json{{"values", Json::array()}};
  }

  [[nodiscard]] Json list_prompts() const override {
    Json list;
    for (const std::string_view name :
         split("test_simple_prompt test_prompt_with_arguments test_prompt_with_embedded_resource "
               "test_prompt_with_image",
               ' ')) {
      list.push_back(entry(name));
    }
    return list;
  }

  Result<Json> get_prompt(std::string_view name, const Json& arguments) const override {
    Json block = text("With " + to_text(arguments));
    if (name == "test_prompt_with_image") block = image();
    if (name == "test_prompt_with_embedded_resource")
      block = embedded(string_at(arguments, "resourceUri"));
    return Json::array({{{"role", "user"}, {"content", std::move(block)}}});
  }

 private:
  /// As in the tool runner, what has been answered is remembered by the server, and not by the
  /// client.
  mcp::ToolResult in_two_rounds(const mcp::ToolCall& call) {
    constexpr std::string_view field = R"({"name": {"type": "string"}})";
    if (!has_first_answer_) has_first_answer_ = !ask(call, "step1", field).is_null();
    if (has_first_answer_) has_first_answer_ = ask(call, "step2", field).is_null();
    return {Json::array({text("Both are answered.")})};
  }

  mcp::Identity identity_{"fixtures", "Fixtures", "1"};
  std::atomic<bool> has_first_answer_ = false;
};

Result<> serve_fixtures() {
  const auto server = TRY(http::Server::listen({}));
  const mcp_http::OriginPolicy site = TRY(mcp_http::OriginPolicy::create({}, {}, *server));
  Fixtures fixtures;
  mcp::HttpTransport conversations;
  fmt::print("{}/mcp\n", server->origin());
  std::ignore = std::fflush(stdout);
  const auto screen = [&](const http::Request& request) {
    return request.method == "POST" ? site.check_origin(request)
                                    : http::error_response(405, "use POST");
  };
  server->run({screen, [&](http::Exchange& exchange) { conversations.serve(fixtures, exchange); }},
              {});
  return {};
}

}  // namespace
}  // namespace hubward

// NOLINTNEXTLINE(bugprone-exception-escape): an exception should fail the run.
int main() { return hubward::serve_fixtures() ? 0 : 1; }
