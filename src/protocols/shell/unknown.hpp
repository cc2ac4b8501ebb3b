// Represents partly known text. Each unknown part is a placeholder byte that UTF-8 never uses, so
// such text passes through variables, pipes and `eval` as an ordinary string. A command gains
// nothing by containing such a byte literally: to the real shell, it is an ordinary byte.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace hubward::shell {

namespace unknown {
inline constexpr char text = '\xFF';
/// This stands for text that probably holds options, like `$FLAGS` or `"$@"`.
inline constexpr char options = '\xFE';
/// This stands for a number or a file name: data that nobody has crafted into a command.
inline constexpr char data = '\xFD';
/// This stands for shell code that a well-known program prints to set itself up.
inline constexpr char init_code = '\xFC';
/// This stands for a listing of the environment.
inline constexpr char environment = '\xFB';
inline constexpr char secret = '\xFA';
}  // namespace unknown

constexpr bool is_unknown(char c) { return static_cast<unsigned char>(c) >= 0xF5; }

bool is_known(std::string_view text);

/// These return the text before the first unknown part, and the text after the last.
std::string_view known_prefix(std::string_view text);
std::string_view known_suffix(std::string_view text);
/// Returns the leading components of an absolute path that are fully known.
std::string_view known_components(std::string_view path);
/// Converts `text` to a glob, in which each unknown part matches anything.
std::string as_glob(std::string_view text);

/// A reference is an unknown part that also carries a number, which tells its creator what it
/// stands for. References track a file's content without reading the file.
struct Reference {
  char kind = unknown::text;
  std::size_t number = 0;

  /// Returns the encoding, in which every byte counts as unknown.
  [[nodiscard]] std::string text() const;
};

std::string replace_references(std::string_view text,
                               const std::function<std::string(Reference)>& replacement);
/// Returns only the references in `text`, each once.
std::string references_in(std::string_view text);

/// Returns a placeholder for the result of a transformation of `text` that is not modelled. The
/// result is one placeholder byte, followed by the references in `text`.
std::string derived_from(std::string_view text);
/// Returns whether a reference has passed through `derived_from`, so its content may have changed.
bool has_derived_reference(std::string_view text);

/// Returns the placeholder for a variable that is set outside the shell text.
char placeholder_for(std::string_view variable);

/// Replaces each unknown part with "…".
std::string for_display(std::string_view text);

}  // namespace hubward::shell
