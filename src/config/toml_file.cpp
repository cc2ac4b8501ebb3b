#include "config/toml_file.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "base/text.hpp"

#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
#define TOML_MAX_NESTED_VALUES 16
// Version 3.3 asserts on some malformed input before it reports the error.
#define TOML_ASSERT(condition) static_cast<void>(0)
#ifdef NDEBUG
#undef NDEBUG
#endif
#include <toml++/toml.h>

namespace hubward::config {
namespace {

/// The parser recurses once for each part of a dotted key, and has no bound of its own.
constexpr std::ptrdiff_t max_dots_in_a_line = 200;

std::optional<std::string> scalar_text(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* number = node.as_integer()) return fmt::to_string(number->get());
  if (const auto* truth = node.as_boolean()) return fmt::to_string(truth->get());
  return std::nullopt;
}

std::optional<std::string> value_text(const toml::node& node) {
  const toml::array* list = node.as_array();
  if (list == nullptr) return scalar_text(node);
  std::vector<std::string> parts;
  for (const toml::node& element : *list) {
    std::optional<std::string> part = scalar_text(element);
    if (!part) return std::nullopt;
    parts.push_back(*std::move(part));
  }
  return fmt::to_string(fmt::join(parts, ","));
}

Result<> flatten(const toml::table& table, const std::string& prefix, std::string_view file,
                 std::vector<Entry>& entries) {
  for (const auto& [name, node] : table) {
    std::string key = prefix + std::string(name.str());
    if (const toml::table* inner = node.as_table()) {
      TRY(flatten(*inner, key + '.', file, entries));
      continue;
    }
    std::string place = fmt::format("{}:{}", file, node.source().begin.line);
    std::optional<std::string> value = value_text(node);
    if (!value) {
      return fail(Fault::usage,
                  fmt::format("{}: {} must be text, a whole number, true, false or a list of them",
                              place, key));
    }
    entries.push_back({std::move(key), *std::move(value), std::move(place)});
  }
  return {};
}

}  // namespace

Result<std::vector<Entry>> read_toml(std::string_view text, std::string_view file) {
  std::string_view rest = text;
  for (std::size_t line = 1; !rest.empty(); ++line) {
    if (std::ranges::count(take_line(rest), '.') <= max_dots_in_a_line) continue;
    return fail(
        Fault::usage,
        fmt::format("{}:{}: a line may hold {} dots at most", file, line, max_dots_in_a_line),
        "Spread a long list over several lines.");
  }
  const toml::parse_result parsed = toml::parse(text);
  if (!parsed) {
    return fail(Fault::usage,
                fmt::format("{}:{}: {}", file, parsed.error().source().begin.line,
                            parsed.error().description()),
                "The file must be TOML, saved as UTF-8, with text in straight double quotes.");
  }
  std::vector<Entry> entries;
  TRY(flatten(parsed.table(), "", file, entries));
  return entries;
}

}  // namespace hubward::config
