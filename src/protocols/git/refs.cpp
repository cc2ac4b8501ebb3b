#include "protocols/git/refs.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::git {
namespace {

constexpr std::size_t max_packed_refs_bytes = 128_MiB;

}  // namespace

bool is_object_id(std::string_view text) {
  return (text.size() == 40 || text.size() == 64) &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

const RefValues* Refs::reftables() {
  if (!std::exchange(has_checked_reftables_, true) && is_present(folder_.common_dir / "reftable")) {
    reftables_.emplace();
    // A linked work tree has its own tables for HEAD, which take precedence.
    for (const Path& folder : {folder_.git_dir, folder_.common_dir}) {
      if (!is_present(folder)) continue;
      Result<RefValues> read = read_reftables(folder / "reftable");
      if (!read) read_error_ = read.error();
      if (read) reftables_->merge(*read);
      if (folder == folder_.common_dir) break;
    }
  }
  return reftables_ ? &*reftables_ : nullptr;
}

std::string_view Refs::packed() {
  if (!packed_) {
    const Path file = folder_.common_dir / "packed-refs";
    Result<std::string> text = read_named_file(file, max_packed_refs_bytes);
    if (!text && is_present(file)) read_error_ = text.error();
    packed_ = std::move(text).value_or("");
  }
  return *packed_;
}

std::string Refs::loose_value_of(std::string_view name) {
  if (contains(name, "..") || name.starts_with('/')) return {};
  const Path file = (name.starts_with("refs/") ? folder_.common_dir : folder_.git_dir) / name;
  const std::string text = read_named_file(file, 4_KiB).value_or("");
  const std::string_view value = trim(text);
  return value.starts_with("ref:") || is_object_id(value) ? std::string(value) : "";
}

const std::string& Refs::value_of(std::string_view name) {
  const auto [entry, is_new] = values_.try_emplace(std::string(name));
  std::string& value = entry->second;
  if (!is_new) return value;
  if (const RefValues* all = reftables()) {
    if (const auto found = all->find(name); found != all->end()) value = found->second;
    return value;
  }
  value = loose_value_of(name);
  if (!value.empty() || !name.starts_with("refs/")) return value;
  const std::string_view before = packed().substr(0, packed().find(fmt::format(" {}\n", name)));
  if (before.size() < packed().size()) value = before.substr(before.rfind('\n') + 1);
  return value;
}

std::string Refs::target_of(std::string_view name) {
  std::string_view value = value_of(name);
  return consume_prefix(value, "ref:") ? std::string(trim(value)) : "";
}

std::string Refs::id_of(std::string_view name) {
  constexpr int max_symref_depth = 5;
  std::string current(name);
  for (int step = 0; step < max_symref_depth && !current.empty(); ++step) {
    if (is_object_id(value_of(current))) return value_of(current);
    current = target_of(current);
  }
  return {};
}

bool Refs::is_packed(std::string_view name) {
  return reftables() == nullptr && loose_value_of(name).empty() && !value_of(name).empty();
}

const RefValues& Refs::list_under(const std::string& prefix) {
  const auto [entry, is_new] = listings_.try_emplace(prefix);
  RefValues& found = entry->second;
  if (!is_new) return found;
  if (const RefValues* all = reftables()) {
    for (auto ref = all->lower_bound(prefix); ref != all->end() && ref->first.starts_with(prefix);
         ++ref) {
      found.insert(*ref);
    }
  } else if (!contains(prefix, "..")) {
    for (std::string_view lines = packed(); !lines.empty();) {
      std::string_view name = take_line(lines);
      const std::string_view id = take_until(name, ' ');
      if (name.starts_with(prefix)) found.emplace(name, id);
    }
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator file(folder_.common_dir / prefix, error),
         end;
         file != end; file.increment(error)) {
      if (file->is_directory(error)) continue;
      const std::string name = file->path().lexically_relative(folder_.common_dir);
      found[name] = loose_value_of(name);
    }
  }
  std::erase_if(found, [](const auto& ref) { return !is_object_id(ref.second); });
  values_.insert(found.begin(), found.end());
  return found;
}

}  // namespace hubward::git
