#include "snapshot/manifest.hpp"

#include <algorithm>
#include <concepts>
#include <type_traits>

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::snapshot {
namespace {

constexpr std::string_view manifest_opening = "hubward snapshot ";
constexpr std::int64_t manifest_format = 1;

template <typename T, typename Wanted>
concept Is = std::same_as<std::remove_const_t<T>, Wanted>;

template <typename T>
concept Number = std::integral<T> || std::is_enum_v<T>;

// Each serves both for writing and for reading.
void transfer(auto& fields, Is<Extent> auto& extent) { fields(extent.offset, extent.size); }
void transfer(auto& fields, Is<git::ConfigEntry> auto& entry) { fields(entry.key, entry.value); }
void transfer(auto& fields, Is<Stash> auto& stash) { fields(stash.id, stash.date, stash.message); }
void transfer(auto& fields, Is<Ref> auto& ref) {
  fields(ref.value, ref.settings, ref.is_bystander);
}
void transfer(auto& fields, Is<Omission> auto& omission) {
  fields(omission.reason, omission.is_bystander);
}
void transfer(auto& fields, Is<Entry> auto& entry) {
  fields(entry.kind, entry.mode, entry.id, entry.content, entry.is_bystander);
}
void transfer(auto& fields, Is<Staging> auto& staging) {
  fields(staging.stages, staging.is_only_intended, staging.is_assumed_unchanged,
         staging.is_skipped);
}
void transfer(auto& fields, Is<Part> auto& part) {
  fields(part.checkout.top, part.checkout.own, part.checkout.common, part.is_whole, part.files,
         part.git_files, part.index, part.refs, part.stashes, part.stash_ids, part.pack,
         part.skipped);
}

class FieldWriter {
 public:
  void operator()(const auto&... values) { (put(values), ...); }

  std::string text = fmt::format("{}{}\n", manifest_opening, manifest_format);

 private:
  void put(const std::string& value) { text.append(value) += '\0'; }
  void put(const Path& path) { put(path.native()); }

  template <typename T>
  void put(const T& value) {
    if constexpr (Number<T>) {
      put(fmt::to_string(static_cast<std::int64_t>(value)));
    } else if constexpr (std::ranges::range<T>) {
      put(value.size());
      for (const auto& element : value) put(element);
    } else if constexpr (requires { value.first; }) {
      (*this)(value.first, value.second);
    } else {
      transfer(*this, value);
    }
  }
};

class FieldReader {
 public:
  explicit FieldReader(std::string_view text) : rest_(text) {}

  void operator()(auto&... values) { (get(values), ...); }

  [[nodiscard]] bool has_read_all_well() const { return is_sound_ && rest_.empty(); }

 private:
  std::string_view next() {
    is_sound_ &= contains(rest_, '\0');
    return take_until(rest_, '\0');
  }

  std::int64_t number() {
    const std::int64_t value = parse_integer(next()).value_or(-1);
    is_sound_ &= value >= 0;
    return is_sound_ ? value : 0;
  }

  void get(std::string& value) { value = next(); }
  void get(Path& path) { path = next(); }

  template <typename T>
  void get(std::vector<T>& list) {
    for (std::int64_t left = number(); left > 0 && is_sound_; --left) get(list.emplace_back());
  }

  template <typename T>
  void get(std::map<std::string, T>& map) {
    for (std::int64_t left = number(); left > 0 && is_sound_; --left) {
      get(map.try_emplace(map.end(), std::string(next()))->second);
    }
  }

  template <typename T>
  void get(T& value) {
    if constexpr (Number<T>) {
      value = static_cast<T>(number());
    } else {
      transfer(*this, value);
    }
  }

  std::string_view rest_;
  bool is_sound_ = true;
};

bool stays_inside(const Tree& tree) {
  return std::ranges::none_of(tree, [](const auto& each) {
    const std::string& path = each.first;
    return path.starts_with('/') || contains('/' + path + '/', "/../") ||
           each.second.kind > Entry::Kind::indexed;
  });
}

}  // namespace

std::string manifest_of(const Snapshot& snapshot) {
  FieldWriter writer;
  writer(snapshot);
  return std::move(writer.text);
}

Result<Snapshot> read_manifest(std::string_view manifest) {
  const std::int64_t format = consume_prefix(manifest, manifest_opening)
                                  ? parse_integer(take_line(manifest)).value_or(0)
                                  : 0;
  if (format > manifest_format) {
    return fail(Fault::refused, fmt::format("the snapshot has version {}", format),
                "Use the later hubward that made it.");
  }
  Snapshot snapshot;
  FieldReader reader(manifest);
  reader(snapshot);
  const auto is_sound = [](const Part& part) {
    return stays_inside(part.files) && stays_inside(part.git_files);
  };
  if (format != manifest_format || !reader.has_read_all_well() ||
      !std::ranges::all_of(snapshot, is_sound)) {
    return fail(Fault::failed, "the snapshot is damaged");
  }
  return snapshot;
}

}  // namespace hubward::snapshot
