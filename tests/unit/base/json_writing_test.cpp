#include "base/json.hpp"
#include "base/unicode.hpp"
#include "support/testing.hpp"

namespace hubward {

TEST(JsonWriting, AgreesWithTheLibrary) {
  std::string every_kind;
  for (char32_t character = 0; character < 0x11'0000; character += character < 0x200 ? 1 : 997) {
    every_kind += utf8_of(character);
  }
  Json value = json(
      R"({"a": [], "b": {}, "c": [1, -2, 18446744073709551615, 0.5, true, null, [","], {"": ""}]})");
  value[every_kind] = every_kind;
  EXPECT_EQ(to_text(value), value.dump());
  EXPECT_EQ(to_text("a\xFF\xC3"), "\"a\uFFFD\uFFFD\"");
}

}  // namespace hubward
