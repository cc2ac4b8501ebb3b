#include "frontends/setup/config_edit/key_path.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace hubward::setup {
namespace {

const Json* child_of(const Json& parent, const Key& key) {
  if (const auto* index = std::get_if<std::size_t>(&key)) {
    return parent.is_array() && *index < parent.size() ? &parent[*index] : nullptr;
  }
  const auto found = parent.find(std::get<std::string>(key));
  return found == parent.end() ? nullptr : &*found;
}

}  // namespace

std::string name_of(const KeyPath& path) {
  std::string name;
  for (const Key& key : path) {
    const auto* index = std::get_if<std::size_t>(&key);
    name += index != nullptr ? fmt::format("[{}]", *index)
                             : (name.empty() ? "" : ".") + std::get<std::string>(key);
  }
  return name;
}

const Json& value_at(const Json& document, const KeyPath& path) {
  static const Json nothing;
  const Json* value = &document;
  for (const Key& key : path) {
    value = child_of(*value, key);
    if (value == nullptr) return nothing;
  }
  return *value;
}

void set_value(Json& document, const KeyPath& path, const Json& value) {
  Json* parent = &document;
  for (const Key& key : parent_of(path)) {
    parent = std::visit([&](const auto& each) { return &(*parent)[each]; }, key);
  }
  std::visit(
      [&](const auto& last) {
        if (value.is_null()) {
          parent->erase(last);
        } else {
          (*parent)[last] = value;
        }
      },
      path.back());
}

bool is_same(const Json& a, const Json& b) {
  if (!a.is_structured() || a.type() != b.type()) return a == b;
  if (a.size() != b.size()) return false;
  if (a.is_array()) return std::equal(a.begin(), a.end(), b.begin(), is_same);
  for (auto left = a.begin(), right = b.begin(); left != a.end(); ++left, ++right) {
    const auto match = right.key() == left.key() ? right : b.find(left.key());
    if (match == b.end() || !is_same(*left, *match)) return false;
  }
  return true;
}

}  // namespace hubward::setup
