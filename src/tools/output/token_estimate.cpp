#include "tools/output/token_estimate.hpp"

#include <array>

#include "base/text.hpp"

namespace hubward::api {
namespace {

/// Costs are in hundredths of a token. Any byte can be a whole one.
constexpr std::size_t whole_token = 100;

/// Each letter is often followed by these, in English and in code.
constexpr std::array<std::string_view, 26> usual_successors = {"bcdgilmnprstuvy",
                                                               "aeilouy",
                                                               "aehiklortu",
                                                               "aeiosu",
                                                               "acdelmnprstvx",
                                                               "aefioru",
                                                               "ehiru",
                                                               "aeio",
                                                               "cdefglmnorstv",
                                                               "e",
                                                               "ei",
                                                               "adeilouy",
                                                               "aeimopu",
                                                               "acdegiost",
                                                               "cdflmnoprstuvw",
                                                               "aeloprtu",
                                                               "u",
                                                               "aeimnorsty",
                                                               "aehiopstu",
                                                               "aehiorstuy",
                                                               "celmnprst",
                                                               "aei",
                                                               "ahio",
                                                               "pt",
                                                               "op",
                                                               "e"};

/// Tokenizers have these pairs of JSON and of code, and each starts or continues longer tokens.
constexpr std::string_view usual_punctuation =
    R"_(":",,":"{"},,{["]}}}());->//==::__--**\n\"\t\r)_";

bool is_usual_punctuation(char before, char c) {
  for (std::string_view pairs = usual_punctuation; pairs.size() >= 2; pairs.remove_prefix(2)) {
    if (pairs[0] == before && pairs[1] == c) return true;
  }
  return false;
}

/// Returns the cost of `c` in the worst text that has many such pairs.
std::size_t cost_after(char before, char c) {
  if (is_lower(c) && is_letter(before)) {
    const auto letter = static_cast<std::size_t>(to_lower(before) - 'a');
    return contains(usual_successors.at(letter), c) ? 30 : 75;
  }
  if (is_digit(c) && is_digit(before)) return 50;
  if (before == ' ' && (c == ' ' || is_letter(c))) return 15;
  return !is_alphanumeric(before) && is_usual_punctuation(before, c) ? 50 : whole_token;
}

}  // namespace

std::size_t max_tokens_in(std::string_view text) {
  std::size_t cost = 0;
  for (char before = '\0'; const char c : text) cost += cost_after(std::exchange(before, c), c);
  return cost / whole_token;
}

}  // namespace hubward::api
