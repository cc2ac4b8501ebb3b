#include "protocols/http/response_writer.hpp"

#include <fmt/format.h>

#include "protocols/http/wire.hpp"

namespace hubward::http {

Result<> ResponseWriter::send(Response response) {
  const std::string body = std::exchange(response.body, {});
  start(std::move(response), body.size());
  if (!is_head_) pending_ += body;
  return finish();
}

void ResponseWriter::start(Response head, std::optional<std::uint64_t> length) {
  status_ = head.status;
  const bool has_no_body = status_ == 204 || status_ == 304;
  is_chunked_ = !length && takes_chunks_ && !is_head_ && !has_no_body;
  if (length && !has_no_body) head.headers.emplace_back("Content-Length", fmt::to_string(*length));
  pending_ =
      format_head(head, is_chunked_ ? Framing::chunks : Framing::closing, takes_chunks_ && !closes);
}

Result<> ResponseWriter::write(std::string_view piece) {
  if (piece.empty() || is_head_) return {};
  if (is_chunked_) pending_ += fmt::format("{:x}\r\n", piece.size());
  pending_.append(piece).append(is_chunked_ ? "\r\n" : "");
  Result<> written = stream_.write(pending_);
  pending_.clear();
  return written;
}

Result<> ResponseWriter::finish() {
  if (is_chunked_) pending_ += "0\r\n\r\n";
  TRY(stream_.write(std::exchange(pending_, {})));
  is_finished_ = true;
  return {};
}

}  // namespace hubward::http
