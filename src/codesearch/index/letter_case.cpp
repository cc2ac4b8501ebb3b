#include "codesearch/index/letter_case.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <utf8proc.h>

namespace hubward::index {
namespace {

struct Block {
  char32_t first;
  char32_t last;
};

/// These are Latin, Greek and Cyrillic, except U+0390 and U+03B0, which Unicode 15.1 changed.
constexpr auto stable_letters =
    std::to_array<Block>({{0x00A0, 0x017F}, {0x0370, 0x038F}, {0x0391, 0x03AF}, {0x03B1, 0x052F}});
/// Chinese, Japanese and Korean.
constexpr auto caseless_letters = std::to_array<Block>({{0x3000, 0x9FFF}, {0xAC00, 0xD7A3}});
/// The highest case variant of a stable letter is the Angstrom sign.
constexpr char32_t last_partner = 0x212B;

constexpr char32_t kelvin_sign = 0x212A;
constexpr char32_t long_s = 0x017F;

bool lies_in(const auto& blocks, char32_t character) {
  return std::ranges::any_of(
      blocks, [=](Block block) { return block.first <= character && character <= block.last; });
}

utf8proc_int32_t case_class_of(char32_t character) {
  return utf8proc_tolower(utf8proc_toupper(static_cast<utf8proc_int32_t>(character)));
}

std::map<utf8proc_int32_t, std::u32string> all_case_classes() {
  std::map<utf8proc_int32_t, std::u32string> classes;
  for (char32_t member = 0; member <= last_partner; ++member)
    classes[case_class_of(member)] += member;
  return classes;
}

}  // namespace

std::optional<std::u32string> case_variants(char32_t character) {
  // The index itself already folds ASCII case.
  if (character == 'k' || character == 'K') return std::u32string{character, kelvin_sign};
  if (character == 's' || character == 'S') return std::u32string{character, long_s};
  if (character < 0x80 || lies_in(caseless_letters, character)) return std::u32string{character};
  if (!lies_in(stable_letters, character)) return std::nullopt;
  static const auto classes = all_case_classes();
  return classes.at(case_class_of(character));
}

}  // namespace hubward::index
