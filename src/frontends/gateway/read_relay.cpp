#include "base/word_list.hpp"
#include "frontends/gateway/relays.hpp"

namespace hubward::gateway {
namespace {

/// A fetch names each commit that it wants, and those that the client has.
constexpr std::size_t max_fetch_request_bytes = 32_MiB;

}  // namespace

Result<> relay_read(Call& call) {
  using enum classify::Service;
  const classify::WireTarget& target = call.incoming.target;
  policy::Action read = read_of(target);
  AuthScheme scheme = target.service == file ? AuthScheme::bearer : AuthScheme::basic;
  if (target.service == page) {
    if (!is_among(call.incoming.request.method, "GET HEAD")) {
      return fail(ErrorKind::refused,
                  "GitHub's web pages can only be read here, and nobody can log in",
                  "git, gh and the API need no login, since the gateway adds the token.");
    }
    read.visibility = policy::Visibility::public_;
    scheme = AuthScheme::none;
  }
  TRY(call.authorize(call.propose({read})));
  Outgoing request = call.outgoing(
      scheme, "accept-encoding content-encoding content-type git-protocol if-range range");
  request.body = TRY(call.incoming.read_body(max_fetch_request_bytes));
  return call.relay(TRY(call.send(request)));
}

}  // namespace hubward::gateway
