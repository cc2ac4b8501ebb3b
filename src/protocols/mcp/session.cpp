#include "protocols/mcp/session.hpp"

#include <memory>

#include "protocols/mcp/protocol_mode.hpp"

namespace hubward::mcp {

Session::~Session() {
  const std::scoped_lock lock(mutex_);
  for (auto& [id, call] : open_calls_) call.request_stop();
}

void Session::receive(Json message) {
  if (message.is_array()) {
    receive_batch(std::move(message));
    return;
  }
  dispatch(std::move(message), [this](const std::optional<Json>& response) {
    if (response) send_(*response);
  });
}

void Session::receive_batch(Json batch) {
  if (!accepts_batches_ || batch.empty() || batch.size() > max_open_calls) {
    send_(response({}, reject_batch(max_open_calls)));
    return;
  }
  struct BatchState {
    std::mutex mutex;
    std::size_t awaited = 0;
    Json responses = Json::array();
  };
  const auto state = std::make_shared<BatchState>();
  state->awaited = batch.size();
  for (Json& message : batch) {
    dispatch(std::move(message), [this, state](std::optional<Json> response) {
      const std::scoped_lock lock(state->mutex);
      if (response) state->responses.push_back(*std::move(response));
      if (--state->awaited == 0 && !state->responses.empty()) send_(state->responses);
    });
  }
}

void Session::dispatch(Json message, Respond respond) {
  Message classified = classify(std::move(message));
  if (auto* request = std::get_if<Request>(&classified)) {
    if (request->method == "initialize") {
      accepts_batches_ = string_at(request->params, "protocolVersion") == batching_revision;
      features_ = ClientFeatures::in(member(request->params, "capabilities"));
    }
    if (may_block(*request)) {
      start(std::move(*request), std::move(respond));
    } else {
      respond(serve(*request, {}));
    }
  } else if (const auto* malformed = std::get_if<Malformed>(&classified)) {
    respond(response(malformed->id, tl::unexpected(malformed->error)));
  } else {
    if (auto* answered = std::get_if<Response>(&classified))
      elicitations_.deliver(std::move(*answered));
    const auto* notice = std::get_if<Notification>(&classified);
    if (notice != nullptr && notice->method == "notifications/cancelled") {
      cancel(member(notice->params, "requestId"));
    }
    respond(std::nullopt);
  }
}

void Session::start(Request request, Respond respond) {
  std::string key = to_text(request.id);
  std::unique_lock lock(mutex_);
  if (const bool reused = open_calls_.contains(key);
      reused || open_calls_.size() >= max_open_calls) {
    lock.unlock();
    respond(response(
        request.id,
        reused ? reject(RpcCode::invalid_request, "this id is still in use")
               : reject(RpcCode::internal_error, "too many calls are open; wait for some to end")));
    return;
  }
  std::stop_token cancellation = open_calls_[key].get_token();
  lock.unlock();

  workers_.submit([this, key = std::move(key), cancellation = std::move(cancellation),
                   request = std::move(request), respond = std::move(respond)]() mutable {
    std::optional<Json> reply;
    if (!cancellation.stop_requested()) reply = serve(request, cancellation);
    {
      const std::scoped_lock closing(mutex_);
      open_calls_.erase(key);
    }
    if (cancellation.stop_requested()) reply.reset();
    respond(std::move(reply));
  });
}

Json Session::serve(Request& request, const std::stop_token& cancellation) {
  return response(request.id, handle_request(service_, request,
                                             {cancellation, send_, elicitations_, features_}));
}

void Session::cancel(const Json& id) {
  const std::scoped_lock lock(mutex_);
  if (const auto call = open_calls_.find(to_text(id)); call != open_calls_.end()) {
    call->second.request_stop();
  }
}

}  // namespace hubward::mcp
