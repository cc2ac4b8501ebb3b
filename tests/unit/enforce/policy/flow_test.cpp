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
      {place("b/x", everyone), place("a/x", everyone), false, false},
      {place("b/x", unknown), place("a", personal), false, false},
      {place("a/x", restricted), place("a/x", restricted), false, false},
      {place("a/y", restricted), place("a/x", restricted), false, true},
      {place("a/y", restricted), place("a", restricted), false, true},
      {place("b/x", restricted), place("a/x", restricted), true, true},
      {place("a/y", internal), place("a/x", restricted), true, true},
      {place("a/y", everyone), place("a/x", restricted), true, true},
      {place("a/y", unknown), place("a/x", restricted), true, true},
      // It has been made public since it was read.
      {place("a/x", everyone), place("a/x", restricted), true, true},
      {place("a/y", restricted), place("a/x", internal), false, true},
      {place("a/y", internal), place("a/x", internal), false, true},
      {place("b/y", internal), place("a/x", internal), true, true},
      {place("a/y", everyone), place("a/x", internal), true, true},
      {place("a/x", unknown), place("a/x", unknown), false, false},
      {place("a/y", unknown), place("a/x", unknown), true, true},
      {place("a/y", restricted), place("a/x", unknown), false, true},
      {place("a/y", internal), place("a/x", unknown), true, true},
      // Two places that nobody can name are not the same.
      {place("", unknown), place("", unknown), true, true},
      {place("", restricted), place("", unknown), true, true},
      {place("a/x", restricted), place("", unknown), true, true},
  };
  for (int number = 0; const Row& row : rows) {
    SCOPED_TRACE(++number);
    EXPECT_EQ(is_wider(row.write, row.source, Grouping::by_owner), row.by_owner);
    EXPECT_EQ(is_wider(row.write, row.source, Grouping::by_repository), row.by_repository);
  }
}

}  // namespace hubward::policy
