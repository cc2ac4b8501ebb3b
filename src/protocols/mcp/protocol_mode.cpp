#include "protocols/mcp/protocol_mode.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/unicode.hpp"

namespace hubward::mcp {
namespace {

constexpr auto legacy_revisions =
    std::to_array<std::string_view>({"2025-11-25", "2025-06-18", batching_revision, "2024-11-05"});

constexpr std::string_view version_key = "io.modelcontextprotocol/protocolVersion";
constexpr std::string_view capabilities_key = "io.modelcontextprotocol/clientCapabilities";
constexpr std::string_view server_info_key = "io.modelcontextprotocol/serverInfo";

}  // namespace

RpcResult<ProtocolMode> mode_of(const Request& request, bool is_modern) {
  const Json& meta = member(request.params, "_meta");
  const auto revision = meta.find(version_key);
  if (revision == meta.end() && request.method != "server/discover" && !is_modern)
    return ProtocolMode::legacy;

  if (revision == meta.end() || !revision->is_string()) {
    return reject(RpcCode::invalid_params, fmt::format("_meta needs the string {}", version_key));
  }
  if (const auto found = meta.find(capabilities_key); found == meta.end() || !found->is_object()) {
    return reject(RpcCode::invalid_params,
                  fmt::format("_meta needs the object {}", capabilities_key));
  }
  if (const auto& name = revision->get_ref<const std::string&>(); name != modern_revision) {
    return unsupported(name);
  }
  return ProtocolMode::modern;
}

std::string_view revision_in(const Json& params) {
  const Json& meta = member(params, "_meta");
  const auto revision = meta.find(version_key);
  return revision != meta.end() ? string_at(*revision, "") : "";
}

tl::unexpected<RpcError> unsupported(std::string_view revision) {
  return reject(RpcCode::unsupported_version, "unsupported protocol version",
                {{"supported", supported_revisions()}, {"requested", abridged(revision)}});
}

tl::unexpected<RpcError> reject_batch(std::size_t max_size) {
  return reject(RpcCode::invalid_request,
                fmt::format("a batch needs protocol version {} and 1 to {} messages",
                            batching_revision, max_size));
}

const Json& capabilities_in(const Json& params) {
  return member(params, "_meta").at(capabilities_key);
}

std::string_view negotiate(std::string_view requested) {
  const auto* found = std::ranges::find(legacy_revisions, requested);
  return found != legacy_revisions.end() ? *found : legacy_revisions.front();
}

Json supported_revisions() {
  Json revisions = Json::array({modern_revision});
  for (const std::string_view revision : legacy_revisions) revisions.push_back(revision);
  return revisions;
}

void complete_modern_result(Json& result, const Identity& identity, bool is_cacheable) {
  if (!result.contains("resultType")) result["resultType"] = "complete";
  if (is_cacheable) {
    result["ttlMs"] = 0;
    result["cacheScope"] = "private";
  }
  result["_meta"][server_info_key] = server_info(identity);
}

}  // namespace hubward::mcp
