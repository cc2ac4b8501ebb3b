#include "store/audit/chain.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace hubward::store {
namespace {

std::string parsed_member(std::string_view line, std::string_view name) {
  const Result<Json> object = parse_json(line);
  return object ? std::string(string_at(*object, name)) : std::string();
}

/// Returns the hash in `…,"prev":"HASH"}` without parsing. No JSON string can contain that text.
std::string_view prev_at_end(std::string_view line) {
  if (!consume_suffix(line, "\"}") || line.size() < chain_start.size()) return {};
  const std::size_t at = line.size() - chain_start.size();
  return line.substr(0, at).ends_with(R"(,"prev":")") ? line.substr(at) : std::string_view();
}

}  // namespace

std::string prev_of(std::string_view line) {
  const std::string_view hash = prev_at_end(line);
  return hash.empty() ? parsed_member(line, "prev") : std::string(hash);
}

bool is_torn(std::string_view line) {
  return !line.empty() && audit_line_start.starts_with(line.substr(0, audit_line_start.size())) &&
         prev_at_end(line).empty() && !parse_json(line);
}

bool ChainEnd::accepts(std::string_view line) const {
  if (is_torn(line)) return true;
  return prev_of(line) == last && (torn.empty() || parsed_member(line, "torn") == torn);
}

void ChainEnd::advance(std::string_view line) {
  std::string hash = sha256_hex(line);
  torn = is_torn(line) ? sha256_hex((torn.empty() ? last : torn) + hash) : std::string();
  last = std::move(hash);
}

std::string ChainEnd::linked(std::string_view object) const {
  consume_suffix(object, "}");
  return fmt::format(R"({}{},"prev":"{}"}})", object,
                     torn.empty() ? "" : fmt::format(R"(,"torn":"{}")", torn), last);
}

}  // namespace hubward::store
