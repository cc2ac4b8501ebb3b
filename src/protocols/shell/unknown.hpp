// Text that is only partly known. A byte that UTF-8 never uses stands for each unknown stretch, so
// such text passes through variables, pipes and `eval` as an ordinary string. A command that spells
// out one of these bytes gains nothing: where it really runs, the byte is just a byte.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace hubward::shell {

namespace unknown {
inline constexpr char text = '\xFF';
/// It looks meant for options, like `$FLAGS` or `"$@"`.
inline constexpr char options = '\xFE';
/// A number or a file's name: data that nobody has shaped into a command.
inline constexpr char datum = '\xFD';
/// Shell code that a well-known program prints to set itself up.
inline constexpr char setup = '\xFC';
/// A listing of the environment.
inline constexpr char environment = '\xFB';
inline constexpr char secret = '\xFA';
}  // namespace unknown

constexpr bool is_unknown(char c) { return static_cast<unsigned char>(c) >= 0xF5; }

bool is_known(std::string_view text);

/// What precedes the first unknown stretch, and what follows the last.
std::string_view known_start(std::string_view text);
std::string_view known_end(std::string_view text);

/// An unknown stretch of some kind that also carries a number, so that whoever made it can later
/// tell what it stands for. This is how a file's content is followed without being read.
struct Reference {
  char kind = unknown::text;
  std::size_t number = 0;

  /// Every byte of it is unknown.
  [[nodiscard]] std::string text() const;
};

std::string replace_references(std::string_view text,
                               const std::function<std::string(Reference)>& replacement);
/// The references in `text` and nothing else, each once.
std::string references_in(std::string_view text);

/// What stands for the result of reworking `text` in a way that is not followed. It keeps the
/// references, after a byte of its own.
std::string derived_from(std::string_view text);
/// Whether one of its references may stand for something else than it did, after `derived_from`.
bool has_reworked_reference(std::string_view text);

/// What stands for a variable that is set outside the text.
char stand_in_for(std::string_view variable);

/// For people: each unknown stretch becomes "…".
std::string shown(std::string_view text);

}  // namespace hubward::shell
