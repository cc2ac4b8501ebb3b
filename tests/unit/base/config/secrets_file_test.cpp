#include "base/config/secrets_file.hpp"

#include "support/testing.hpp"

namespace hubward::config {
namespace {

std::string token_in_text(std::string_view text) {
  const std::vector<std::string> keys = {"FIRST", "SECOND"};
  const auto found = find_secret(text, keys, "secrets.env");
  if (!found) return found.error().text();
  const std::optional<NamedSecret>& secret = *found;
  return secret ? secret->value.reveal() : "none";
}

}  // namespace

TEST(SecretsFile, ReadsLinesAsPeopleTypeThem) {
  for (const std::string_view text :
       {"FIRST=t0ken", "\uFEFFFIRST=t0ken\r\n", "A=b\rFIRST=t0ken\r", "\n\n  first = t0ken  \n",
        "export FIRST='t0ken'", "export\tFIRST=\"t0ken\" # mine", "FIRST=t0ken # it's mine",
        "#FIRST=old\nFIRST=t0ken", "SECOND=other\nFIRST=t0ken", "FIRST=\nSECOND=t0ken",
        "FIRST=t0ken\nFIRST=\"t0ken\"", "OTHER=\"open\nFIRST=t0ken"}) {
    EXPECT_EQ(token_in_text(text), "t0ken") << text;
  }
  for (const std::string_view text : {"", "t0ken", "FIRST", "FIRST_OLD=t0ken", "MY_FIRST=t0ken"}) {
    EXPECT_EQ(token_in_text(text), "none") << text;
  }
}

TEST(SecretsFile, NamesWhatIsAmbiguousWithoutQuotingIt) {
  using namespace std::string_view_literals;
  for (const auto& [text, message] :
       std::initializer_list<std::pair<std::string_view, std::string>>{
           {"FIRST=t0ken\r\n\r\nFIRST=t0ken2", "secrets.env:3: FIRST has a second value"},
           {"FIRST=\"t0ken", "secrets.env:1: the quote is not closed"},
           {"\xFF\xFE"
            "F\0I\0"sv,
            "UTF-16"}}) {
    EXPECT_THAT(token_in_text(text), testing::HasSubstr(message));
    EXPECT_THAT(token_in_text(text), testing::Not(testing::HasSubstr("t0ken")));
  }
}

}  // namespace hubward::config
