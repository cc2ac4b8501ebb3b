#include "frontends/console/timeline.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace hubward::console {
namespace {

using std::chrono::seconds;

constexpr std::size_t calls_on_a_page = 50;
constexpr std::size_t most_callers_offered = 200;
constexpr std::size_t most_words_sought = 16;
constexpr std::int64_t most_bars = 60;
constexpr std::int64_t seconds_in_a_day = 86'400;
/// Listing the journal is expensive. An entry appears or disappears at about the time its line is
/// logged, unless it expires.
constexpr seconds journal_lag{2};
constexpr seconds journal_refresh_interval{30};

struct Bars {
  store::Time start;
  seconds step;
  std::int64_t count;
};

Bars bars_for(const Json& query) {
  const auto number = [&](std::string_view name, std::int64_t least, std::int64_t most) {
    return std::clamp(integer_at(query, name).value_or(0), least, most);
  };
  const seconds step(number("step", 60, seconds_in_a_day));
  const seconds east(number("east", -seconds_in_a_day, seconds_in_a_day));
  const std::int64_t count = number("bars", 1, most_bars);
  const store::Time now = enforce::system_time();
  return {now - (now + east).time_since_epoch() % step - (count - 1) * step, step, count};
}

Json chart_of(const History& history, const Bars& bars) {
  using OutcomeCounts = std::array<std::size_t, fate_names.size()>;
  std::vector<OutcomeCounts> tallies(static_cast<std::size_t>(bars.count));
  for (const Call& call : history.calls()) {
    if (call.time() < bars.start) continue;
    const auto bar = static_cast<std::size_t>((call.time() - bars.start) / bars.step);
    if (bar < tallies.size()) ++tallies[bar].at(static_cast<std::size_t>(call.fate()));
  }
  Json chart = {{"start", enforce::in_seconds(bars.start)}, {"step", bars.step.count()}};
  for (const OutcomeCounts& tally : tallies) {
    Json& bar = chart["bars"].emplace_back();
    for (std::size_t fate = 0; fate < tally.size(); ++fate) {
      bar[fate_names.at(fate)] = tally.at(fate);
    }
  }
  return chart;
}

}  // namespace

Result<Json> Timeline::view(const Json& query) {
  const std::scoped_lock lock(mutex_);
  TRY(refresh());
  const Bars bars = bars_for(query);
  std::string key = to_text(Json::array({query, enforce::in_seconds(bars.start)}));
  if (key == memo_key_) return memo_;

  Json view = TRY(page(query));
  view["chart"] = chart_of(history_, bars);
  view["unreadable"] = history_.unreadable_lines();
  Json& callers = view["callers"] = Json::array();
  for (const auto& [name, count] : history_.callers()) {
    if (!name.empty() && callers.size() < most_callers_offered) callers.push_back(name);
  }
  memo_key_ = std::move(key);
  return memo_ = std::move(view);
}

Result<> Timeline::refresh() {
  const Result<bool> has_news = history_.catch_up();
  const SteadyClock::time_point now = SteadyClock::now();
  if (has_news != false) {
    memo_key_.clear();
    last_news_ = now;
  }
  TRY(has_news);
  if (last_journal_refresh_ > last_news_ + journal_lag &&
      now < last_journal_refresh_ + journal_refresh_interval) {
    return {};
  }
  decltype(undoable_) undoable;
  undone_.clear();
  for (undo::JournalEntry& journal_entry : TRY(undoer_.all())) {
    if (!journal_entry.is_final())
      (journal_entry.is_undone ? undone_ : undoable).insert(std::move(journal_entry.id));
  }
  if (undoable != undoable_) memo_key_.clear();
  undoable_ = std::move(undoable);
  last_journal_refresh_ = now;
  return {};
}

Result<Json> Timeline::page(const Json& query) const {
  const std::string_view caller = string_at(query, "caller");
  const std::string_view fate = string_at(query, "fate");
  std::vector<std::string> words;
  for (const std::string_view word : split(string_at(query, "text"), ' ')) {
    if (words.size() < most_words_sought) words.emplace_back(word);
  }
  const auto is_wanted = [&](const Call& call) {
    const bool has_fate =
        fate == "undoable"
            ? undoable_.contains(call.id())
            : fate.empty() || fate == fate_names.at(static_cast<std::size_t>(call.fate()));
    return has_fate && (caller.empty() || caller == call.caller()) &&
           std::ranges::all_of(words, std::bind_front(&Call::mentions, &call));
  };
  const auto before = static_cast<std::size_t>(integer_at(query, "before").value_or(INT64_MAX));

  Json rows = Json::array();
  std::size_t matching = 0;
  std::size_t newer = 0;
  for (std::size_t index = history_.calls().size(); index-- > 0;) {
    if (!is_wanted(history_.calls()[index])) continue;
    ++matching;
    if (history_.first_number() + index >= before) {
      ++newer;
    } else if (rows.size() < calls_on_a_page) {
      rows.push_back(TRY(row(index)));
    }
  }
  return Json{{"rows", std::move(rows)}, {"matching", matching}, {"newer", newer}};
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
    const std::optional<undo::JournalEntry> journal_entry = TRY(journal_.find(call.id()));
    if (journal_entry && journal_entry->is_final()) row["final"] = journal_entry->remains;
  }
  return row;
}

}  // namespace hubward::console
