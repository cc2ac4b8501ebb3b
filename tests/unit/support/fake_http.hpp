#pragma once

#include <deque>
#include <vector>

#include "protocols/github/http.hpp"

namespace hubward {

/// Gives scripted replies, and records the requests.
class FakeHttp final : public github::Http {
 public:
  Result<github::HttpReply> send(const github::HttpRequest& request,
                                 const Deadline& /*deadline*/) override {
    requests.push_back(request);
    if (replies.empty()) return fail(ErrorKind::refused, "no reply is scripted");
    Result<github::HttpReply> reply = std::move(replies.front());
    replies.pop_front();
    return reply;
  }

  void will_reply(github::HttpReply reply) { replies.emplace_back(std::move(reply)); }

  std::deque<Result<github::HttpReply>> replies;
  std::vector<github::HttpRequest> requests;
};

}  // namespace hubward
