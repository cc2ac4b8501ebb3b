#include "frontends/mcp_server/http/request_options.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace hubward::mcp_http {
namespace {

/// Takes whole segments off the front.
bool consume_segments(std::string_view& path, std::string_view segments) {
  std::string_view rest = path;
  if (segments.empty() || !consume_prefix(rest, segments) ||
      !(rest.empty() || rest.starts_with('/')))
    return false;
  path = rest;
  return true;
}

config::Names split_header(std::string_view header) {
  config::Names names;
  for (const std::string_view part : split(header, ',')) {
    if (!trim(part).empty()) names.emplace_back(trim(part));
  }
  return names;
}

bool is_truthy(std::string_view header) {
  const std::string word = lowered(trim(header));
  return !word.empty() && std::ranges::count(split("false 0 no off n f", ' '), word) == 0;
}

}  // namespace

std::optional<RequestOptions> RequestOptions::from_path(std::string_view path,
                                                        std::string_view base_path) {
  consume_suffix(path, "/");
  if (!consume_segments(path, base_path)) consume_segments(path, "/mcp");
  RequestOptions options;
  if (consume_prefix(path, "/x/")) {
    const std::string_view toolset = path.substr(0, path.find('/'));
    if (toolset.empty() || !is_alnum_or(toolset, "_")) return std::nullopt;
    options.toolsets.emplace_back(toolset);
    path.remove_prefix(toolset.size());
  }
  options.read_only = consume_segments(path, "/readonly");
  options.insiders = consume_segments(path, "/insiders");
  return path.empty() ? std::optional(std::move(options)) : std::nullopt;
}

void RequestOptions::add_headers(const http::Request& request) {
  if (toolsets.empty()) toolsets = split_header(request.header("x-mcp-toolsets"));
  tools = split_header(request.header("x-mcp-tools"));
  excluded_tools = split_header(request.header("x-mcp-exclude-tools"));
  features = split_header(request.header("x-mcp-features"));
  read_only = read_only || is_truthy(request.header("x-mcp-readonly"));
  insiders = insiders || is_truthy(request.header("x-mcp-insiders"));
  lockdown = is_truthy(request.header("x-mcp-lockdown"));
}

}  // namespace hubward::mcp_http
