// A settings file as it is being edited in memory. Each edit is noted, so that it can be reversed.
#pragma once

#include <string>
#include <vector>

#include "base/json.hpp"
#include "base/result.hpp"
#include "frontends/setup/config_edit/format.hpp"

namespace hubward::setup {

struct Edit {
  KeyPath place;
  /// Null where there was, or is, nothing.
  Json before;
  Json after;
  /// It is reversed only if the edit after it is.
  bool serves_next = false;
};

class ConfigDocument {
 public:
  static Result<ConfigDocument> open(const Format& format, std::string text);

  [[nodiscard]] const Json& at(const KeyPath& place) const { return value_at(value_, place); }

  /// Adds or replaces a value, with the objects above it; null erases it. Fails unless the new text
  /// reads as the old one with just this change.
  Result<> set(const KeyPath& place, const Json& value);
  /// Adds to an array, which may be missing. Gives the new element's place.
  Result<KeyPath> append(const KeyPath& array, const Json& value);
  /// Ties the last edit to the next, without which it makes no sense.
  void tie_to_next() { edits_.back().serves_next = true; }

  [[nodiscard]] const Format& format() const { return *format_; }
  [[nodiscard]] const Patch& patch() const { return patch_; }
  [[nodiscard]] const std::vector<Edit>& edits() const { return edits_; }

 private:
  ConfigDocument(const Format& format, std::string text, Json value)
      : format_(&format), patch_(std::move(text)), value_(std::move(value)) {}

  Result<> make_room_for(const KeyPath& place);

  const Format* format_;
  Patch patch_;
  Json value_;
  std::vector<Edit> edits_;
};

}  // namespace hubward::setup
