// Where a result holds things that other people wrote, and whose they are.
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
  /// A label or the like. One plain word is left bare, so that it can be passed back as it is.
  name,
  /// A person's name, a milestone or the like. It is left bare if `is_harmless`.
  phrase,
};

/// Paths are separated by `/`. An array stands for each of its elements, which `*` may stress.
/// In an object, `*` stands for each member.
struct TextField {
  std::string at;
  TextKind writing = TextKind::prose;
  /// Our own words, shown when the text is empty.
  std::string_view if_empty;
};

/// One kind of item in a result. The paths inside it start at the item.
struct Items {
  /// "" for the result itself.
  std::string at;
  /// Where its author's login is. With none, the repository counts as the author.
  std::string_view author;
  /// Where its `owner/name`, API address or account is. With none, it comes from the repository
  /// that the call acts on.
  std::string_view repository;
  std::vector<TextField> texts;
  /// Where a truth is that makes it private even in a public repository, as a draft is.
  std::string_view private_if;
  /// Where the one value is that is shown in its place. The rest is there only for the tool runner.
  std::string_view shown_as;
};

struct Item {
  Json& value;
  std::string_view repository;
  std::string_view author;
  const Items& kind;
};

void for_each_at(Json& value, std::string_view path, const std::function<void(Json&)>& visit);

void for_each_item(Json& result, std::span<const Items> declared, std::string_view repository,
                   const std::function<void(const Item&)>& visit);

}  // namespace hubward::api
