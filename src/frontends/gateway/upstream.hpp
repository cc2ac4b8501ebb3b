// This class sends requests to GitHub with the real credential, over connections that it reuses. It
// follows no redirect, so that the client's next request is judged too.
#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "base/files.hpp"
#include "protocols/github/credential.hpp"
#include "protocols/github/http.hpp"
#include "protocols/http/message_reader.hpp"

namespace hubward::gateway {

enum class AuthScheme : std::uint8_t { none, basic, bearer };

struct Outgoing {
  std::string method;
  github::Url url;
  http::Headers headers;
  /// The body is this text, followed by the content of `file` if one is named.
  std::string body;
  Path file;
  AuthScheme scheme = AuthScheme::none;
  github::Access access = github::Access::read;
  /// A request that changes something is never sent twice.
  bool writes = false;
};

class Upstream {
  struct Connection;

 public:
  /// A reply holds its connection, and hands it back once the body has been read.
  struct Reply {
    http::Response head;
    std::optional<std::uint64_t> length;
    http::BodySource body;

    /// Undoes a gzip encoding, for a body that has to be looked at.
    Result<> decode();
  };

  Upstream(github::CredentialSource& credentials, github::Network network)
      : credentials_(credentials), network_(std::move(network)) {}

  /// If a write may have arrived and no reply came, the error is `uncertain`.
  Result<Reply> send(const Outgoing& request, const std::stop_token& stop);

 private:
  Result<Reply> send_as(const Outgoing& request, const Secret& token, const std::stop_token& stop);
  /// Returns null if no idle connection is likely to be open still.
  std::shared_ptr<Connection> take_idle(const Outgoing& request);
  void keep_idle(std::shared_ptr<Connection> connection);

  github::CredentialSource& credentials_;
  github::Network network_;
  std::mutex mutex_;
  std::deque<std::shared_ptr<Connection>> idle_;
};

/// Returns `host` or `host:port`, as the header Host has it.
std::string authority_of(const github::Url& url);

}  // namespace hubward::gateway
