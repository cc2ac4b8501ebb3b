#include "classify/shell/options.hpp"

#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard {
namespace {

enum class Arity : std::uint8_t { nothing, value, attached_value };

struct TableEntry {
  std::string_view name;
  char letter = 0;
  Arity arity = Arity::nothing;
  bool is_on = true;
  bool ends_options = false;
};

TableEntry take_entry(std::string_view& table) {
  std::string_view text = take_until(table, ' ');
  TableEntry entry;
  entry.ends_options = consume_suffix(text, "!");
  if (consume_suffix(text, "=?")) entry.arity = Arity::attached_value;
  if (consume_suffix(text, "=")) entry.arity = Arity::value;
  if (text.size() == 1 || text.find(',') == 1) entry.letter = text.front();
  entry.name = text.size() > 2 && text[1] == ',' ? text.substr(2) : text;
  return entry;
}

class ArgumentParser {
 public:
  ArgumentParser(Fields words, std::string_view table, Dialect dialect)
      : rest_(words), table_(table), dialect_(dialect) {}

  Arguments parse() && {
    while (!rest_.empty() && !options_ended_) {
      const Field& word = take();
      const std::string_view text = word.text;
      if (text == "--") result_.before_dashes = result_.operands.size();
      if (text == "--" || (dialect_ == Dialect::git && text == "--end-of-options")) break;
      if (text.starts_with("--")) {
        parse_long(word, text.substr(2));
      } else if (text.starts_with('-') && text.size() > 1) {
        parse_short(word, text.substr(1));
      } else {
        if (text.starts_with(shell::unknown::options)) result_.dynamic_option = word.span;
        result_.operands.push_back(word);
        if (dialect_ == Dialect::leading) break;
      }
    }
    result_.operands.insert(result_.operands.end(), rest_.begin(), rest_.end());
    result_.does_nothing |= result_.has("help");
    return std::move(result_);
  }

 private:
  const Field& take() { return std::exchange(rest_, rest_.subspan(1)).front(); }

  /// The entries that `typed` may stand for: one if it is exact.
  [[nodiscard]] std::vector<TableEntry> candidates(std::string_view typed) const {
    std::vector<TableEntry> found;
    for (std::string_view table = table_; !table.empty();) {
      TableEntry entry = take_entry(table);
      if (entry.name.size() == 1) continue;
      std::string_view name = typed;
      entry.is_on = dialect_ != Dialect::git || !consume_prefix(name, "no-");
      if (entry.name == name) return {entry};
      if (dialect_ != Dialect::go && entry.name.starts_with(name)) found.push_back(entry);
    }
    return found;
  }

  void parse_long(const Field& word, std::string_view text) {
    const bool has_value = contains(text, '=');
    const std::string_view typed = take_until(text, '=');
    if (!shell::is_known(typed)) {
      result_.dynamic_option = word.span;
      return;
    }
    const std::vector<TableEntry> found = candidates(typed);
    // Only git's tables are complete, so only git is known to reject an ambiguous prefix.
    result_.does_nothing |= found.size() > 1 && dialect_ == Dialect::git;
    add(found.empty() ? TableEntry{typed} : found.front(), word,
        has_value ? std::optional(text) : std::nullopt);
  }

  void parse_short(const Field& word, std::string_view letters) {
    while (!letters.empty()) {
      TableEntry entry{letters.substr(0, 1), letters.front()};
      letters.remove_prefix(1);
      if (shell::is_unknown(entry.letter)) {
        result_.dynamic_option = word.span;
        return;
      }
      if (entry.letter == 'h' && (dialect_ == Dialect::git || dialect_ == Dialect::go)) {
        entry.name = "help";
      }
      for (std::string_view table = table_; !table.empty();) {
        if (const TableEntry listed = take_entry(table); listed.letter == entry.letter) {
          entry = listed;
        }
      }
      const bool has_equals =
          dialect_ == Dialect::go && letters.size() > 1 && consume_prefix(letters, "=");
      const bool has_value = has_equals || (entry.arity != Arity::nothing && !letters.empty());
      add(entry, word, has_value ? std::optional(letters) : std::nullopt);
      if (has_value) return;
    }
  }

  void add(const TableEntry& entry, const Field& word, std::optional<std::string_view> attached) {
    Option option{std::string(entry.name), entry.letter, entry.is_on, std::nullopt, word.span};
    if (attached) {
      option.value = {std::string(*attached), word.span};
    } else if (entry.arity == Arity::value && entry.is_on && !rest_.empty()) {
      option.value = take();
      option.span = merge_spans(word.span, option.value->span);
    }
    if (attached && entry.arity == Arity::nothing && dialect_ == Dialect::go) {
      // An unknown boolean gets the value with which the program does more.
      option.is_on = shell::is_known(*attached) ? !is_among(lowered(*attached), "0 f false")
                                                : entry.name != "help";
    }
    result_.options.push_back(std::move(option));
    options_ended_ = entry.ends_options;
  }

  Fields rest_;
  std::string_view table_;
  Dialect dialect_;
  Arguments result_;
  bool options_ended_ = false;
};

}  // namespace

const Option* Arguments::find(std::string_view name) const {
  for (const Option& option : options | std::views::reverse) {
    if (option.name == name) return option.is_on ? &option : nullptr;
  }
  return nullptr;
}

bool Arguments::has_any(std::string_view names) const {
  return std::ranges::any_of(
      options, [&](const Option& one) { return is_among(one.name, names) && has(one.name); });
}

bool Arguments::has_only(std::string_view names) const {
  return std::ranges::all_of(options, [&](const Option& one) { return is_among(one.name, names); });
}

std::ptrdiff_t Arguments::count(std::string_view name) const {
  return std::ranges::count(options, name, &Option::name);
}

const Field* Arguments::value(std::string_view name) const {
  const Option* option = find(name);
  return option != nullptr && option->value ? &*option->value : nullptr;
}

std::string Arguments::value_or(std::string_view name, std::string_view otherwise) const {
  const Field* given = value(name);
  return std::string(given != nullptr ? given->text : otherwise);
}

std::vector<Field> Arguments::values(std::string_view name) const {
  std::vector<Field> found;
  for (const Option& option : options) {
    if (option.name == name && option.value) found.push_back(*option.value);
  }
  return found;
}

std::string_view Arguments::operand(std::size_t index) const {
  return index < operands.size() ? std::string_view(operands[index].text) : "";
}

Fields Arguments::operands_from(std::size_t index) const {
  return Fields(operands).subspan(std::min(index, operands.size()));
}

Arguments parse_arguments(Fields words, std::string_view table, Dialect dialect) {
  return ArgumentParser(words, table, dialect).parse();
}

}  // namespace hubward::guard
