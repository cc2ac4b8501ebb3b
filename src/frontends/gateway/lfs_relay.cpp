#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "base/word_list.hpp"
#include "classify/github/parameters.hpp"
#include "frontends/gateway/refusal.hpp"
#include "frontends/gateway/relays.hpp"
#include "frontends/gateway/spool.hpp"
#include "protocols/git/refspec.hpp"

namespace hubward::gateway {
namespace {

using policy::Effect;

constexpr std::string_view transfer_table = "transfers";
constexpr std::chrono::hours transfer_lifetime{1};
constexpr std::string_view refusal_table = "refused_uploads";
constexpr std::chrono::seconds refusal_lifetime{10};
constexpr std::size_t max_lfs_json_bytes = 4_MiB;

std::string key_of_transfer(const Call& call, std::string_view method, const github::Url& url) {
  return sha256_hex(call.caller().id, fmt::format(" {} {}", method, url.text()));
}

std::string key_of_object(const Call& call, const Json& object) {
  return sha256_hex(call.caller().id, fmt::format(" {} {}", call.incoming.target.repository,
                                                  string_at(object, "oid")));
}

/// git-lfs repeats a refused upload for half a minute, each time with a new batch. It gives up only
/// if a batch is refused, so the next one gets the upload's refusal.
void remember_refusal(Call& call, const Json& transfer, const Error& error) {
  const store::Time now = call.enforcer.now();
  std::ignore = call.state.cache->put(
      refusal_table,
      {key_of_object(call, transfer), refusal_text(error, call.state.runtime.redactor),
       now + refusal_lifetime},
      now);
}

/// Each refusal is used once, so that the upload can pass after an approval.
Result<> repeat_refusal(Call& call, const Json& objects) {
  const store::Time now = call.enforcer.now();
  Result<> outcome;
  for (const Json& object : objects) {
    const std::string key = key_of_object(call, object);
    std::string refusal = call.state.cache->get(refusal_table, key, now).value_or("");
    if (refusal.empty()) continue;
    std::ignore = call.state.cache->put(refusal_table, {key}, now);
    outcome = fail(ErrorKind::refused, std::move(refusal));
  }
  return outcome;
}

std::string_view method_of(std::string_view action) {
  if (action == "upload") return "PUT";
  return action == "verify" ? "POST" : "GET";
}

/// Returns the address at which the gateway carries out a transfer, wherever its storage is.
github::Url register_transfer(Call& call, std::string_view method, const Json& transfer) {
  github::Url url = call.incoming.url;
  url.path += '/' + random_hex<16>();
  const store::Time now = call.enforcer.now();
  std::ignore = call.state.cache->put(
      transfer_table,
      {key_of_transfer(call, method, url), to_text(transfer), now + transfer_lifetime}, now);
  return url;
}

/// A batch's reply has an address and a credential for each transfer. Both stay here, so that each
/// upload passes the scan. Only a download that needs no header goes straight to a storage host.
void take_over_transfers(Call& call, Json& batch) {
  if (!member(batch, "objects").is_array()) return;
  for (Json& object : batch["objects"]) {
    if (!member(object, "actions").is_object()) continue;
    for (const auto& [name, action] : object["actions"].items()) {
      if (!action.is_object()) continue;
      const std::optional<github::Url> url = github::Url::parse(string_at(action, "href"));
      const bool is_storage = url && !call.state.sites.find(*url);
      if (name == "download" && is_storage && member(action, "header").empty()) continue;
      Json transfer = action;
      transfer["oid"] = member(object, "oid");
      action["href"] = register_transfer(call, method_of(name), transfer).text();
      action.erase("header");
    }
  }
}

Outgoing lfs_request(const Call& call, std::string body) {
  Outgoing request = call.outgoing(AuthScheme::basic);
  if (!body.empty()) request.headers.emplace_back("Content-Type", "application/vnd.git-lfs+json");
  request.body = std::move(body);
  return request;
}

Result<> relay_transfer(Call& call, const Json& transfer) {
  const std::string_view method = call.incoming.request.method;
  const std::optional<github::Url> url = github::Url::parse(string_at(transfer, "href"));
  if (!url) return fail(ErrorKind::failed, "GitHub gave no valid address for this LFS object");
  const std::string& repository = call.incoming.target.repository;
  Proposal proposal = call.propose({read_of(call.incoming.target)});
  std::optional<Spool> spool;
  if (method == "PUT") {
    spool = TRY(Spool::receive(call));
    std::ranges::move(spool->secret_actions(repository), std::back_inserter(proposal.actions));
    // The address is new with each batch, and an approval has to outlast it.
    proposal.name = proposal.summary = "an upload of an LFS object";
    proposal.identity = [&] { return spool->digest(); };
  }
  const Result<> authorized = call.authorize(std::move(proposal));
  if (!authorized && spool) remember_refusal(call, transfer, authorized.error());
  TRY(authorized);
  Outgoing request = call.outgoing(
      call.state.sites.find(*url) ? AuthScheme::basic : AuthScheme::none, "content-type range");
  request.url = *url;
  request.access = method == "GET" ? github::Access::read : github::Access::write;
  for (const auto& [name, value] : member(transfer, "header").items()) {
    const std::string_view text = string_at(value, "");
    if (!is_alnum_or(name, "-") || text.find_first_of("\r\n") != std::string_view::npos ||
        is_among(lowered(name), "content-length host transfer-encoding")) {
      continue;
    }
    if (equal_ignoring_case(name, "authorization")) request.scheme = AuthScheme::none;
    std::erase_if(request.headers,
                  [given = lowered(name)](const auto& header) { return header.first == given; });
    request.headers.emplace_back(name, text);
  }
  if (spool) {
    request.file = spool->file();
  } else {
    request.body = TRY(call.incoming.read_body(max_lfs_json_bytes));
  }
  return call.relay(TRY(call.send(request)));
}

}  // namespace

Result<> relay_lfs_batch(Call& call) {
  std::string text = TRY(call.incoming.read_body(max_lfs_json_bytes));
  const Json batch = TRY(classify::parse_strict_json(text));
  Proposal proposal = call.propose({read_of(call.incoming.target)});
  if (string_at(batch, "operation") != "download") {
    TRY(repeat_refusal(call, member(batch, "objects")));
    policy::Action& upload = proposal.actions.front();
    upload.effect = Effect::push;
    upload.ref = git::short_name(string_at(batch, "ref/name"));
    proposal.name = proposal.summary =
        "an upload of " + pluralize(member(batch, "objects").size(), "LFS object");
    proposal.identity = proposal.details = [&] { return to_text(member(batch, "objects"), 2); };
  }
  TRY(call.authorize(std::move(proposal)));
  Upstream::Reply reply = TRY(call.send(lfs_request(call, std::move(text))));
  if (reply.head.status != 200) return call.relay(std::move(reply));
  Json answer = TRY(parse_json(TRY(http::read_whole(reply.body, github::max_reply_bytes))));
  take_over_transfers(call, answer);
  reply.head.body = to_text(answer);
  call.end({});
  return call.incoming.reply.send(head_for_client(std::move(reply.head)));
}

Result<> relay_lfs_locks(Call& call) {
  const Incoming& incoming = call.incoming;
  std::string text = TRY(call.incoming.read_body(max_lfs_json_bytes));
  const Json body = TRY(classify::parse_strict_json(text));
  const bool is_post = incoming.request.method == "POST";
  const bool verifies = is_post && incoming.url.path.ends_with("/info/lfs/locks/verify");
  Proposal proposal = call.propose({read_of(incoming.target)});
  if (incoming.request.method != "GET" && !verifies) {
    // With `force`, it removes somebody else's lock.
    const bool is_own_lock = is_post && incoming.url.query.empty() &&
                             (!body.contains("force") || member(body, "force") == false);
    proposal.actions.front().effect = is_own_lock ? Effect::change : Effect::unknown_write;
    proposal.actions.front().text = classify::Parameters(body).text();
    proposal.identity = proposal.details = [&] { return to_text(body, 2); };
  }
  TRY(call.authorize(std::move(proposal)));
  Outgoing request = lfs_request(call, std::move(text));
  if (verifies) request.access = github::Access::write;
  return call.relay(TRY(call.send(request)));
}

std::optional<Result<>> relay_lfs_transfer(Call& call) {
  const std::string key = key_of_transfer(call, call.incoming.request.method, call.incoming.url);
  const std::string transfer =
      call.state.cache->get(transfer_table, key, call.enforcer.now()).value_or("");
  if (transfer.empty()) return std::nullopt;
  // git-lfs reads a refusal only in the form that a batch has.
  call.incoming.target.service = classify::Service::lfs_batch;
  return relay_transfer(call, enforce::parse_or_null(transfer));
}

}  // namespace hubward::gateway
