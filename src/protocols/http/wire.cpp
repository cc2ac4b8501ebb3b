#include "protocols/http/wire.hpp"

#include <algorithm>

#include <boost/beast/http/status.hpp>
#include <fmt/format.h>

#include "base/json.hpp"
#include "base/text.hpp"

namespace hubward::http {

void Request::add_header(std::string_view name, std::string_view value) {
  const auto [header, is_new] = headers.try_emplace(lowered(name));
  header->second.append(is_new ? "" : ", ").append(value);
}

std::string_view Response::header(std::string_view name) const {
  const auto found = std::ranges::find(headers, name, &Headers::value_type::first);
  return found != headers.end() ? std::string_view(found->second) : std::string_view();
}

Response error_response(int status, std::string_view message, Headers headers) {
  headers.emplace_back("Content-Type", "application/json");
  return {status, std::move(headers), to_text({{"error", message}})};
}

std::string format_head(const Response& response, Framing framing, bool keeps_alive) {
  namespace beast = boost::beast::http;
  const auto reason = obsolete_reason(beast::int_to_status(static_cast<unsigned>(response.status)));
  std::string head = fmt::format("HTTP/1.1 {} {}\r\n", response.status,
                                 std::string_view(reason.data(), reason.size()));
  for (const auto& [name, value] : response.headers) {
    head.append(name).append(": ");
    std::ranges::remove_copy_if(value, std::back_inserter(head),
                                [](char c) { return c == '\r' || c == '\n'; });
    head += "\r\n";
  }
  if (framing == Framing::chunks) head += "Transfer-Encoding: chunked\r\n";
  if (framing == Framing::length && response.status != 204) {
    head += fmt::format("Content-Length: {}\r\n", response.body.size());
  }
  return head + (keeps_alive ? "\r\n" : "Connection: close\r\n\r\n");
}

std::string format_chunk(std::string_view piece) {
  return fmt::format("{:x}\r\n{}\r\n", piece.size(), piece);
}

}  // namespace hubward::http
