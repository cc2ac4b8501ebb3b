// An item spec says where a result contains text that other people wrote, and who wrote it.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"

namespace hubward::api {

enum class TextKind : std::uint8_t {
  prose,
  code,
  /// A name is a label or similar. One plain word stays unmarked, so it can be passed back as is.
  name,
  /// A phrase is a person's name, a milestone or similar. It stays unmarked if `is_harmless`.
  phrase,
};

/// A path's steps are separated by `/`. An array stands for each of its elements, with or without a
/// `*`. In an object, `*` stands for each member.
struct TextField {
  std::string path;
  TextKind kind = TextKind::prose;
  /// This text of hubward's is shown, unmarked, if the field is empty.
  std::string_view if_empty;
};

/// A spec describes one kind of item in a result. Its inner paths are relative to the item.
struct ItemSpec {
  /// An empty path means the result itself.
  std::string path;
  /// This path leads to the author's login. If it is empty, the repository counts as the author.
  std::string_view author;
  /// This path leads to the item's `owner/name`, API URL or account. If it is empty, the item
  /// belongs to the repository that the call acts on.
  std::string_view repository;
  std::vector<TextField> texts;
  /// This path leads to a boolean, such as `draft`, that makes the item private in any repository.
  std::string_view private_if;
  /// The value at this path is shown instead of the item; only the tool runner sees the rest.
  std::string_view shown_as;
};

struct Item {
  Json& value;
  std::string_view repository;
  std::string_view author;
  const ItemSpec& spec;
};

void for_each_at(Json& value, std::string_view path, const std::function<void(Json&)>& visit);

void for_each_item(Json& result, std::span<const ItemSpec> specs, std::string_view repository,
                   const std::function<void(const Item&)>& visit);

}  // namespace hubward::api
