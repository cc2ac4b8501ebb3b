#include "frontends/console/timeline.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "frontends/summary/summary.hpp"

namespace hubward::console {
namespace {

using std::chrono::seconds;

constexpr std::size_t page_size = 50;
constexpr std::size_t max_listed_callers = 200;
constexpr std::size_t max_search_words = 16;
constexpr std::int64_t max_bars = 60;
constexpr std::int64_t seconds_per_day = 86'400;
/// Listing the journal is expensive. An entry appears or disappears at about the time its line is
/// logged, unless it expires.
constexpr seconds journal_lag{2};
constexpr seconds journal_refresh_interval{30};

struct ChartRange {
  store::Time start;
  seconds step;
  std::int64_t count;
  /// The first bar counts only from this time on, as `hubward log --since` does.
  std::chrono::system_clock::time_point since;
};

ChartRange chart_range_for(const Json& query) {
  const auto number = [&](std::string_view name, std::int64_t low, std::int64_t high) {
    return std::clamp(integer_at(query, name).value_or(0), low, high);
  };
  const seconds step(number("step", 60, seconds_per_day));
  const seconds utc_offset(number("east", -seconds_per_day, seconds_per_day));
  const std::int64_t count = number("bars", 1, max_bars);
  const store::Time now = enforce::system_time();
  return {now - (now + utc_offset).time_since_epoch() % step - count * step, step, count + 1,
          std::chrono::system_clock::now() - count * step};
}

Json chart_of(const History& history, const ChartRange& range) {
  using OutcomeCounts = std::array<std::size_t, outcome_names.size()>;
  std::vector<OutcomeCounts> all_counts(static_cast<std::size_t>(range.count));
  for (const Call& call : history.calls()) {
    if (call.time() < range.since) continue;
    const auto bar = static_cast<std::size_t>((call.time() - range.start) / range.step);
    if (bar < all_counts.size()) ++all_counts[bar].at(static_cast<std::size_t>(call.outcome()));
  }
  Json chart = {{"start", enforce::in_seconds(range.start)}, {"step", range.step.count()}};
  for (const OutcomeCounts& counts : all_counts) {
    Json& bar = chart["bars"].emplace_back();
    for (std::size_t outcome = 0; outcome < counts.size(); ++outcome) {
      bar[outcome_names.at(outcome)] = counts.at(outcome);
    }
  }
  return chart;
}

}  // namespace

Result<Json> Timeline::view(const Json& query) {
  const std::scoped_lock lock(mutex_);
  TRY(refresh());
  summarize_day();
  if (const std::string key = to_text(query); key != cache_key_) {
    cached_view_ = TRY(page(query));
    cache_key_ = key;
  }
  Json view = cached_view_;
  view["chart"] = chart_of(history_, chart_range_for(query));
  view["day"] = day_;
  view["unreadable"] = history_.unreadable_lines();
  Json& callers = view["callers"] = Json::array();
  for (const auto& [name, count] : history_.callers()) {
    if (!name.empty() && callers.size() < max_listed_callers) callers.push_back(name);
  }
  return view;
}

void Timeline::summarize_day() {
  constexpr int cost_divisor = 20;
  const SteadyClock::time_point start = SteadyClock::now();
  const bool is_current =
      last_summary_ > last_change_ && start < last_summary_ + std::chrono::minutes(1);
  if (is_current || start < next_summary_) return;
  summary::Summary summary(web_origin_);
  const auto since = std::chrono::system_clock::now() - std::chrono::days(1);
  for (const Call& call : history_.calls()) {
    if (call.time() >= since) summary.add(call.entry());
  }
  day_ = summary.as_json();
  for (Json& session : day_["sessions"]) {
    const std::optional<Ancestor> process =
        Ancestor::of(integer_at(session, "process").value_or(0));
    session["is_running"] = process.has_value();
  }
  last_summary_ = SteadyClock::now();
  next_summary_ = last_summary_ + (last_summary_ - start) * cost_divisor;
}

Result<> Timeline::refresh() {
  const Result<bool> has_changed = history_.read_new_lines();
  const SteadyClock::time_point now = SteadyClock::now();
  if (has_changed != false) {
    cache_key_.clear();
    last_change_ = now;
  }
  TRY(has_changed);
  if (last_journal_refresh_ > last_change_ + journal_lag &&
      now < last_journal_refresh_ + journal_refresh_interval) {
    return {};
  }
  decltype(undoable_) undoable;
  undone_.clear();
  for (undo::JournalEntry& entry : TRY(undoer_.list_all())) {
    if (!entry.is_irreversible())
      (entry.is_undone ? undone_ : undoable).insert(std::move(entry.id));
  }
  if (undoable != undoable_) cache_key_.clear();
  undoable_ = std::move(undoable);
  last_journal_refresh_ = now;
  return {};
}

Result<Json> Timeline::page(const Json& query) const {
  const std::string_view caller = string_at(query, "caller");
  const std::string_view outcome = string_at(query, "fate");
  std::vector<std::string> words;
  for (const std::string_view word : split(string_at(query, "text"), ' ')) {
    if (words.size() < max_search_words) words.emplace_back(word);
  }
  const auto is_wanted = [&](const Call& call) {
    const bool has_outcome =
        outcome == "undoable"
            ? undoable_.contains(call.id())
            : outcome.empty() ||
                  outcome == outcome_names.at(static_cast<std::size_t>(call.outcome()));
    return has_outcome && (caller.empty() || caller == call.caller()) &&
           std::ranges::all_of(words, std::bind_front(&Call::mentions, &call));
  };
  const auto before = static_cast<std::size_t>(integer_at(query, "before").value_or(INT64_MAX));

  Json rows = Json::array();
  std::size_t matching = 0;
  std::vector<std::size_t> newer;
  for (std::size_t index = history_.calls().size(); index-- > 0;) {
    if (!is_wanted(history_.calls()[index])) continue;
    ++matching;
    if (history_.first_number() + index >= before) {
      newer.push_back(history_.first_number() + index);
    } else if (rows.size() < page_size) {
      rows.push_back(TRY(row(index)));
    }
  }
  // The page above ends where this one begins, unless it is the first.
  const Json above = newer.size() > page_size ? Json(newer[newer.size() - page_size - 1]) : Json();
  return Json{
      {"rows", std::move(rows)}, {"matching", matching}, {"newer", newer.size()}, {"above", above}};
}

Result<Json> Timeline::row(std::size_t index) const {
  const Call& call = history_.calls()[index];
  Json row = call.as_json();
  row["number"] = history_.first_number() + index;
  if (undoable_.contains(call.id())) {
    row["undo"] = "possible";
  } else if (undone_.contains(call.id())) {
    row["undo"] = "done";
  } else if (!call.id().empty()) {
    const std::optional<undo::JournalEntry> entry = TRY(journal_.find(call.id()));
    if (entry && entry->is_irreversible()) row["final"] = entry->caveats;
  }
  return row;
}

}  // namespace hubward::console
