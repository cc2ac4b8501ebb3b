#include "enforce/policy/flow.hpp"

#include "support/testing.hpp"

namespace hubward::policy {

TEST(Flow, AWriteIsWiderIfOthersCanSeeIt) {
  using enum Visibility;
  const auto place = [](const std::string& name, Visibility visibility) {
    return Audience{name, name, name.substr(0, name.find('/')), visibility};
  };
  struct Row {
    Audience write;
    Audience source;
    bool by_owner;
    bool by_repository;
  };
  const std::vector<Row> rows = {
      {place("b/x", public_), place("a/x", public_), false, false},
      {place("b/x", unknown), place("a", personal), false, false},
      {place("a/x", private_), place("a/x", private_), false, false},
      {place("a/y", private_), place("a/x", private_), false, true},
      {place("a/y", private_), place("a", private_), false, true},
      {place("b/x", private_), place("a/x", private_), true, true},
      {place("a/y", internal), place("a/x", private_), true, true},
      {place("a/y", public_), place("a/x", private_), true, true},
      {place("a/y", unknown), place("a/x", private_), true, true},
      // It has been made public since it was read.
      {place("a/x", public_), place("a/x", private_), true, true},
      {place("a/y", private_), place("a/x", internal), false, true},
      {place("a/y", internal), place("a/x", internal), false, true},
      {place("b/y", internal), place("a/x", internal), true, true},
      {place("a/y", public_), place("a/x", internal), true, true},
      {place("a/x", unknown), place("a/x", unknown), false, false},
      {place("a/y", unknown), place("a/x", unknown), true, true},
      {place("a/y", private_), place("a/x", unknown), false, true},
      {place("a/y", internal), place("a/x", unknown), true, true},
      // Two places that nobody can name are not the same.
      {place("", unknown), place("", unknown), true, true},
      {place("", private_), place("", unknown), true, true},
      {place("a/x", private_), place("", unknown), true, true},
  };
  for (int number = 0; const Row& row : rows) {
    SCOPED_TRACE(++number);
    EXPECT_EQ(is_wider(row.write, row.source, Grouping::by_owner), row.by_owner);
    EXPECT_EQ(is_wider(row.write, row.source, Grouping::by_repository), row.by_repository);
  }
}

}  // namespace hubward::policy
