#include "protocols/mcp/elicitation.hpp"

#include "base/encoding.hpp"
#include "base/random.hpp"

namespace hubward::mcp {
namespace {

constexpr std::string_view elicitation_method = "elicitation/create";
constexpr Duration poll_interval{200};

/// A form has no `mode`: 2025-06-18 lacks the member, and later revisions default to a form.
Json params_for(const Elicitation& elicitation) {
  if (!elicitation.url.empty()) {
    return {{"mode", "url"}, {"message", elicitation.message}, {"url", elicitation.url}};
  }
  return {{"message", elicitation.message}, {"requestedSchema", elicitation.schema}};
}

/// The checksum only tells an altered state from a stale one. The ticket authenticates an answer.
std::string state_for(std::string_view ticket) {
  return std::string(ticket) + '.' + sha256_hex(ticket).substr(0, 8);
}

}  // namespace

ClientFeatures ClientFeatures::in(const Json& capabilities) {
  const Json& kinds = member(capabilities, "elicitation");
  return {.form = kinds.is_object() && (kinds.contains("form") || !kinds.contains("url")),
          .url = kinds.contains("url"),
          .apps = member(capabilities, "extensions").contains("io.modelcontextprotocol/ui")};
}

Json PendingElicitations::ask(const Elicitation& elicitation, const std::stop_token& cancellation,
                              const Send& send) {
  const Deadline deadline(elicitation.timeout, cancellation);
  std::unique_lock lock(mutex_);
  // The id is random, since an answer may reach a different replica from the one that asked.
  const auto entry = open_.emplace("question-" + random_hex<16>(), std::nullopt).first;
  const std::string id = entry->first;
  lock.unlock();
  Json request = notification(elicitation_method, params_for(elicitation));
  request["id"] = id;
  if (!elicitation.url.empty()) request["params"]["elicitationId"] = elicitation.ticket;
  send(request);

  std::optional<Json> answer;
  for (bool is_over = false; !is_over;) {
    const bool is_obsolete = !deadline.check() || !elicitation.is_still_open();
    lock.lock();
    is_over = is_obsolete ||
              answered_.wait_for(lock, poll_interval, [&] { return entry->second.has_value(); });
    if (is_over) answer = std::move(open_.extract(entry).mapped());
    lock.unlock();
  }
  if (!answer) send(notification("notifications/cancelled", {{"requestId", id}}));
  return answer.value_or(Json());
}

void PendingElicitations::deliver(Response response) {
  const std::scoped_lock lock(mutex_);
  const auto entry = open_.find(string_at(response.id, ""));
  if (entry == open_.end() || entry->second) return;
  entry->second = std::move(response.result);
  answered_.notify_all();
}

bool ElicitationRoundTrip::has_altered_state() const {
  const std::string_view state = string_at(params_, "requestState");
  return !member(params_, "requestState").is_null() &&
         state != state_for(state.substr(0, state.rfind('.')));
}

Json ElicitationRoundTrip::ask(const Elicitation& elicitation) {
  const Json& answer = member(member(params_, "inputResponses"), elicitation.key);
  if (answer.is_object() && string_at(params_, "requestState") == state_for(elicitation.ticket) &&
      !std::exchange(is_answer_used_, true)) {
    return answer;
  }
  result_ = {{"resultType", "input_required"}, {"requestState", state_for(elicitation.ticket)}};
  Json& request = result_["inputRequests"][elicitation.key];
  request = {{"method", elicitation_method}, {"params", params_for(elicitation)}};
  request["params"].emplace("mode", "form");
  return {};
}

}  // namespace hubward::mcp
