#include "frontends/gateway/credential_filter.hpp"

#include <gtest/gtest.h>

namespace hubward::gateway {
namespace {

void expect_filtered(std::string_view json, std::string_view expected) {
  for (std::size_t size = 1; size <= json.size(); ++size) {
    CredentialFilter filter;
    std::string output;
    for (std::size_t at = 0; at < json.size(); at += size)
      output += filter.filter(json.substr(at, size));
    ASSERT_EQ(output, expected) << "in pieces of " << size;
  }
}

TEST(CredentialFilter, ReplacesValuesWhereverThePiecesEnd) {
  expect_filtered(
      R"([{"temp_download_token" : "a\"token\\","pem":"b","id":1},{"secret":{"token":"c"},)"
      R"("encoded_jit_config":"token","name":"the last member is kept"}])",
      R"([{"temp_download_token" : "[REDACTED credential]","pem":"[REDACTED credential]","id":1},)"
      R"({"secret":{"token":"[REDACTED credential]"},)"
      R"("encoded_jit_config":"[REDACTED credential]","name":"the last member is kept"}])");
}

TEST(CredentialFilter, KeepsWhatIsNoCredential) {
  constexpr std::string_view json =
      R"({"token":"","secret":null,"a":["token","b"],"name":"secret","page_token":"c",)"
      R"("body":"{\"token\":\"d\"}","e\"token":"f"})";
  expect_filtered(json, json);
}

}  // namespace
}  // namespace hubward::gateway
