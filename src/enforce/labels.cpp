#include "enforce/labels.hpp"

#include <fmt/format.h>

#include "policy/names.hpp"

namespace hubward::enforce {
namespace {

constexpr std::string_view caller_shelf = "callers";
/// They only serve to quote an overlap.
constexpr std::chrono::days fingerprint_lifetime{2};

/// For a caller that this process cannot see, and so cannot tell to have ended.
constexpr std::chrono::days unseen_caller_lifetime{90};

std::string label_shelf(const Caller& caller) { return "labels " + caller.id; }
std::string fingerprint_shelf(const Caller& caller) { return "fingerprints " + caller.id; }

Caller caller_in(const state::Record& record) {
  const Json value = parsed(record.value);
  return {record.key, text_at(value, "name"), integer_at(value, "process").value_or(0)};
}

/// From within a sandbox, every process outside it would seem to have ended.
bool is_over(const state::Record& record, state::Time now) {
  const Json value = parsed(record.value);
  const Caller caller = caller_in(record);
  return !caller.is_remote() && string_at(value, "space") == process_space()
             ? caller.has_ended()
             : now - time_at(value, "since") > unseen_caller_lifetime;
}

}  // namespace

Result<> Labels::add(const Caller& caller, const Source& source, std::string_view text) const {
  state::Store& store = memory_.store;
  const state::Time now = memory_.now();
  const std::string visibility = policy::name_of(source.visibility);
  const std::string key = fmt::format("{} {} {}", source.key, visibility, source.folder);
  const bool is_new = TRY(store.quick().get(label_shelf(caller), key, now)).empty();
  if (is_new || caller.is_remote()) TRY(enrol(caller));
  if (is_new) {
    const Json label = {{"name", source.name},
                        {"key", source.key},
                        {"owner", source.owner},
                        {"visibility", visibility},
                        {"folder", source.folder}};
    TRY(store.quick().put(label_shelf(caller), {key, to_text(label)}, now));
  }
  std::string prints = fingerprints_of(text);
  if (prints.empty()) return {};
  std::string name = fmt::format("{} {:x}", source.key, std::hash<std::string>()(prints));
  if (!TRY(store.get(fingerprint_shelf(caller), name, now)).empty()) return {};
  return store.put(fingerprint_shelf(caller),
                   {std::move(name), std::move(prints), now + fingerprint_lifetime}, now);
}

/// A new caller is the occasion to forget those that have ended; among the many remote ones, every
/// so many is. Their time starts anew on each day that they read something private.
Result<> Labels::enrol(const Caller& caller) const {
  constexpr std::size_t remote_callers_for_each_sweep = 32;
  const state::Time now = memory_.now();
  const std::string known = TRY(memory_.store.quick().get(caller_shelf, caller.id, now));
  if (!known.empty() &&
      (!caller.is_remote() || now - time_at(parsed(known), "since") < std::chrono::days(1)))
    return {};
  if (!caller.is_remote() ||
      std::hash<std::string>()(caller.id) % remote_callers_for_each_sweep == 0) {
    for (const state::Record& record : TRY(memory_.store.quick().list(caller_shelf, now))) {
      if (record.key != caller.id && is_over(record, now)) TRY(forget(caller_in(record)));
    }
  }
  const Json entry = {{"name", caller.name},
                      {"process", caller.process},
                      {"space", process_space()},
                      {"since", in_seconds(now)}};
  return memory_.store.quick().put(caller_shelf, {caller.id, to_text(entry)}, now);
}

Result<std::vector<Source>> Labels::of(const Caller& caller) const {
  std::vector<Source> sources;
  for (const state::Record& record :
       TRY(memory_.store.quick().list(label_shelf(caller), memory_.now()))) {
    const Json label = parsed(record.value);
    const auto visibility = policy::named<policy::Visibility>(string_at(label, "visibility"));
    sources.push_back({{text_at(label, "name"), text_at(label, "key"), text_at(label, "owner"),
                        visibility.value_or(policy::Visibility::unknown)},
                       text_at(label, "folder")});
  }
  return sources;
}

Result<> Labels::clear(const Caller& caller) const {
  TRY(forget(caller));
  return memory_.store.clear(fingerprint_shelf(caller));
}

/// Its fingerprints expire by themselves.
Result<> Labels::forget(const Caller& caller) const {
  TRY(memory_.store.quick().put(caller_shelf, {caller.id}, memory_.now()));
  return memory_.store.quick().clear(label_shelf(caller));
}

bool Labels::knows(const Caller& caller) const {
  return !memory_.store.quick().get(caller_shelf, caller.id, memory_.now()).value_or("").empty();
}

Result<std::vector<Caller>> Labels::callers() const {
  std::vector<Caller> callers;
  for (const state::Record& record : TRY(memory_.store.quick().list(caller_shelf, memory_.now()))) {
    if (!is_over(record, memory_.now())) callers.push_back(caller_in(record));
  }
  return callers;
}

void Labels::compare(const Caller& caller, const Source& source, Overlap& overlap) const {
  if (!source.folder.empty()) overlap.compare_folder(source.folder);
  const auto records = memory_.store.list(fingerprint_shelf(caller), memory_.now());
  if (!records) return;
  for (const state::Record& record : *records) {
    if (record.key.starts_with(source.key + ' ')) overlap.compare(record.value);
  }
}

}  // namespace hubward::enforce
