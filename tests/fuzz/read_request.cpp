// libFuzzer's entry: any bytes are what a client sends on one connection.
#include <algorithm>
#include <cstdint>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/word_list.hpp"
#include "classify/github/request.hpp"
#include "classify/github/wire.hpp"
#include "pieces.hpp"
#include "protocols/http/message_reader.hpp"
#include "require.hpp"

namespace {

using namespace hubward;
using classify::Service;
using classify::Site;
using fuzz::require;
using policy::Effect;

class MemoryStream final : public net::Stream {
 public:
  MemoryStream(std::string_view input, std::size_t piece_size)
      : input_(input), piece_size_(piece_size) {}

  net::Transfer try_write(std::string_view /*bytes*/) override { return {State::failed}; }
  [[nodiscard]] int socket() const override { return -1; }

 private:
  using State = net::Transfer::State;

  net::Transfer receive(std::span<char> buffer) override {
    if (input_.empty()) return {State::ended};
    const std::string_view piece = fuzz::take_piece(input_, std::min(piece_size_, buffer.size()));
    return {State::done, piece.copy(buffer.data(), buffer.size())};
  }

  std::string_view input_;
  std::size_t piece_size_;
};

/// Lists the requests that arrive whole, up to the first error.
std::vector<http::Request> requests_in(std::string_view input, std::size_t piece_size) {
  MemoryStream stream(input, piece_size);
  http::MessageReader reader(stream);
  std::vector<http::Request> requests;
  do {
    auto request = reader.read_request(std::chrono::minutes(1)).value_or(std::nullopt);
    if (!request) break;
    const std::optional<std::uint64_t> length = reader.content_length();
    Result<std::string> body = http::read_whole(reader.body(), input.size());
    if (!body) break;
    require(reader.is_done() && body->size() == length.value_or(body->size()));
    request->body = *std::move(body);
    requests.push_back(*std::move(request));
  } while (reader.can_continue());
  return requests;
}

auto members_of(const http::Request& request) {
  return std::tie(request.method, request.path, request.query, request.headers, request.body);
}

/// Parts of the head are sent on, where a line break would start another header.
void check_head(const http::Request& request) {
  const auto is_one_line = [](std::string_view text) {
    return !contains(text, '\r') && !contains(text, '\n') && !contains(text, '\0');
  };
  const std::string start = request.method + request.path + request.query;
  require(is_one_line(start) && !contains(start, ' '));
  for (const auto& [name, value] : request.headers) require(is_one_line(name + value));
  if (request.headers.contains("transfer-encoding")) {
    require(!request.headers.contains("content-length"));
  } else if (!request.headers.contains("content-length")) {
    require(request.body.empty());
  }
}

void check_json(const Json& value) {
  const std::string text = to_text(value);
  require(classify::parse_strict_json(text).map([](const Json& again) { return to_text(again); }) ==
          text);
  if (!value.is_object() || value.empty()) return;
  const std::string key = to_text(value.begin().key());
  require(!classify::parse_strict_json(fmt::format("[{{{}:0,{}]", key, text.substr(1))));
}

void check_rest(const http::Request& request, const Json& body) {
  const policy::Actions actions =
      classify::classify_request({request.method, request.path, request.query, body});
  if (is_among(request.method, "GET HEAD OPTIONS")) {
    require(std::ranges::none_of(actions, policy::writes));
    return;
  }
  require(!actions.empty());
  if (request.method == "DELETE") require(actions.front().effect == Effect::rest_delete);
}

void check_target(Site site, const http::Request& request, const Result<Json>& body) {
  const auto target = classify::find_target(site, request.method, request.path, request.query);
  if (!target) {
    require(target.error().status == 400);
    return;
  }
  const std::string path = lowered(percent_decoded(request.path)) + '/';
  require(path.starts_with('/') && !contains(path, "/../") && !contains(path, "/./"));
  require(target->repository.empty() || contains(path, '/' + lowered(target->repository)));
  if (target->service == Service::file) require(is_among(request.method, "GET HEAD"));
  if (target->service == Service::graphql) require(request.method == "POST");
  if (target->service == Service::push) require(request.path.ends_with("/git-receive-pack"));
  if (target->service == Service::fetch) require(request.path.ends_with("/git-upload-pack"));
  if (target->service == Service::rest && body) check_rest(request, *body);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const std::vector<http::Request> requests = requests_in(input, size);
  for (const std::size_t piece_size : fuzz::piece_sizes(input)) {
    require(
        std::ranges::equal(requests_in(input, piece_size), requests, {}, members_of, members_of));
  }
  for (const http::Request& request : requests) {
    check_head(request);
    const Result<Json> body = classify::parse_strict_json(request.body);
    if (body) check_json(*body);
    for (const Site site :
         {Site::web, Site::api, Site::uploads, Site::files, Site::enterprise_server}) {
      check_target(site, request, body);
    }
  }
  return 0;
}
