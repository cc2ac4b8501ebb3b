#include "protocols/github/client.hpp"

#include "protocols/github/api.hpp"
#include "protocols/github/reply.hpp"
#include "support/fake_http.hpp"
#include "support/testing.hpp"

namespace hubward::github {

class ClientTest : public testing::Test {
 protected:
  [[nodiscard]] bool carried_token(std::size_t request) const {
    return std::ranges::count(http.requests.at(request).headers, "Authorization: Bearer secret") ==
           1;
  }

  FakeHttp http;
  FixedCredential credential{{Secret("secret"), "in GH_TOKEN"}};
  Client client{http, ok(Host::parse("example.test")), credential};
  Deadline deadline = ample_time();
  Notify progress = ignore_progress;
  Api api{client, deadline, progress, Access::write};
  Route route = Route::to({"o", "r"});
};

TEST_F(ClientTest, TheTokenStaysWithItsOrigin) {
  http.will_reply({302, {{"location", "https://example.test:444/a"}}});
  http.will_reply({301, {{"location", "https://example.test/b"}}});
  EXPECT_THAT(error_of(api.get(route)).cause, HasSubstr("example.test:444"));
  EXPECT_TRUE(carried_token(0));
  EXPECT_FALSE(carried_token(1));
  EXPECT_EQ(http.requests.size(), 2U) << "another site chose a request that bears the token";
}

TEST(RateLimit, AnUnstatedWaitDoubles) {
  using std::chrono::minutes;
  EXPECT_EQ(rate_limit_wait({429}, {}, 0), minutes(1));
  EXPECT_EQ(rate_limit_wait({429}, {}, 3), minutes(8));
  EXPECT_EQ(rate_limit_wait({429}, {}, 99), minutes(60));
}

TEST_F(ClientTest, NeverStepsDownToPlainHttp) {
  http.will_reply({302, {{"location", "http://127.0.0.1/a"}}});
  EXPECT_THAT(error_of(api.get(route)).cause, HasSubstr("unencrypted"));
  EXPECT_EQ(http.requests.size(), 1U);
}

TEST_F(ClientTest, RetriesAReadButNotAWrite) {
  for (const int status : {502, 200, 502}) http.will_reply({status, {}, "{}"});
  EXPECT_TRUE(api.get(route));
  EXPECT_EQ(error_of(api.post(route, {})).kind, ErrorKind::uncertain);
  EXPECT_EQ(http.requests.size(), 3U);
}

TEST_F(ClientTest, ALongRateLimitHoldsBackLaterCalls) {
  http.will_reply({429, {{"retry-after", "600"}}});
  EXPECT_THAT(error_of(api.get(route)).text(), HasSubstr("10 minutes"));
  EXPECT_FALSE(api.get(route));
  EXPECT_EQ(http.requests.size(), 1U);
}

TEST(RateLimit, GoesByGitHubsClock) {
  const HttpReply reply{403,
                        {{"date", "Thu, 01 Jan 1970 00:01:40 GMT"},
                         {"x-ratelimit-remaining", "0"},
                         {"x-ratelimit-reset", "130"}}};
  EXPECT_EQ(rate_limit_wait(reply, std::chrono::system_clock::now()), std::chrono::seconds(30));
  EXPECT_EQ(rate_limit_wait({403, {}, R"({"message":"Not for you"})"}, {}), std::nullopt);
}

TEST(Reply, FindsTheNextLinkAmongOthers) {
  EXPECT_EQ(link_of({200, {{"link", R"(<p?l=a,b>; rel="prev", <n?l=a,b>; rel="next")"}}}, "next"),
            "n?l=a,b");
  EXPECT_EQ(link_of({200, {{"link", R"(<p>; rel="prev")"}}}, "next"), "");
}

TEST(EtagCache, DropsTheLeastRecentlyUsed) {
  EtagCache cache(1000);
  const HttpReply reply{200, {{"etag", "e"}}, std::string(230, 'x')};
  for (const char* url : {"a", "b", "c", "d"}) cache.store(url, reply);
  EXPECT_TRUE(cache.find("a"));
  cache.store("e", reply);
  EXPECT_TRUE(cache.find("a"));
  EXPECT_FALSE(cache.find("b"));
}

}  // namespace hubward::github
