#include "enforce/approvals/hook_tickets.hpp"

#include <algorithm>

#include <unistd.h>

#include "base/text.hpp"
#include "enforce/policy/names.hpp"

namespace hubward::enforce {
namespace {

constexpr std::string_view ticket_table = "passes";
constexpr std::string_view provisional_table = "offers";
constexpr std::string_view pattern_table = "patterns";
constexpr std::string_view note_table = "receipts";
constexpr std::chrono::days note_lifetime{1};
constexpr std::string_view valid_ticket = "1";
constexpr std::chrono::minutes ticket_lifetime{10};
constexpr std::chrono::hours provisional_lifetime{1};

/// Each … in the pattern stands for any text.
bool matches_pattern(std::string_view arguments, std::string_view pattern) {
  constexpr std::string_view gap = "…";
  for (bool is_first = true;; is_first = false) {
    const std::size_t end = pattern.find(gap);
    const std::string_view known = pattern.substr(0, end);
    if (end == std::string_view::npos)
      return is_first ? arguments == known : arguments.ends_with(known);
    const std::size_t at = arguments.find(known);
    if (at == std::string_view::npos || (is_first && at != 0)) return false;
    arguments.remove_prefix(at + known.size());
    pattern.remove_prefix(end + gap.size());
  }
}

}  // namespace

void HookTickets::issue(Keys keys) const {
  const store::Time now = storage_.now();
  for (const std::string& key : keys) {
    std::ignore = storage_.store.fast_store().put(
        ticket_table, {key, std::string(valid_ticket), now + ticket_lifetime}, now);
  }
}

bool HookTickets::redeem(Keys keys) const {
  store::Store& store = storage_.store.fast_store();
  const store::Time now = storage_.now();
  const auto is_redeemed = [&](const std::string& key) {
    return store.get(ticket_table, key, now) == std::string(valid_ticket) &&
           store.compare_and_swap(ticket_table, valid_ticket, {key}, now) == true;
  };
  return !keys.empty() && std::ranges::count_if(keys, is_redeemed) == std::ssize(keys);
}

void HookTickets::issue_provisional(const Caller& agent, Keys keys) const {
  const std::optional<Ancestor> hook = Ancestor::of(getpid());
  if (!hook || keys.empty()) return;
  const store::Time now = storage_.now();
  // The store would hide an expired record, which every later hook would still have to open.
  const Json record = {{"since", hook->start_time},
                       {"until", in_seconds(now + provisional_lifetime)},
                       {"keys", std::vector(keys.begin(), keys.end())}};
  std::ignore =
      storage_.store.fast_store().put(provisional_table, {agent.id, to_text(record)}, now);
}

void HookTickets::revoke_provisional(const std::function<const Caller&()>& agent) const {
  store::Store& store = storage_.store.fast_store();
  const store::Time now = storage_.now();
  const Result<std::vector<store::Record>> provisionals = store.list(provisional_table, now);
  if (!provisionals) {
    std::ignore = store.clear(provisional_table);
    return;
  }
  for (const store::Record& provisional : *provisionals) {
    if (provisional.key == agent().id ||
        time_at(parse_or_null(provisional.value), "until") <= now) {
      std::ignore = store.put(provisional_table, {provisional.key}, now);
    }
  }
}

bool HookTickets::redeem_provisional(Keys keys) const {
  store::Store& store = storage_.store.fast_store();
  const store::Time now = storage_.now();
  const auto provisionals =
      store.list(provisional_table, now).value_or(std::vector<store::Record>());
  if (provisionals.empty() || keys.empty()) return false;
  for (const Caller& agent : process_ancestors()) {
    const auto provisional = std::ranges::find(provisionals, agent.id, &store::Record::key);
    if (provisional == provisionals.end()) continue;
    Json record = parse_or_null(provisional->value);
    const std::optional<std::int64_t> since = integer_at(record, "since");
    if (!since || time_at(record, "until") <= now ||
        !is_started_since(getpid(), *since, agent.process))
      return false;
    Json& ticket_keys = record["keys"];
    for (const std::string& key : keys) {
      const auto found = std::ranges::find(ticket_keys, Json(key));
      if (found == ticket_keys.end()) return false;
      ticket_keys.erase(found);
    }
    return store.compare_and_swap(provisional_table, provisional->value,
                                  {agent.id, ticket_keys.empty() ? "" : to_text(record)},
                                  now) == true;
  }
  return false;
}

void HookTickets::put_pattern(const TicketPattern& pattern) const {
  Json approved = Json::array();
  for (const ApprovedAction& act : pattern.clearance.approved) {
    approved.push_back({{"effect", policy::name_of(act.effect)}, {"repository", act.repository}});
  }
  const Json record = {{"words", pattern.arguments},
                       {"is_recorded", pattern.clearance.is_recorded},
                       {"approved", std::move(approved)}};
  const store::Time now = storage_.now();
  std::ignore = storage_.store.fast_store().put(
      pattern_table, {pattern.key, to_text(record), now + provisional_lifetime}, now);
}

std::vector<TicketPattern> HookTickets::patterns_for(std::string_view arguments) const {
  std::vector<TicketPattern> patterns;
  const auto records = storage_.store.fast_store().list(pattern_table, storage_.now());
  if (!records) return patterns;
  for (const store::Record& record : *records) {
    const Json stored = parse_or_null(record.value);
    TicketPattern pattern{record.key,
                          text_at(stored, "words"),
                          {.is_recorded = member(stored, "is_recorded") == true}};
    if (!matches_pattern(arguments, pattern.arguments)) continue;
    for (const Json& act : member(stored, "approved")) {
      if (const auto effect = policy::from_name<policy::Effect>(string_at(act, "effect"))) {
        pattern.clearance.approved.push_back({*effect, text_at(act, "repository")});
      }
    }
    patterns.push_back(std::move(pattern));
  }
  return patterns;
}

void HookTickets::put_note(const std::string& key, const Json& note) const {
  const store::Time now = storage_.now();
  std::ignore =
      storage_.store.fast_store().put(note_table, {key, to_text(note), now + note_lifetime}, now);
}

Json HookTickets::take_note(const std::string& key) const {
  store::Store& store = storage_.store.fast_store();
  const store::Time now = storage_.now();
  const std::string note = store.get(note_table, key, now).value_or("");
  const bool is_ours =
      !note.empty() && store.compare_and_swap(note_table, note, {key}, now) == true;
  return is_ours ? parse_or_null(note) : Json();
}

}  // namespace hubward::enforce
