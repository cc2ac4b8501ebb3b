#include "protocols/shell/scope.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "protocols/shell/cursor.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::shell {
namespace {

/// Puts `item` at `index`, which is known only if it is a small number.
void set_item(Value& value, std::string_view index, const std::string& item, bool appends) {
  const auto position = static_cast<std::size_t>(parse_integer(index).value_or(-1));
  if (value.is_unordered || position > value.items.size()) {
    value.is_unordered = true;
    value.items.push_back(item);
  } else if (position == value.items.size()) {
    value.items.push_back(item);
  } else {
    value.items[position] = appends ? value.items[position] + item : item;
  }
}

}  // namespace

std::optional<Assignment> Assignment::parse(const Field& field) {
  std::string_view rest = field.text;
  Assignment result{.name = std::string(rest.substr(0, name_length(rest)))};
  rest.remove_prefix(result.name.size());
  if (consume_prefix(rest, "[")) {
    const std::size_t end = std::min(rest.find("]="), rest.find("]+="));
    if (end == std::string_view::npos) return std::nullopt;
    result.index = rest.substr(0, end);
    rest.remove_prefix(end + 1);
  }
  result.appends = consume_prefix(rest, "+");
  if (result.name.empty() || !consume_prefix(rest, "=")) return std::nullopt;
  result.is_list = field.elements.has_value();
  result.items = field.elements.value_or(std::vector{std::string(rest)});
  return result;
}

void Scope::for_each_choice(const std::function<void()>& work) {
  BranchEnumerator choices;
  const Override current(choices_, &choices);
  variables_.run_branches([&] {
    work();
    return !budget_.is_spent() && choices.advance();
  });
}

std::size_t Scope::pick(std::string_view key, std::size_t count) {
  return choices_ == nullptr ? 0 : choices_->pick(key, count);
}

std::optional<Value> Scope::value(std::string_view name) {
  const Alternatives* all = variables_.find(name);
  if (all == nullptr) return std::nullopt;
  const bool is_widened = all->size() > 1 && (choices_ == nullptr || choices_->is_widened());
  Value result = is_widened ? widened(*all) : all->at(pick(name, all->size()));
  if (result.process_depth < process_depth_ && !result.is_exported) return std::nullopt;
  std::size_t units = 0;
  for (const std::string& item : result.items) units += Budget::units_per_word + item.size();
  if (!budget_.spend(units)) result.items = {{unknown::text}};
  if (result.is_opaque) {
    result.items = {derived_from(widened({result}).items[0] + unknown::options)};
  }
  return result;
}

std::optional<std::string> Scope::text(std::string_view name) {
  std::optional<Value> found = value(name);
  if (!found || found->items.empty()) return std::nullopt;
  return std::move(found->items.front());
}

std::optional<std::string> Scope::exported(std::string_view name) {
  const Override child(process_depth_, process_depth_ + 1);
  return text(name);
}

bool Scope::is_changed(std::string_view name) const {
  const Alternatives* all = variables_.find(name);
  return all != nullptr && !std::ranges::all_of(*all, &Value::is_inherited);
}

void Scope::inherit(std::string_view name, std::string text) {
  variables_.set(name, {{.items = {std::move(text)}, .is_exported = true, .is_inherited = true}});
}

void Scope::assign(const Assignment& assignment) {
  const auto& [name, index, appends, is_list, items] = assignment;
  const bool exports = text(pseudo::exports_all) == "on";
  const bool uses_old_value = appends || index;
  const Alternatives* all = variables_.find(name);
  // Avoid branching on the old value when the result does not depend on it.
  Value next = uses_old_value || all == nullptr ? value(name).value_or(Value()) : all->back();
  if (next.is_read_only && next.process_depth == process_depth_) return;
  next.is_exported |= exports;
  next.is_read_only = next.is_inherited = false;
  next.process_depth = process_depth_;
  if (!is_list && !uses_old_value && next.is_unordered) next.items.clear();
  if (!uses_old_value) next.is_unordered = false;
  if (is_list) {
    if (!appends) next.items.clear();
    for (std::string_view item : items) {
      const std::size_t key_end = item.starts_with('[') ? item.find("]=") : std::string_view::npos;
      if (key_end != std::string_view::npos) item.remove_prefix(key_end + 2);
      next.is_unordered |= key_end != std::string_view::npos;
      next.items.emplace_back(item);
    }
  } else {
    if (all == nullptr && appends && !index) next.items = {{placeholder_for(name)}};
    set_item(next, index.value_or("0"), items.front(), appends);
  }
  variables_.set(name, {std::move(next)});
}

void Scope::set(std::string_view name, std::string text) { set_items(name, {std::move(text)}); }

void Scope::set_items(std::string_view name, std::vector<std::string> items) {
  assign({.name = std::string(name), .is_list = true, .items = {}});
  update(name, [&](Value& value) {
    if (!value.is_read_only) value.items = items;
  });
}

void Scope::export_as(std::string_view name, std::string text) {
  export_any_of(name, {std::move(text)});
}

void Scope::export_any_of(std::string_view name, const std::vector<std::string>& texts) {
  Alternatives values;
  for (const std::string& text : texts) {
    values.push_back({.items = {text}, .process_depth = process_depth_, .is_exported = true});
  }
  variables_.set(name, std::move(values));
}

void Scope::update(std::string_view name, const std::function<void(Value&)>& change) {
  const Alternatives* all = variables_.find(name);
  Alternatives next =
      all != nullptr
          ? *all
          : Alternatives{{.items = {{placeholder_for(name)}}, .process_depth = process_depth_}};
  std::ranges::for_each(next, change);
  variables_.set(name, std::move(next));
}

void Scope::clear_environment() {
  std::vector<std::string> names;
  for (const auto& [name, values] : variables_.all()) {
    if (budget_.spend(1) && is_name(name) && name != "IFS") names.push_back(name);
  }
  for (const std::string& name : names) variables_.set(name, {{.is_exported = true}});
  export_as(pseudo::cleared_environment, "on");
}

void Scope::with_frame(std::vector<std::string> arguments, const std::function<void()>& work) {
  Variables::Table saved;
  {
    const Override current(frame_, &saved);
    make_local(pseudo::arguments);
    set_items(pseudo::arguments, std::move(arguments));
    work();
  }
  for (auto& [name, alternatives] : saved) variables_.set(name, std::move(alternatives));
}

void Scope::make_local(std::string_view name) {
  if (frame_ != nullptr) frame_->try_emplace(std::string(name), variables_.copy_of(name));
}

void Scope::in_child(const std::function<void()>& work) {
  const Override child(process_depth_, process_depth_ + 1);
  const Override no_frame(frame_, nullptr);
  variables_.run_isolated(work);
}

}  // namespace hubward::shell
