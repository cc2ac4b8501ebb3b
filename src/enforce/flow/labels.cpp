#include "enforce/flow/labels.hpp"

#include <set>

#include <fmt/format.h>

#include "enforce/policy/names.hpp"

namespace hubward::enforce {
namespace {

constexpr std::string_view caller_table = "callers";
constexpr std::string_view conversation_table = "conversations";
/// Only one in this many new remote callers and conversations sweeps away the expired ones.
constexpr std::size_t sweep_interval = 32;
/// Fingerprints serve only to quote an overlap.
constexpr std::chrono::days fingerprint_lifetime{2};

/// This applies to a conversation, and to a caller whose end this process cannot observe.
constexpr std::chrono::days unseen_caller_lifetime{90};

std::string label_table(const std::string& id) { return "labels " + id; }
std::string link_table(const Caller& caller) { return "conversations " + caller.id; }
std::string fingerprint_table(const Caller& caller) { return "fingerprints " + caller.id; }

bool should_sweep(const std::string& id) {
  return std::hash<std::string>()(id) % sweep_interval == 0;
}

std::string key_of_label(const Source& source) {
  return fmt::format("{} {} {}", source.key, policy::name_of(source.visibility), source.folder);
}

Caller caller_in(const store::Record& record) {
  const Json value = parse_or_null(record.value);
  return {record.key, text_at(value, "name"), integer_at(value, "process").value_or(0)};
}

/// From within a sandbox, every process outside it would seem to have ended.
bool has_expired(const store::Record& record, store::Time now) {
  const Json value = parse_or_null(record.value);
  const Caller caller = caller_in(record);
  return !caller.is_remote() && string_at(value, "space") == pid_namespace()
             ? caller.has_ended()
             : now - time_at(value, "since") > unseen_caller_lifetime;
}

}  // namespace

void resolve_sources(std::vector<Source>& sources, const RepoInfoCache& repo_info,
                     const Lookup& look_up) {
  for (policy::Audience& source : sources) {
    if (source.visibility == policy::Visibility::unknown &&
        source.key == repo_info.key_of(source.name)) {
      source = repo_info.audience_of(source.name, look_up);
    }
  }
}

Result<> Labels::link(const Caller& caller) const {
  store::Store& store = storage_.store.fast_store();
  const store::Time now = storage_.now();
  if (caller.conversation.empty() ||
      !TRY(store.get(link_table(caller), caller.conversation, now)).empty()) {
    return {};
  }
  TRY(register_caller(caller));
  TRY(register_conversation(caller.conversation));
  // In this order, a label that a server adds meanwhile reaches the conversation either way.
  TRY(store.put(link_table(caller), {caller.conversation, "1"}, now));
  for (const store::Record& label : TRY(store.list(label_table(caller.id), now))) {
    TRY(store.put(label_table(caller.conversation), label, now));
  }
  return {};
}

Result<std::vector<std::string>> Labels::ids_of(const Caller& caller) const {
  if (!caller.conversation.empty()) return std::vector{caller.id, caller.conversation};
  std::vector<std::string> ids = {caller.id};
  if (caller.id.empty() || caller.is_remote()) return ids;
  for (store::Record& link :
       TRY(storage_.store.fast_store().list(link_table(caller), storage_.now()))) {
    ids.push_back(std::move(link.key));
  }
  return ids;
}

Result<bool> Labels::add(const Caller& caller, const Source& source, std::string_view text) const {
  store::Store& store = storage_.store;
  const store::Time now = storage_.now();
  const std::string key = key_of_label(source);
  const std::string table = label_table(caller.session_id());
  const bool is_new = TRY(store.fast_store().get(table, key, now)).empty();
  if (is_new || caller.is_remote()) TRY(register_caller(caller));
  if (is_new) {
    const store::Record label{key, to_text({{"name", source.name},
                                            {"key", source.key},
                                            {"owner", source.owner},
                                            {"visibility", policy::name_of(source.visibility)},
                                            {"folder", source.folder}})};
    TRY(link(caller));
    TRY(store.fast_store().put(table, label, now));
    for (const std::string& id : TRY(ids_of(caller))) {
      if (id == caller.id || id == caller.conversation) continue;
      TRY(store.fast_store().put(label_table(id), label, now));
    }
  }
  std::string prints = fingerprints_of(text);
  if (prints.empty()) return is_new;
  std::string name = fmt::format("{} {:x}", source.key, std::hash<std::string>()(prints));
  if (!TRY(store.get(fingerprint_table(caller), name, now)).empty()) return is_new;
  TRY(store.put(fingerprint_table(caller),
                {std::move(name), std::move(prints), now + fingerprint_lifetime}, now));
  return is_new;
}

/// Registering a new caller also removes those that have ended. A remote caller's lifetime restarts
/// on each day that it reads something private.
Result<> Labels::register_caller(const Caller& caller) const {
  const store::Time now = storage_.now();
  const std::string known = TRY(storage_.store.fast_store().get(caller_table, caller.id, now));
  if (!known.empty() &&
      (!caller.is_remote() || now - time_at(parse_or_null(known), "since") < std::chrono::days(1)))
    return {};
  if (!caller.is_remote() || should_sweep(caller.id)) {
    for (const store::Record& record : TRY(storage_.store.fast_store().list(caller_table, now))) {
      if (record.key != caller.id && has_expired(record, now)) TRY(forget(caller_in(record)));
    }
  }
  const Json entry = {{"name", caller.name},
                      {"process", caller.process},
                      {"space", pid_namespace()},
                      {"since", in_seconds(now)}};
  return storage_.store.fast_store().put(caller_table, {caller.id, to_text(entry)}, now);
}

/// A conversation's lifetime restarts in each process that resumes it.
Result<> Labels::register_conversation(const std::string& id) const {
  store::Store& store = storage_.store.fast_store();
  const store::Time now = storage_.now();
  TRY(store.put(conversation_table, {id, to_text({{"since", in_seconds(now)}})}, now));
  if (!should_sweep(id)) return {};
  for (const store::Record& record : TRY(store.list(conversation_table, now))) {
    if (now - time_at(parse_or_null(record.value), "since") <= unseen_caller_lifetime) continue;
    TRY(store.clear(label_table(record.key)));
    TRY(store.put(conversation_table, {record.key}, now));
  }
  return {};
}

Result<std::vector<Source>> Labels::sources_of(const Caller& caller) const {
  std::vector<Source> sources;
  std::set<std::string> seen;
  for (const std::string& id : TRY(ids_of(caller))) {
    for (const store::Record& record :
         TRY(storage_.store.fast_store().list(label_table(id), storage_.now()))) {
      if (!seen.insert(record.key).second) continue;
      const Json label = parse_or_null(record.value);
      const auto visibility = policy::from_name<policy::Visibility>(string_at(label, "visibility"));
      sources.push_back({{text_at(label, "name"), text_at(label, "key"), text_at(label, "owner"),
                          visibility.value_or(policy::Visibility::unknown)},
                         text_at(label, "folder")});
    }
  }
  return sources;
}

Result<std::vector<Source>> Labels::still_private(const Caller& caller) const {
  std::vector<Source> sources = TRY(sources_of(caller));
  resolve_sources(sources, repo_info_, std::bind_front(&RepoInfoCache::get, &repo_info_));
  std::set<std::string> seen;
  std::erase_if(sources, [&](const Source& source) {
    return !source.is_private() || !seen.insert(key_of_label(source)).second;
  });
  return sources;
}

Result<> Labels::clear(const Caller& caller) const {
  for (const std::string& id : TRY(ids_of(caller)))
    TRY(storage_.store.fast_store().clear(label_table(id)));
  TRY(forget(caller));
  return storage_.store.clear(fingerprint_table(caller));
}

/// The caller's fingerprints expire by themselves, and its conversations may continue elsewhere.
Result<> Labels::forget(const Caller& caller) const {
  TRY(storage_.store.fast_store().put(caller_table, {caller.id}, storage_.now()));
  TRY(storage_.store.fast_store().clear(link_table(caller)));
  return storage_.store.fast_store().clear(label_table(caller.id));
}

bool Labels::knows(const Caller& caller) const {
  return !storage_.store.fast_store()
              .get(caller_table, caller.id, storage_.now())
              .value_or("")
              .empty();
}

Result<std::vector<Caller>> Labels::callers() const {
  std::vector<Caller> callers;
  for (const store::Record& record :
       TRY(storage_.store.fast_store().list(caller_table, storage_.now()))) {
    if (has_expired(record, storage_.now())) continue;
    Caller caller = caller_in(record);
    if (!TRY(still_private(caller)).empty()) callers.push_back(std::move(caller));
  }
  return callers;
}

void Labels::compare(const Caller& caller, const Source& source, LeakMatcher& matcher) const {
  if (!source.folder.empty()) matcher.compare_folder(source.folder);
  const auto records = storage_.store.list(fingerprint_table(caller), storage_.now());
  if (!records) return;
  for (const store::Record& record : *records) {
    if (record.key.starts_with(source.key + ' ')) matcher.compare(record.value);
  }
}

}  // namespace hubward::enforce
