#include "protocols/http/wire.hpp"

#include <algorithm>

#include <boost/beast/http/status.hpp>
#include <fmt/format.h>

#include "base/json.hpp"

namespace hubward::http {

Response error_response(int status, std::string_view message, Headers headers) {
  headers.emplace_back("Content-Type", "application/json");
  return {status, std::move(headers), to_text({{"error", message}})};
}

std::string format_head(const Response& response, Framing framing, bool keeps_alive) {
  namespace beast = boost::beast::http;
  const auto reason = obsolete_reason(beast::int_to_status(static_cast<unsigned>(response.status)));
  std::string head = fmt::format(
      "HTTP/1.1 {} {}\r\nCache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n",
      response.status, std::string_view(reason.data(), reason.size()));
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
