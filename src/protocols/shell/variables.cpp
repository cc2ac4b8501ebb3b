#include "protocols/shell/variables.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::shell {
namespace {

std::size_t cost_of(const Alternatives& alternatives) {
  std::size_t units = Budget::units_per_word;
  for (const Value& value : alternatives) {
    for (const std::string& item : value.items) units += Budget::units_per_word + item.size();
  }
  return units;
}

}  // namespace

Value widened(const Alternatives& alternatives) {
  std::string markers;
  for (const Value& value : alternatives) {
    for (const std::string& item : value.items) {
      markers += derived_from(item);
      if (contains(item, " -") || (!item.empty() && contains("-+:", item[0]))) {
        markers += unknown::options;
      }
    }
  }
  Value result = alternatives.back();
  result.items = {derived_from(markers)};
  result.is_unordered = true;
  result.is_inherited = false;
  return result;
}

const Alternatives* Variables::find(std::string_view name) const {
  const auto found = table_.find(name);
  return found == table_.end() ? nullptr : &found->second;
}

Alternatives Variables::copy_of(std::string_view name) const {
  const Alternatives* found = find(name);
  return found == nullptr ? Alternatives() : *found;
}

void Variables::set(std::string_view name, Alternatives alternatives) {
  if (alternatives.size() > max_alternatives) alternatives = {widened(alternatives)};
  budget_.spend(cost_of(alternatives));
  const auto entry = table_.try_emplace(std::string(name)).first;
  journal_.push_back({entry->first, std::exchange(entry->second, std::move(alternatives))});
  if (entry->second.empty()) table_.erase(entry);
}

void Variables::add(Alternatives& into, const Alternatives& more) {
  // A variable that the text may not have set keeps the user's value, which is assumed harmless.
  if (more.empty()) {
    add(into, {Value{.items = {{unknown::data}}, .is_exported = true}});
    return;
  }
  budget_.spend(cost_of(more));
  for (const Value& value : more) {
    if (std::ranges::find(into, value) == into.end()) into.push_back(value);
  }
  if (into.size() > max_alternatives) into = {widened(into)};
}

Variables::Table Variables::rewind(std::size_t mark, bool with_history) {
  Table outcome;
  for (; journal_.size() > mark; journal_.pop_back()) {
    auto& [name, before] = journal_.back();
    const auto entry = table_.try_emplace(name).first;
    if (const auto [seen, is_last] = outcome.try_emplace(name); is_last || with_history) {
      add(seen->second, entry->second);
    }
    entry->second = std::move(before);
    if (entry->second.empty()) table_.erase(entry);
  }
  return outcome;
}

void Variables::run_isolated(const std::function<void()>& work) {
  const std::size_t mark = journal_.size();
  work();
  rewind(mark, false);
}

bool Variables::maybe_run(const std::function<void()>& work) {
  const std::size_t mark = journal_.size();
  work();
  bool has_grown = false;
  for (const auto& [name, history] : rewind(mark, true)) {
    Alternatives after;
    add(after, copy_of(name));
    const Alternatives unchanged = after;
    add(after, history);
    if (after == unchanged) continue;
    set(name, std::move(after));
    has_grown = true;
  }
  return has_grown;
}

void Variables::run_branches(const std::function<bool()>& branch) {
  const std::size_t mark = journal_.size();
  bool has_more = branch();
  if (!has_more) return;

  struct Outcomes {
    Alternatives values;
    std::size_t branches = 0;
  };
  std::map<std::string, Outcomes> merged;
  std::size_t branches = 0;
  for (;; has_more = branch()) {
    ++branches;
    for (const auto& [name, values] : rewind(mark, false)) {
      add(merged[name].values, values);
      ++merged[name].branches;
    }
    if (!has_more) break;
  }
  for (auto& [name, outcomes] : merged) {
    if (outcomes.branches < branches) add(outcomes.values, copy_of(name));
    set(name, std::move(outcomes.values));
  }
}

}  // namespace hubward::shell
